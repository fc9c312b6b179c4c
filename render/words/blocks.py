"""The parts that an answer is built from. They say what each thing is, and a writer decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass

PHONE_WIDTH = 30
"""The characters of a table that fit across a phone."""

LONGEST_TITLE = 27
CODE_SPACE = "\N{NO-BREAK SPACE}"  # For padding. Discord may trim an ordinary space from the end of code.


@dataclass(frozen=True, slots=True)
class Bold:
    text: "Text"


@dataclass(frozen=True, slots=True)
class Code:
    """Notation or an ID, which must be shown exactly as it is."""

    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """Someone's own text, which must do nothing but show."""

    text: str


Text = str | Bold | Code | Name | tuple["Text", ...]
"""Part of a line. A tuple's parts are run together."""


@dataclass(frozen=True, slots=True)
class Title:
    """The verdict, first and large."""

    text: str


@dataclass(frozen=True, slots=True)
class Headline:
    title: Text
    details: Sequence[str] = ()
    source: str | None = None  # Whose word it is, where that could be in doubt.


@dataclass(frozen=True, slots=True)
class Line:
    text: Text
    room: int = 0  # The characters that it fills when hidden, so that its length says nothing.


@dataclass(frozen=True, slots=True)
class Table:
    """Figures, each with its label."""

    rows: Sequence[tuple[Text, Text]]


@dataclass(frozen=True, slots=True)
class Columns:
    """Aligned rows, each a label and then its figures."""

    rows: Sequence[Sequence[str]]

    def aligned(self, *, at_least: int = 0) -> list[str]:
        """Lines of one length, with the labels to the left and the figures to the right."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        widths[0] += max(at_least - sum(widths) - 2 * (len(widths) - 1), 0)
        return [
            "  ".join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
            for label, *figures in self.rows
        ]


@dataclass(frozen=True, slots=True)
class Note:
    """Small print."""

    text: Text


@dataclass(frozen=True, slots=True)
class Spoiler:
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Prose:
    """Text that is already Markdown: a lesson, a fault's sentence, or a solution stored with its puzzle."""

    markdown: str


Block = Title | Headline | Line | Table | Columns | Note | Spoiler | Prose

GAP = Line("")
