"""The rating formula of FIBS, the First Internet Backgammon Server."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

START = 1500.0


@dataclass(slots=True)
class Rating:
    value: float = START
    experience: int = 0  # This is the sum of the lengths of the player's matches.
    won: int = 0
    lost: int = 0
    course: dict[int, float] = field(default_factory=dict)  # This has the rating after each match, by its ID.

    def around(self, match: int) -> tuple[float, float]:
        """Returns the rating before and after a match."""
        values, place = [START, *self.course.values()], list(self.course).index(match)
        return values[place], values[place + 1]

    def move(self, match: int, stake: float, length: int) -> None:
        self.value += max(1, 5 - self.experience / 100) * stake
        self.experience += length
        self.course[match] = self.value


def rate(matches: Iterable[tuple[int, int, int, int]]) -> defaultdict[int, Rating]:
    """Takes each match's ID, winner, loser and length, oldest first."""
    ratings: defaultdict[int, Rating] = defaultdict(Rating)
    for match, winners_id, losers_id, length in matches:
        winner, loser, root = ratings[winners_id], ratings[losers_id], sqrt(length)
        losers_chance = 1 / (10 ** ((winner.value - loser.value) * root / 2000) + 1)
        winner.move(match, 4 * root * losers_chance, length)
        loser.move(match, -4 * root * losers_chance, length)
        winner.won += 1
        loser.lost += 1
    return ratings
