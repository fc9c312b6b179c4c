"""The parts that an answer is built from. They say what each thing is, and a writer decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bold:
    text: "Text"


@dataclass(frozen=True, slots=True)
class Code:
    """Notation or an ID, which must be shown exactly as it is."""

    text: str


Text = str | Bold | Code | tuple["Text", ...]
"""Part of a line. A tuple's parts are run together."""


@dataclass(frozen=True, slots=True)
class Headline:
    title: Text
    details: Sequence[str] = ()
    source: str | None = None  # Whose word it is, where that could be in doubt.


@dataclass(frozen=True, slots=True)
class Line:
    text: Text


@dataclass(frozen=True, slots=True)
class Table:
    """Figures, each with its label."""

    rows: Sequence[tuple[Text, Text]]


@dataclass(frozen=True, slots=True)
class Plays:
    """Plays, each with its figures."""

    rows: Sequence[tuple[str, str]]
    numbered: bool = False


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


Block = Headline | Line | Table | Plays | Note | Spoiler | Prose

GAP = Line("")
