"""How long a puzzle takes to make, with its solution and picture, and whether guessing pays."""

import time
from collections import Counter

from pippish.backgammon.puzzles import Kind
from pippish.backgammon.solver import load_tables
from pippish.bot.quizzes.selection import new_puzzle
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.queue import OPERATOR
from pippish.render import board_png

from .common import spread


async def main():
    load_tables()
    for kind in Kind:
        made, times = [], []
        async with lone_analyst() as analyst:
            for number in range(600 if kind is Kind.CUBE else 40):
                start = time.perf_counter()
                puzzle, _ = await new_puzzle(analyst, OPERATOR, kind, None, f"{kind} {number}".encode())
                board_png(puzzle.position, show_pips=False)
                times.append(1000 * (time.perf_counter() - start))
                made.append(puzzle)
        right = Counter(index for each in made for index, choice in enumerate(each.choices) if choice.right)
        slow = sum(each >= 300 for each in times)
        print(
            f"{kind}: {spread(times)}; {slow} of {len(times)} over 300 ms; "
            f"best guess {max(right.values()) / len(made):.0%}"
        )
