"""The ID of every kind of button. A button holds its whole state in its ID, and so outlives a restart.

Posted IDs are a promise: add new kinds, and never change these. The word after `pippish:` belongs to one
kind alone, so that no pattern can swallow another's IDs.
"""

import re
from dataclasses import astuple, dataclass
from enum import StrEnum
from inspect import get_annotations
from typing import ClassVar, Self

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind, Level
from pippish.bot.quizzes.drill import Drill
from pippish.bot.quizzes.scoring import Leaderboard, Period


class PanelName(StrEnum):
    REVEAL = "reveal"
    WORKING = "working"
    BEST_PLAY = "play"
    ROLLS = "rolls"
    SCORES = "scores"
    SWAP = "swap"
    COMPARE = "compare"
    SHOTS = "shots"
    ENGINE = "engine"
    TRY_A_PLAY = "try"
    IDS = "ids"
    FLIP = "flip"
    MORE = "more"
    WHAT_IF = "what-if"
    DEEPER = "deeper"


class MyData(StrEnum):
    EXPORT = "export"
    DELETE = "delete"


def _one_of(words: type[StrEnum]) -> str:
    return "|".join(words)


_DRILL = rf"(?P<kind>{_one_of(Kind)}):(?P<level>any|{_one_of(Level)}):(?P<pips>[01])"


def _read_drill(match: re.Match[str]) -> Drill:
    level = None if match["level"] == "any" else Level(match["level"])
    return Drill(Kind(match["kind"]), level, show_pips=match["pips"] == "1")


def _write_drill(drill: Drill) -> str:
    return f"{drill.kind}:{drill.level or 'any'}:{drill.show_pips:d}"


class CustomId:
    """`str()` writes one, and `read` reads it back."""

    PATTERN: ClassVar[str]

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError for another kind's ID, and PositionError for an illegal position in one."""
        if not (match := re.fullmatch(cls.PATTERN, text)):
            raise ValueError(f"{text!r} is not a {cls.__name__}")
        return cls._from_match(match)

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        raise NotImplementedError


@dataclass(frozen=True)
class NumberedId(CustomId):
    """A word, and then a number for each field."""

    WORD: ClassVar[str]

    def __init_subclass__(cls, *, word: str) -> None:
        cls.WORD, cls.PATTERN = word, f"pippish:{word}" + r":(\d+)" * len(get_annotations(cls))

    def __str__(self) -> str:
        return ":".join(["pippish", self.WORD, *map(str, astuple(self))])

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        return cls(*map(int, match.groups()))


@dataclass(frozen=True)
class PanelId(CustomId):
    PATTERN = rf"pippish:(?P<share>share:)?(?P<panel>{_one_of(PanelName)}):(?P<spoilered>[01]):(?P<xgid>.+)"

    panel: PanelName
    position: Position
    spoilered: bool = False
    share: bool = False

    def __str__(self) -> str:
        prefix = "pippish:share" if self.share else "pippish"
        return f"{prefix}:{self.panel}:{self.spoilered:d}:{self.position.to_xgid().removeprefix('XGID=')}"

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        position = Position.from_xgid(match["xgid"])
        return cls(PanelName(match["panel"]), position, match["spoilered"] == "1", bool(match["share"]))


@dataclass(frozen=True)
class CancelId(NumberedId, word="cancel"):
    pass


@dataclass(frozen=True)
class AnswerId(CustomId):
    PATTERN = rf"pippish:answer:(?P<puzzle>\d+):(?P<choice>\d)(?::{_DRILL})?"

    puzzle: int
    choice: int
    drill: Drill | None = None  # Only in buttons from before there were sets.

    def __str__(self) -> str:
        text = f"pippish:answer:{self.puzzle}:{self.choice}"
        return f"{text}:{_write_drill(self.drill)}" if self.drill else text

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        return cls(int(match["puzzle"]), int(match["choice"]), _read_drill(match) if match["kind"] else None)


@dataclass(frozen=True)
class NextId(CustomId):
    PATTERN = rf"pippish:next:{_DRILL}"

    drill: Drill

    def __str__(self) -> str:
        return f"pippish:next:{_write_drill(self.drill)}"

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        return cls(_read_drill(match))


@dataclass(frozen=True)
class CountId(NumberedId, word="count"):
    puzzle: int


@dataclass(frozen=True)
class ResultId(NumberedId, word="result"):
    puzzle: int


@dataclass(frozen=True)
class StepsId(NumberedId, word="steps"):
    puzzle: int


@dataclass(frozen=True)
class ExploreId(NumberedId, word="explore"):
    puzzle: int


@dataclass(frozen=True)
class SetId(NumberedId, word="set"):
    set_id: int


@dataclass(frozen=True)
class ShareSetId(NumberedId, word="share-set"):
    set_id: int


@dataclass(frozen=True)
class MistakesId(NumberedId, word="mistakes"):
    pass


@dataclass(frozen=True)
class WeekId(NumberedId, word="week"):
    monday: int  # Its ordinal.


@dataclass(frozen=True)
class ReviewId(NumberedId, word="review"):
    review: int


@dataclass(frozen=True)
class StopReviewId(NumberedId, word="stop-review"):
    review: int


@dataclass(frozen=True)
class ShareReviewId(NumberedId, word="share-review"):
    review: int


@dataclass(frozen=True)
class QuizMeId(NumberedId, word="quiz-me"):
    review: int


@dataclass(frozen=True)
class QuizOnId(NumberedId, word="quiz-on"):
    review: int
    player: int


@dataclass(frozen=True)
class ErrorId(NumberedId, word="error"):
    review: int
    player: int
    place: int  # Among that player's errors, from 0.


@dataclass(frozen=True)
class ShareErrorId(NumberedId, word="share-error"):
    review: int
    player: int
    place: int


@dataclass(frozen=True)
class VoteOnErrorId(NumberedId, word="vote-on-error"):
    review: int
    player: int
    place: int


@dataclass(frozen=True)
class PageId(CustomId):
    PATTERN = rf"pippish:page:(?P<board>{_one_of(Leaderboard)}):(?P<period>{_one_of(Period)}):(?P<number>\d+)"

    board: Leaderboard
    period: Period
    number: int  # From 0.

    def __str__(self) -> str:
        return f"pippish:page:{self.board}:{self.period}:{self.number}"

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        return cls(Leaderboard(match["board"]), Period(match["period"]), int(match["number"]))


@dataclass(frozen=True)
class EndSeasonId(NumberedId, word="end-season"):
    season: int


@dataclass(frozen=True)
class RemoveId(NumberedId, word="remove"):
    member: int


@dataclass(frozen=True)
class MyDataId(CustomId):
    PATTERN = rf"pippish:my-data:(?P<action>{_one_of(MyData)})"

    action: MyData

    def __str__(self) -> str:
        return f"pippish:my-data:{self.action}"

    @classmethod
    def _from_match(cls, match: re.Match[str]) -> Self:
        return cls(MyData(match["action"]))
