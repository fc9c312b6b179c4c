"""Legal plays in any position, and their standard notation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .dice import moves_in
from .position import BAR, HOME, OFF, Dice, Position, Side, rearmost


class Move(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    die: int
    hit: bool


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn's moves, and both sides' checkers after them."""

    moves: tuple[Move, ...] = field(compare=False)  # Plays that leave the same position are equal.
    roller: Side
    opponent: Side

    def applied_to(self, position: Position) -> Position:
        """The position that the other player then faces."""
        return replace(position, roller=self.roller, opponent=self.opponent).turned()

    @property
    def journeys(self) -> list[list[Move]]:
        """The moves grouped by checker, rearmost checker first."""
        journeys: list[list[Move]] = []
        for move in sorted(self.moves, key=lambda move: (-move.start, move.end)):
            if earlier := next((journey for journey in journeys if journey[-1].end == move.start), None):
                earlier.append(move)
            else:
                journeys.append([move])
        return journeys

    def __str__(self) -> str:
        """As XG and GNU Backgammon write it: checkers that go the same way are counted, as in `8/5*(2)`."""
        written = [_write_journey(journey) for journey in self.journeys]
        counts = Counter(f"{text}*" if f"{text}*" in written else text for text in written)
        return " ".join(text if n == 1 else f"{text}({n})" for text, n in counts.items()) or "no move"


def legal_plays(position: Position, roll: Dice) -> list[Play]:
    """One play for each position that the roll can leave. With no legal move, that is the empty play."""
    unmoved = Play((), position.roller, position.opponent)
    high, low = max(roll), min(roll)
    plays = [
        play for dice in dict.fromkeys([(high, low), (low, high)]) for play in _play_in_order(unmoved, dice)
    ]
    # A player must use as many dice as possible, and the higher when only one can be used.
    # Bearing off the last checker needs no more of them.
    most = max(map(_dice_used, plays))
    legal = (play for play in reversed(plays) if _dice_used(play) == most or rearmost(play.roller) == OFF)
    distinct = {(play.roller, play.opponent): play for play in legal}
    return list(reversed(distinct.values()))


def _dice_used(play: Play) -> int:
    return sum(move.die for move in play.moves)


def _play_in_order(start: Play, roll: Dice) -> Iterator[Play]:
    plays = [start]
    for die in moves_in(roll):
        reached: dict[tuple[Side, Side], Play] = {}
        for play in plays:
            longer = list(_play_die(play, die))
            if not longer:
                yield play
            for each in longer:
                reached.setdefault((each.roller, each.opponent), each)
        plays = list(reached.values())
    yield from plays


def _play_die(play: Play, die: int) -> Iterator[Play]:
    last = rearmost(play.roller)
    for start in (BAR,) if last == BAR else range(last, OFF, -1):
        end = max(start - die, OFF)
        if not play.roller[start]:
            continue
        if end == OFF and (last > HOME or start not in (die, last)):
            continue
        if end != OFF and play.opponent[BAR - end] > 1:
            continue
        hit = end != OFF and play.opponent[BAR - end] == 1
        opponent = moved(play.opponent, BAR - end, BAR) if hit else play.opponent
        yield Play((*play.moves, Move(start, end, die, hit)), moved(play.roller, start, end), opponent)


def moved(checkers: Side, start: int, end: int) -> Side:
    counts = list(checkers)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def _write_journey(journey: list[Move]) -> str:
    stops = [_point_name(journey[0].start)]
    for move in journey:
        if move.hit:
            stops.append(f"{_point_name(move.end)}*")
        elif move is journey[-1]:
            stops.append(_point_name(move.end))
    return "/".join(stops)


def _point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))
