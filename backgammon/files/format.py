"""What each kind of file must provide."""

from collections.abc import Callable
from typing import NamedTuple

from ..ids.finder import Found
from ..matches.review import Review
from ..matches.transcript import Transcript

LARGEST_FILE = 2 * 2**20
HOW_TO_EXPORT = (
    "I review `.mat`, `.txt`, `.sgf` and `.xg` match files. Download the match from your site as one of those, or open "
    "it in GNU Backgammon, XG or BGBlitz and export it as a Jellyfish match (`.mat`)."
)


class MatchFile(NamedTuple):
    transcript: Transcript
    stored_review: Review | None = None  # An .xg file may hold XG's review.

    @property
    def preference(self) -> tuple[bool, int]:
        """Sorts two files of one match, with XG's analysis first, or else the longer."""
        return not self.stored_review, -len(self.transcript.turns)


class MatchFormat(NamedTuple):
    own_suffixes: tuple[str, ...]  # A file with one of these is surely about backgammon.
    shared_suffixes: tuple[str, ...]  # Other kinds of file have these too.
    recognises: Callable[[bytes], bool]  # This is quick, and can go by a file's beginning alone.
    read: Callable[[bytes], MatchFile | None]  # It gives None for no match after all, and raises MatchError.


class PositionFormat(NamedTuple):
    suffix: str
    largest: int  # Chat fetches no file of more bytes than this.
    recognises: Callable[[str, bytes], bool]  # It takes the file's suffix and its contents.
    read: Callable[[bytes], list[Found]]  # It raises MatchError or PositionError for a file with a fault.
