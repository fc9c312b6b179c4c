"""The parts that an answer is built from. They say what each thing is, and a writer decides how it looks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

PHONE_WIDTH = 30
"""This many characters of a table fit across a phone."""

LONGEST_TITLE = 27
CODE_SPACE = "\N{NO-BREAK SPACE}"  # This pads code, from whose end Discord may trim an ordinary space.


@dataclass(frozen=True, slots=True)
class Bold:
    text: "Text"


@dataclass(frozen=True, slots=True)
class Code:
    """Notation or an ID, which must be shown exactly as it is."""

    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """Text that someone else wrote, which must be shown as it is and never act as markup."""

    text: str


Text = str | Bold | Code | Name | tuple["Text", ...]
"""Part of a line. A tuple's parts are run together."""


@dataclass(frozen=True, slots=True)
class Title:
    """The verdict, first and large."""

    text: str


@dataclass(frozen=True, slots=True)
class Line:
    text: Text


@dataclass(frozen=True, slots=True)
class Columns:
    """Aligned rows, each a label and then its figures."""

    rows: Sequence[Sequence[str]]

    def aligned(self, gap: str = "  ") -> list[str]:
        """Returns lines of equal length, with the labels to the left and the figures to the right."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        return [
            gap.join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
            for label, *figures in self.rows
        ]

    def on_a_phone(self) -> list[list[str]]:
        """Returns each row's lines. A label that is too long has a line to itself, with its figures underneath."""
        for gap in ("  ", " "):
            lines = self.aligned(gap)
            if len(lines[0]) <= PHONE_WIDTH:
                return [[line] for line in lines]
        figures = Columns([("", *row[1:]) for row in self.rows]).aligned()
        room = PHONE_WIDTH - len(figures[0])
        return [
            [row[0].ljust(room) + under]
            if len(row[0]) <= room
            else [row[0].ljust(PHONE_WIDTH, CODE_SPACE), under.rjust(PHONE_WIDTH).replace(" ", CODE_SPACE)]
            for row, under in zip(self.rows, figures, strict=True)
        ]


@dataclass(frozen=True, slots=True)
class Note:
    """Small print."""

    text: Text


@dataclass(frozen=True, slots=True)
class Spoiler:
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Folded:
    """Blocks under one spoiler, which takes one tap. They are run together and padded, so their shape shows nothing."""

    blocks: Sequence["Block"]
    length: int = 520  # Characters. Hardly any whole explanation is longer.


@dataclass(frozen=True, slots=True)
class Prose:
    """Text that is already Markdown: a lesson, a fault's sentence, or a solution stored with its puzzle."""

    markdown: str


Block = Title | Line | Columns | Note | Spoiler | Folded | Prose

GAP = Line("")


def headline(title: Text, details: Sequence[str] = ()) -> Line:
    return Line((Bold(title), *(f" · {detail}" for detail in details)))


def labelled(rows: Iterable[tuple[Text, Text]]) -> list[Line]:
    return [Line((label, ": ", figures)) for label, figures in rows]
