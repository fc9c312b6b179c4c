"""Legal plays in any position, and their standard notation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from operator import ge
from typing import Any, NamedTuple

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
        """Returns the position that the other player faces after this play."""
        return replace(position, roller=self.roller, opponent=self.opponent).turned()

    @property
    def hits(self) -> set[int]:
        """Returns the points on which it hits."""
        return {move.end for move in self.moves if move.hit}

    @property
    def journeys(self) -> list[list[Move]]:
        """Returns the moves grouped by checker, rearmost checker first."""
        journeys: list[list[Move]] = []
        for move in sorted(self.moves, key=lambda move: (-move.start, move.end)):
            if earlier := next((journey for journey in journeys if journey[-1].end == move.start), None):
                earlier.append(move)
            else:
                journeys.append([move])
        return journeys

    def __str__(self) -> str:
        """Writes the play as XG and GNU Backgammon do, with a count for repeated moves, as in `8/5*(2)`."""
        in_order = sorted(self.journeys, key=lambda journey: (-journey[0].start, -journey[-1].end))
        written = [_write_journey(journey) for journey in in_order]
        counts = Counter(f"{text}*" if f"{text}*" in written else text for text in written)
        return " ".join(text if n == 1 else f"{text}({n})" for text, n in counts.items()) or "no move"


def legal_plays(position: Position, roll: Dice) -> list[Play]:
    """Returns one play for each position that the roll can leave, or just the empty play if nothing can move."""
    unmoved = Play((), position.roller, position.opponent)
    high, low = max(roll), min(roll)
    plays = [
        play for dice in dict.fromkeys([(high, low), (low, high)]) for play in _play_in_order(unmoved, dice)
    ]
    # A player must use as many dice as possible, and the higher when only one can be used.
    # A play that bears off the last checker is legal however few dice it uses.
    most = max(map(_dice_used, plays))
    legal = (play for play in reversed(plays) if _dice_used(play) == most or rearmost(play.roller) == OFF)
    distinct = {(play.roller, play.opponent): play for play in legal}
    return list(reversed(distinct.values()))


def legal_plays_leaving(position: Position, roll: Dice, roller: Side) -> list[Play]:
    """Returns the legal plays that leave the roller's checkers as `roller`. They differ only in what they hit.

    A double can have thousands of plays, so this lists them all only if it cannot use the whole roll.
    """
    unmoved = Play((), position.roller, position.opponent)
    high, low = max(roll), min(roll)
    orders = dict.fromkeys([(high, low), (low, high)])
    plays = (play for dice in orders for play in _play_in_order(unmoved, dice, towards=roller))
    whole = [play for play in plays if play.roller == roller and len(play.moves) == len(moves_in(roll))]
    return list(dict.fromkeys(whole)) or [
        play for play in legal_plays(position, roll) if play.roller == roller
    ]


def play_of(position: Position, moves: Iterable[Sequence[Any]]) -> Play:
    """Makes a play from moves, or from their fields as JSON keeps them. It does not check that they are legal."""
    play = Play((), position.roller, position.opponent)
    for move in moves:
        play = _extended(play, Move(*move))
    return play


def _extended(play: Play, move: Move) -> Play:
    opponent = moved(play.opponent, BAR - move.end, BAR) if move.hit else play.opponent
    return Play((*play.moves, move), moved(play.roller, move.start, move.end), opponent)


def _can_become(checkers: Side, later: Side) -> bool:
    """Says whether `checkers` could become `later`, given that checkers only move forwards."""
    return all(map(ge, accumulate(reversed(checkers)), accumulate(reversed(later))))


def _dice_used(play: Play) -> int:
    return sum(move.die for move in play.moves)


def _play_in_order(start: Play, roll: Dice, towards: Side | None = None) -> Iterator[Play]:
    plays = [start]
    for die in moves_in(roll):
        reached: dict[tuple[Side, Side], Play] = {}
        for play in plays:
            longer = list(with_one_more_move(play, die))
            if not longer:
                yield play
            for each in longer:
                if not towards or _can_become(each.roller, towards):
                    reached.setdefault((each.roller, each.opponent), each)
        plays = list(reached.values())
    yield from plays


def with_one_more_move(play: Play, die: int) -> Iterator[Play]:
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
        yield _extended(play, Move(start, end, die, hit))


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
