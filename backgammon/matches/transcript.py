"""The transcript of a match, from which a review is made. Pairs are for players 0 and 1: White, then Black."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import Self

from ..cube import why_no_double
from ..game import Action, Turn
from ..match import Match

MOST_ROLLS = 3000
UNKNOWN_VARIANT = "That match is of a variant that I do not know. I review backgammon and Nackgammon."
_LONGEST_NAME = 60
_PLAYS_THAT_TELL_A_MATCH = 20
_EARLIEST_YEAR = 1971


class MatchError(ValueError):
    """The error for a file that cannot be reviewed. Its message is fit to show, and quotes nothing from the file."""


@dataclass(frozen=True, slots=True)
class Heading:
    players: tuple[str, str]
    length: int  # A length of 0 means money.
    games: int
    score: tuple[int, int]  # This is the score where the file ends.
    notes: tuple[str, ...] = ()  # These say what was assumed, left ungraded or left out.
    day: str = ""  # This is when it was played, as 2026-12-31, if the file says.


@dataclass(frozen=True, slots=True)
class Transcript:
    heading: Heading
    turns: tuple[Turn, ...]
    cubeless: bool = False

    @classmethod
    def of(cls, match: Match, heading: Heading) -> Self:
        return cls(heading, tuple(turn for game in match.games for turn in game.turns), match.cubeless)

    def decisions(self) -> Iterator[Turn]:
        """Yields every turn that can be graded, and each chance to double that was not taken."""
        for previous, turn in zip((None, *self.turns), self.turns, strict=False):
            could_double = not self.cubeless and not why_no_double(turn.position)
            follows_a_play = previous and previous.game == turn.game and previous.position.dice
            if turn.position.dice and follows_a_play and could_double:
                yield Turn(turn.game, turn.move, replace(turn.position, dice=None), Action.NO_DOUBLE)
            is_cube_action = turn.action is Action.DOUBLE or turn.action.answers_a_double
            if turn.action is Action.PLAY or (is_cube_action and could_double):
                yield turn

    @property
    def fingerprint(self) -> bytes:
        """It is the same for any two files that hold the same first plays, in any format and under any names."""
        first_plays = islice((turn for turn in self.turns if turn.play), _PLAYS_THAT_TELL_A_MATCH)
        played = [(turn.position.sides, sorted(turn.position.dice or ())) for turn in first_plays]
        return hashlib.sha256(repr(played).encode("ascii")).digest()


def player_names(first: str, second: str) -> tuple[str, str]:
    """Cleans the names of any character that could move a terminal's cursor or reverse a line's direction."""

    def printable(name: str) -> str:
        return "".join(filter(str.isprintable, " ".join(name.split())))[:_LONGEST_NAME].strip()

    return printable(first) or "Player 1", printable(second) or "Player 2"


def day_in(text: str) -> str:
    """Reads a date that starts with its year. Anything else gives an empty string, as does XG's blank year 1899."""
    with suppress(ValueError):
        day = date.fromisoformat(re.sub("[./]", "-", text[:10]))
        return day.isoformat() if day.year >= _EARLIEST_YEAR else ""
    return ""


def require_few_enough(rolls: int) -> None:
    if rolls > MOST_ROLLS:
        raise MatchError(f"That file has over {MOST_ROLLS:,} rolls, which is the most that I review.")
