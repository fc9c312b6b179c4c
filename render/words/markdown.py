"""Writes blocks in Discord's Markdown."""

from collections.abc import Iterable

from .blocks import Block, Bold, Code, Headline, Line, Note, Plays, Prose, Spoiler, Table, Text


def markdown(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def _lines(block: Block) -> list[str]:
    match block:
        case Headline(title, details, source):
            line = " · ".join([_inline(Bold(title)), *details])
            return [f"{source}: {line}" if source else line]
        case Line(text):
            return [_inline(text)]
        case Table(rows):
            return [f"{_inline(label)}: {_inline(figures)}" for label, figures in rows]
        case Plays(rows, numbered=True):
            return [f"{place}. `{play}` {figures}" for place, (play, figures) in enumerate(rows, start=1)]
        case Plays(rows):
            return [f"`{play}` {figures}" for play, figures in rows]
        case Note(text):
            return [f"-# {_inline(text)}"]
        case Spoiler(hidden):
            return [f"||{markdown(hidden)}||"]
        case Prose(text):
            return [text]


def _inline(text: Text) -> str:
    match text:
        case str():
            return text
        case Bold(inner):
            return f"**{_inline(inner)}**"
        case Code(inner):
            return f"`{inner}`"
        case tuple():
            return "".join(map(_inline, text))
