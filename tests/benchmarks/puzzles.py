"""How long a puzzle takes to make, with its solution and picture, and whether guessing pays."""

from collections import Counter

from pippish.backgammon.puzzles import Kind
from pippish.backgammon.solver import load_tables
from pippish.cogs.puzzles.selection import generated
from pippish.render import board_png

from .common import spread, timed


def main():
    load_tables()
    for kind in Kind:
        made = []

        def make(seed, kind=kind, made=made):
            made.append(generated(seed, kind, None)["puzzle"])
            board_png(made[-1].position, show_pips=False)

        times = [timed(make, f"{kind} {n}".encode()) for n in range(600 if kind is Kind.CUBE else 40)]
        right = Counter(index for each in made for index, choice in enumerate(each.choices) if choice.right)
        slow = sum(each >= 300 for each in times)
        print(
            f"{kind}: {spread(times)}; {slow} of {len(times)} over 300 ms; "
            f"best guess {max(right.values()) / len(made):.0%}"
        )
