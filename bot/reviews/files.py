"""Tells what kind of match file something is, and reads it."""

import re
from pathlib import PurePath
from typing import NamedTuple

from pippish.backgammon.matches.match import Match, MatchError
from pippish.backgammon.matches.review import Judge, Review, review_of
from pippish.backgammon.matches.text_file import read_match_text
from pippish.backgammon.matches.xg_file import is_xg_file, read_xg_file
from pippish.render.words.guidance import HOW_TO_COPY

from ..text_files import as_text

LARGEST_MATCH_FILE = 2 * 2**20
TOO_LARGE = "That file is over 2 MB, which is the most that I review."
HOW_TO_EXPORT = (
    "I review `.mat`, `.txt` and `.xg` match files. Download the match from your site as one of those, or open it in "
    "GNU Backgammon, XG or BGBlitz and export it as a Jellyfish match (`.mat`)."
)

_OURS = (".mat", ".xg")
_XG_POSITION = ".xgp"
_OTHER_PROGRAMS = (_XG_POSITION, ".bgf", ".bkg", ".gam", ".gvab", ".ogxm", ".sgg", ".tmg")
_SHARED_WITH_OTHER_USES = (".txt", ".sgf")
_SIGN_OF_A_MATCH = re.compile(rb"points?\W+match|money\W+(?:session|game)|GM\[6[],]", re.IGNORECASE)
_BACKGAMMON_SGF = re.compile(rb"GM\[6[],]")


class MatchFile(NamedTuple):
    match: Match
    stored_review: Review | None = None  # An .xg file may hold XG's review.

    @property
    def preference(self) -> tuple[bool, int]:
        """Sorts two files of one match, with XG's analysis first, or else the longer."""
        return not self.stored_review, -len(self.match.turns)


def may_be_match(name: str) -> bool:
    return _suffix(name) in (*_OURS, *_OTHER_PROGRAMS, *_SHARED_WITH_OTHER_USES)


def is_surely_match(name: str) -> bool:
    """Says whether to speak up unasked if the file cannot be read."""
    return _suffix(name) in (*_OURS, *_OTHER_PROGRAMS)


def begins_like_a_match(beginning: bytes) -> bool:
    """Tells a match from a log or a readme, without reading either. UTF-16 has a zero between its letters."""
    return is_xg_file(beginning) or _SIGN_OF_A_MATCH.search(beginning.replace(b"\0", b"")) is not None


def read_match_file(name: str, contents: bytes) -> MatchFile | None:
    """Returns None for a file that is no match. Raises MatchError for a match that cannot be reviewed."""
    if len(contents) > LARGEST_MATCH_FILE:
        raise MatchError(TOO_LARGE)
    if _suffix(name) == _XG_POSITION:
        raise MatchError(f"That file is one position, and not a match. Paste its ID instead. {HOW_TO_COPY}")
    if is_xg_file(contents):
        match, grades, rolls = read_xg_file(contents)
        return MatchFile(match, review_of(match, grades, Judge.XG, rolls=rolls) if grades else None)
    if written := read_match_text(as_text(contents)):
        return MatchFile(written)
    if is_surely_match(name) or _BACKGAMMON_SGF.search(contents[:1000]):
        raise MatchError(HOW_TO_EXPORT)
    return None


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
