"""Plays that a member names: in full, by half of their moves, or by what they do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..analysis import as_solved
from ..dice import roll_name
from ..plays import Play, legal_plays
from ..position import Dice, Position, PositionError
from ..why.deeds import Act, deeds_of
from .notation import completions, read_play_of_any_roll
from .tidy import tidy

BestOf = Callable[[Position, Sequence[Play]], Play]

MOST_NAMED = 3


class UnsettledPlayError(Exception):
    """Several plays fit what was said, and only the position's evaluator can pick the best of them."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.position = position


class Aim(NamedTuple):
    """What a play should do."""

    verb: str  # This follows "the best play that", as in "hits" or "makes the 5 point".
    acts: frozenset[Act]
    point: int | None = None

    def is_met_by(self, position: Position, play: Play) -> bool:
        deeds = deeds_of(position, play)
        return any(deed.act in self.acts and self.point in (None, deed.number) for deed in deeds)


class NamedPlay(NamedTuple):
    """A play that was given only in part is the best that fits, so to name it can give the answer away."""

    play: Play
    part: str = ""  # Only these moves were given.
    aim: Aim | None = None


def no_judge(position: Position, plays: Sequence[Play]) -> Play:
    raise UnsettledPlayError(position)


def read_named_play(text: str, position: Position, best_of: BestOf) -> tuple[Dice, NamedPlay]:
    """Reads a play and its roll, and completes half a play in the best way. Raises PositionError."""
    try:
        roll, play = read_play_of_any_roll(text, position)
    except PositionError:
        if not position.dice or not (fitting := completions(text, position, position.dice)):
            raise
        return position.dice, NamedPlay(_best(position, fitting, best_of), part=tidy(text))
    return roll, NamedPlay(play)


def plays_for_and_against(aim: Aim, position: Position, best_of: BestOf) -> list[NamedPlay]:
    """Returns the best play that meets the aim, and then the best that does not. Raises PositionError if none does."""
    assert position.dice
    plays = legal_plays(position, position.dice)
    meeting = [play for play in plays if aim.is_met_by(position, play)]
    if not meeting:
        raise PositionError(f"No legal play of {roll_name(position.dice)} {aim.verb}.")
    named = [NamedPlay(_best(position, meeting, best_of), aim=aim)]
    if others := list(set(plays) - set(meeting)):
        named.append(NamedPlay(_best(position, others, best_of), aim=aim))
    return named


def _best(position: Position, plays: Sequence[Play], best_of: BestOf) -> Play:
    return plays[0] if len(plays) == 1 else best_of(as_solved(position), plays)
