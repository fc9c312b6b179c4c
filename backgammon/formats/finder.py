"""Takes position IDs out of text as people post it, in time linear in the text's length."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from ..position import Position, PositionError
from .gnubg_id import read_gnubg_id
from .ogid import read_ogid
from .xgid import BOARD_LENGTH, read_xgid

# What chat clients, editors and web pages do to an ID on its way here, undone.
_REPAIRS = str.maketrans(
    {
        "\N{THUMBS DOWN SIGN}": ":-1:",
        "\N{HUNDRED POINTS SYMBOL}": ":100:",
        "\N{NEGATIVE SQUARED LATIN CAPITAL LETTER B}": ":B:",
        "\N{NEGATIVE SQUARED LATIN CAPITAL LETTER A}": ":a:",
        "\N{HEAVY LARGE CIRCLE}": ":o:",
        **dict.fromkeys("\N{HYPHEN}\N{FIGURE DASH}\N{MINUS SIGN}", "-"),
        **dict.fromkeys("\0\\\N{SOFT HYPHEN}\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"),
        **dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400))),  # Skin tones
    }
)
# How many hyphens an em dash and an en dash stand for: on blogs, on phones, in word processors.
_DASH_WIDTHS = ((3, 2), (2, 1), (3, 1))

# Every repeat is bounded or possessive, and starts only at a token's edge: that keeps the search linear.
_FIELD = r"(?::(?:[-–—]?[0-9]++|(?!(?i:xgid))[A-Za-z]++))"
_XGID = rf"""
    (?i:xgid) [ ]?[=:][\s`*"']{{0,4}} (?!(?i:xgid))
    (?P<prefixed> [-–—A-Za-z0-9]++ {_FIELD}{{0,9}}+ )
  | (?<![-–—A-Za-z]) (?P<bare> (?=[A-Za-z]{{0,25}}[-–—]) [-–—A-Za-z]{{8,40}}+ {_FIELD}{{8,9}}+ )
"""
_OGID_CUBE = r":[NWBD?][0-9]{1,2}[NOTP]:"
_OGID_FIELD = "(?: :{1,2} [A-Za-z0-9]{1,30}+ )"  # Its dice and its state may be empty.
_OGID_SIDES = "[0-9a-z]{0,30}+ : [0-9a-z]{0,30}+"
_OGID = rf"""
    (?<![A-Za-z0-9])
    (?: (?P<ogid> (?! (?i:ogid): ) {_OGID_SIDES} {_OGID_CUBE} (?: :? [A-Za-z0-9]{{1,8}}+ ) {_OGID_FIELD}{{0,7}}+ )
      | (?i:ogid) [ ]?[=:][\s`*"']{{0,4}} (?! {_OGID_SIDES} {_OGID_CUBE} :?[A-Za-z0-9] )
        (?P<odd_ogid> [0-9A-Za-z]{{6,30}}+ {_OGID_FIELD}{{1,10}}+ ) )
"""
_BASE64 = "[A-Za-z0-9+/]"
_LABEL_END = r"[\s:=`*]{1,12}+"
# Each ID can end in only a few ways, and nearly every Match ID has a run of zeros. Hardly any word is like that.
_POSITION_ID = rf"(?<!{_BASE64}) {_BASE64}{{13}}[AQgw] (?!{_BASE64})"
_MATCH_ID = rf"(?<!{_BASE64}) (?={_BASE64}{{0,10}}AA) {_BASE64}{{11}}[A-H] (?!{_BASE64})"
_ANY_LABEL = rf"(?: (?!{_POSITION_ID}|{_MATCH_ID}) [\s\S] ){{1,80}}+"
_GNUBG_ID = rf"""
    (?<![A-Za-z0-9+]) (?P<joined> {_BASE64}{{13}}[AQgw] (?::[ ]?|[ ]) {_BASE64}{{11}}[A-H] ) (?![A-Za-z0-9+])
  | (?P<position_first> {_POSITION_ID} ) {_ANY_LABEL} (?P<match_second> {_MATCH_ID} )
  | (?P<match_first> {_MATCH_ID} ) {_ANY_LABEL} (?P<position_second> {_POSITION_ID} ) (?!:{_BASE64})
    # What is left is labelled, and is read mostly so that its fault can be named.
  | (?i:position[ -]?id|gnu[ ]?bg[ ]?id) {_LABEL_END} (?! {_POSITION_ID} {_ANY_LABEL} {_MATCH_ID} )
    (?P<position> {_BASE64}{{10,18}}+ )
    (?: (?: :[ ]? | [\s\S]{{0,60}}? (?i:match[ -]?id) {_LABEL_END} ) (?P<match> {_BASE64}{{8,16}}+ ) )?
"""
_CANDIDATES = re.compile(f"{_OGID} | {_XGID} | {_GNUBG_ID}", re.VERBOSE)
_CODE_OR_SPOILER = re.compile(r"```.+?```|``.+?``|`[^`]+`|(?P<spoiler>\|\|.+?\|\|)", re.DOTALL)
_LABELS = ("xgid", "ogid", "position", "gnu")
_SHORTEST_UNLABELLED = 14
_WORD = re.compile("[A-Z]?[a-z]+|(?!.*AAA)[A-Z]+")
_MEANT_AS_POSITION_ID = re.compile(r"(?=.+[A-Z])(?=.*[a-z0-9]).{13}[AQgw]")
_MEANT_AS_XGID = re.compile(r"[^:]*[-–—][^:]*:[-–—]?\d|(?=.*[-–—]{2})[-–—A-Oa-o]{15}|[^:]*(?::[^:]+){7}")
_MEANT_AS_BARE_XGID = re.compile(r"(?:[^:]{20}|[^:]*[–—])[^:]*(?::[-–—]?\d+){3}:")


@dataclass(frozen=True, slots=True)
class Found:
    """One ID in a text: its position, or else the sentence that says what is wrong with it."""

    text: str
    position: Position | None = None
    fault: str | None = None
    spoilered: bool = False


def find_positions(text: str) -> Iterator[Found]:
    """Every ID in the text, in order, repeats included. Ordinary chat yields nothing, and nothing raises."""
    text = _repaired(text)
    spoilers = _spoilers(text)
    spoiler = next(spoilers, None)
    for match in _CANDIDATES.finditer(text):
        while spoiler and spoiler.end() <= match.start():
            spoiler = next(spoilers, None)
        spoilered = spoiler is not None and spoiler.start() < match.end()
        try:
            if position := _read(match):
                yield Found(match[0], position, spoilered=spoilered)
        except PositionError as fault:
            yield Found(match[0], fault=str(fault), spoilered=spoilered)


def might_hold_id(text: str) -> bool:
    """False only where `find_positions` would yield nothing. It parses nothing, so it suits every line of chat."""
    if not text.isascii() or "%" in text or "\\" in text or "\0" in text:
        text = _repaired(text)
    lowered = text.lower()
    if "id" in lowered and any(label in lowered for label in _LABELS):
        return True
    if text.count(":") > 1 and re.search(_OGID_CUBE, text):
        return True
    return max(map(len, text.split()), default=0) >= _SHORTEST_UNLABELLED


def _spoilers(text: str) -> Iterator[re.Match[str]]:
    """As Discord reads them: from the left, and not starting inside code."""
    return (span for span in _CODE_OR_SPOILER.finditer(text) if span["spoiler"])


def _repaired(text: str) -> str:
    text = unquote(text).replace("\\|", "\N{BROKEN BAR}")  # An escaped bar opens no spoiler.
    return unicodedata.normalize("NFKC", text).translate(_REPAIRS).replace(":thumbsdown:", ":-1:")


def _read(match: re.Match[str]) -> Position | None:
    """The position that a candidate gives, or None if it is only chat that looks a little like an ID."""
    if ogid := match["ogid"] or match["odd_ogid"]:
        return read_ogid(ogid)
    if match["position"]:
        meant = match["match"] or _MEANT_AS_POSITION_ID.fullmatch(match["position"])
        return read_gnubg_id(f"{match['position']}:{match['match'] or ''}") if meant else None
    if match["joined"]:
        return _read_unlabelled(*re.split("[: ]+", match["joined"]))
    if position_id := match["position_first"] or match["position_second"]:
        return _read_unlabelled(position_id, match["match_first"] or match["match_second"])
    xgid = match["prefixed"] or match["bare"]
    meant = _MEANT_AS_XGID if match["prefixed"] else _MEANT_AS_BARE_XGID
    return read_xgid(_split_dashes(xgid)) if meant.match(xgid[:100]) else None


def _read_unlabelled(position_id: str, match_id: str) -> Position | None:
    if _WORD.fullmatch(position_id) and _WORD.fullmatch(match_id):
        return None
    try:
        return read_gnubg_id(f"{position_id}:{match_id}")
    except PositionError:
        if "AA" in match_id and not _WORD.fullmatch(position_id):
            raise
        return None


def _split_dashes(xgid: str) -> str:
    """Undo "smart" punctuation, where only one reading gives a whole board."""
    board, colon, fields = xgid.partition(":")
    if re.search("[–—]", board):
        readings = {board.replace("—", "-" * em).replace("–", "-" * en) for em, en in _DASH_WIDTHS}
        whole = [reading for reading in readings if len(reading) == BOARD_LENGTH]
        if len(whole) != 1:
            raise PositionError(
                "The board's dashes were joined into long ones; paste the ID between backticks."
            )
        board = whole[0]
    return board + colon + re.sub("[–—]", "-", fields)
