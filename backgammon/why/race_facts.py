"""What a play achieves in a race, and what it leaves for the next turn."""

from typing import NamedTuple

from ..dice import ROLLS, moves_in, ways
from ..plays import Play, legal_plays
from ..position import HOME, OFF, Dice, Position, Side, crossovers, in_play, rearmost
from ..solver import effective_pips

_LOWEST_POINT_TO_FILL = 4  # While checkers are still coming home, a gap lower down wastes nothing.
_MOST_MOVES = 4


class RaceFacts(NamedTuple):
    """The last three count the mover's rolls next turn, out of 36."""

    borne_off: int
    crossovers: int
    gaps: tuple[int, ...]  # These home points are empty, with a checker behind them.
    epc: float
    misses: int | None  # These take off fewer checkers than they have moves. It is None until all are home.
    finishes: int
    takes_one_off: int


def race_facts(position: Position, play: Play) -> RaceFacts:
    before, after = position.roller, play.roller
    is_home, left = rearmost(after) <= HOME, in_play(after)
    lowest = 1 if is_home else _LOWEST_POINT_TO_FILL
    taken_off = {roll: _most_taken_off(after, play.opponent, roll) for roll in ROLLS}
    misses = sum(ways(roll) for roll in ROLLS if taken_off[roll] < min(len(moves_in(roll)), left))
    return RaceFacts(
        borne_off=after[OFF] - before[OFF],
        crossovers=crossovers(before) - crossovers(after),
        gaps=tuple(point for point in range(min(rearmost(after), HOME), lowest - 1, -1) if not after[point]),
        epc=effective_pips(after) if left else 0.0,
        misses=misses if is_home else None,
        finishes=sum(ways(roll) for roll in ROLLS if taken_off[roll] == left),
        takes_one_off=sum(ways(roll) for roll in ROLLS if taken_off[roll]),
    )


def _most_taken_off(checkers: Side, opponent: Side, roll: Dice) -> int:
    if crossovers(checkers) >= _MOST_MOVES:
        return 0
    return max(play.roller[OFF] for play in legal_plays(Position(checkers, opponent), roll)) - checkers[OFF]
