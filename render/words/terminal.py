"""Writes blocks as plain text, for the command line."""

from collections.abc import Iterable

from .blocks import Block, Bold, Code, Columns, Folded, Line, Name, Note, Prose, Spoiler, Text, Title


def plain_text(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def _lines(block: Block) -> list[str]:
    match block:
        case Title(text) | Line(text) | Note(text):
            return [_unmarked(text)]
        case Columns():
            return block.aligned()
        case Spoiler(hidden) | Folded(hidden):
            return [plain_text(hidden)]
        case Prose(text):
            return [text.replace("**", "").replace("`", "")]


def _unmarked(text: Text) -> str:
    match text:
        case str():
            return text
        case Bold(inner) | Code(inner) | Name(inner):
            return _unmarked(inner)
        case tuple():
            return "".join(map(_unmarked, text))
