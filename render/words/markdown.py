"""Writes blocks in Discord's Markdown."""

import re
from collections.abc import Iterable, Sequence

from .blocks import (
    CODE_SPACE,
    LONGEST_TITLE,
    Block,
    Bold,
    Code,
    Columns,
    Folded,
    Line,
    Name,
    Note,
    Prose,
    Spoiler,
    Text,
    Title,
)
from .terminal import plain_text

_CHANGES_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
# This matches styles, links, mentions, times and emoji; the headings, quotes and lists that start a line;
# and the dots of a bare address, since Discord makes `discord.gg/name` an invite.
_MARKUP = re.compile(r"[\\*_~|`\[<@:]|^[#>-]|(?<=\d)\.(?= )|\.(?=[\w.-]++/)")
# These spaces are as wide as average letters, and can wrap.
_PADDING = " \N{EN SPACE} \N{EM SPACE}" * 200


def as_plain_name(name: str) -> str:
    """Escapes a name, so that Markdown shows it as it is and does nothing else with it."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(_CHANGES_DIRECTION.sub("", name).split()))


def markdown(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def _lines(block: Block) -> list[str]:
    match block:
        case Title(text):
            return [f"## {_stars_kept(text)}"]
        case Line(text):
            return [_inline(text)]
        case Columns():
            return [f"`{line}`" for row in block.on_a_phone() for line in row]
        case Note(text):
            return [f"-# {_inline(text)}"]
        case Spoiler(hidden):
            return [line for each in hidden for line in _hidden_lines(each)]
        case Folded(hidden, length):
            return [_folded(hidden, length)]
        case Prose(text):
            return [text]


def _hidden_lines(block: Block) -> list[str]:
    """Hides a block line by line, since a spoiler does not reliably span lines. A title is padded to one width."""
    if isinstance(block, Title):
        return [f"## ||`{block.text.ljust(LONGEST_TITLE, CODE_SPACE)}`||"]
    return [_hidden(line) for line in markdown([block]).splitlines() or [""]]


def _folded(blocks: Sequence[Block], length: int) -> str:
    lines = (line.removeprefix("-# ") for block in blocks for line in _lines(_without_heading(block)) if line)
    text = " ".join(line if line.endswith((".", ":")) else f"{line}." for line in lines)
    return f"||{text}{_PADDING[: max(length - len(plain_text(blocks)), 0)]}||"


def _without_heading(block: Block) -> Block:
    return Line(Bold(_stars_kept(block.text))) if isinstance(block, Title) else block


def _hidden(line: str) -> str:
    """Hides a line but not its heading or small-print prefix, which works only at the start of a line."""
    mark, _, rest = line.partition(" ")
    if mark in ("##", "-#"):
        return f"{mark} ||{rest}||"
    return f"||{line}||" if line else ""


def _stars_kept(text: str) -> str:
    return text.replace("*", r"\*")


def _inline(text: Text) -> str:
    match text:
        case str():
            return text
        case Bold(inner):
            return f"**{_inline(inner)}**"
        case Code(inner):
            return f"`{inner}`"
        case Name(inner):
            return as_plain_name(inner)
        case tuple():
            return "".join(map(_inline, text))
