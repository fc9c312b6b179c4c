"""The club in words: a result, the ladder, a league's table and a round's pairings."""

from collections.abc import Sequence

from pippish.backgammon.club.ratings import Rating

from .blocks import Block, Bold, Line, Name, Note
from .figures import shortened
from .markdown import markdown

_LONGEST_NAME = 20
_ROOM = 1850  # Characters. The rest of a message is for its last line.


def short_name(name: str) -> Name:
    return Name(shortened(name, _LONGEST_NAME))


def rating_changes(match: int, players: Sequence[tuple[str, Rating]]) -> list[Block]:
    lines: list[Block] = []
    for name, rating in players:
        if match in rating.course:
            before, after = map(round, rating.around(match))
            lines.append(
                Line(
                    (
                        short_name(name),
                        f": {before} → ",
                        Bold(str(after)),
                        f" ({after - before:+})".replace("-", "−"),
                    )
                )
            )
    return lines


def within_a_message(blocks: Sequence[Block], rest: str) -> list[Block]:
    """Leaves out the last lines if it must, and then says where the rest is."""
    kept = list(blocks)
    while len(markdown(kept)) > _ROOM:
        kept.pop()
    return kept if len(kept) == len(blocks) else [*kept, Note(rest)]
