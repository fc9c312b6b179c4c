"""Who meets whom, in a league and in a knock-out."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

Pairing = tuple[int | None, int | None]


def round_robin(players: Sequence[int]) -> list[list[Pairing]]:
    """Lists the rounds in which everyone meets everyone. With an odd number, one player rests in each."""
    circle: list[int | None] = [*players, *([None] if len(players) % 2 else [])]
    rounds = []
    for _ in circle[1:]:
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append([pair for pair in pairs if None not in pair])
        circle.insert(1, circle.pop())
    return rounds


def first_round(seeded: Sequence[int]) -> list[Pairing]:
    """Keeps the best seeds apart for as long as possible, and gives them the byes."""
    order = [0, 1]
    while len(order) < len(seeded):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    places = [seeded[seed] if seed < len(seeded) else None for seed in order]
    return list(zip(places[::2], places[1::2], strict=True))


def divisions(players: Sequence[int], largest: int) -> list[list[int]]:
    """Cuts the players, best first, into divisions that are as even as can be. Nobody is left alone in one."""
    count = min(ceil(len(players) / largest), len(players) // 2)
    cuts = [ceil(len(players) * number / count) for number in range(count + 1)]
    return [list(players[start:end]) for start, end in pairwise(cuts)]
