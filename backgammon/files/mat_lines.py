"""Splits a text match file into its tags, games and cells. It follows no play, and takes linear time."""

import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ..matches.transcript import MOST_ROLLS, MatchError, require_few_enough

_LONGEST_LINE = 600
_RIGHT_COLUMN = 18  # No left cell starts this far in, and no right cell sooner.
_MOST_CELLS = 4 * MOST_ROLLS

_LINE_END = re.compile(r"\r{0,2}\n|\r")  # A file that was converted twice has two carriage returns.
_LENGTH = re.compile(
    r"\s*(?:(\d{1,4})[\s-]+points?\s+match\b|money\s+(?:session|game)\b(?!.*:))", re.IGNORECASE
)
_GAME = re.compile(r"\s*Game\s+(\d{1,5})\s*", re.IGNORECASE)
_TAG = re.compile(r'\s*;\s*\[([\w ]{1,40}) "([^"]*)"\]')
_SET_POSITION = re.compile(r"\s*;\s*Set Pos\s*=\s*(\S*)", re.IGNORECASE)
_SCORES = re.compile(r"(.{0,100}?) ?: ?(\d{1,5}) (.{0,100}?) ?: ?(\d{1,5})")
_SPACED_SCORES = re.compile(r"(.{0,100}?) : (\d{1,5}) (.{0,100}?) : (\d{1,5})")  # A name may hold a colon.
# A long name leaves no gap.
_TOUCHING_SCORES = re.compile(r"(.{0,100}?) ?: ?(0|[1-9]\d?)(.{1,100}?) ?: ?(\d{1,5})")
_RATING = re.compile(r", ?\d{3,4}(?:\.\d+)?$")
_BARE_ROLL = re.compile(r"\d\d:")
_ROW_NUMBER = re.compile(r"(?<!\S)(\d{1,4})\)")
_STRAY_ON_THE_RIGHT = re.compile(r"(?<=\S) {2}[^\d/]{1,100}+$")
_DUMP = re.compile(r"(?<=illegal play) ?\(.*?; *\)", re.IGNORECASE)


class Word(StrEnum):
    ROLL = auto()
    DOUBLES = auto()
    TAKES = auto()
    DROPS = auto()
    BEAVERS = auto()
    RACCOONS = auto()
    WINS = auto()
    LOSES = auto()
    RESIGNS = auto()
    SET_POSITION = auto()
    UNKNOWN = auto()

    @property
    def ends_a_game(self) -> bool:
        return self in (Word.WINS, Word.LOSES, Word.RESIGNS)


_CELL_START = re.compile(
    r"""(?<!\S) (?:
        (?P<roll> \d\d: ) | (?P<doubles> doubles? \b ) | (?P<takes> (?:takes?|accepts?) \b )
      | (?P<drops> (?:drops?|pass(?:es)?|rejects?) \b ) | (?P<beavers> beavers? \b ) | (?P<raccoons> raccoons? \b )
      | (?P<wins> wins? \b ) | (?P<loses> loss?es \b ) | (?P<resigns> resign )
    )""",
    re.VERBOSE | re.IGNORECASE,
)


class TextCell(NamedTuple):
    line: int
    column: int
    word: Word
    text: str


@dataclass(slots=True)
class WrittenGame:
    number: int
    line: int
    names: tuple[str, str] | None = None  # It is None if the game has no score line.
    score: tuple[int, int] = (0, 0)
    cells: list[TextCell] = field(default_factory=list)
    last_row: int = 0
    gap_at: int | None = None  # This is the first line at which the row numbers jump.


@dataclass(slots=True)
class WrittenMatch:
    length: int | None = None
    tags: dict[str, str] = field(default_factory=dict)  # The keys are the tags' names in lower case.
    games: list[WrittenGame] = field(default_factory=list)
    has_another_match: bool = False


def split_match(text: str) -> WrittenMatch:
    """Splits a file. Text that is not a match gives no length or no games. Raises MatchError past the size limits."""
    match, cells, rolls = WrittenMatch(), 0, 0
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if not line:
            continue
        line = line[: _LONGEST_LINE + 1].replace("\ufeff", "").expandtabs().rstrip()
        if length := _LENGTH.match(line):
            if match.games:
                match.has_another_match = True
                break
            match.length = int(length[1] or 0)
        elif match.length is not None and (game := _GAME.fullmatch(line)):
            earlier = match.games[-1].number if match.games else 0
            match.games.append(WrittenGame(max(int(game[1]), earlier + 1), number))
            cells += 1
        elif match.games:
            found = _read_into(match.games[-1], line, number)
            cells, rolls = cells + len(found), rolls + sum(cell.word is Word.ROLL for cell in found)
        elif tag := _TAG.match(line):
            match.tags[tag[1].lower()] = tag[2]
        require_few_enough(rolls)
        if cells > _MOST_CELLS:
            raise MatchError("That file has too many lines for a match.")
    return match


def _read_into(game: WrittenGame, line: str, number: int) -> list[TextCell]:
    """Reads one line into the game, and returns the cells that it added."""
    if position := _SET_POSITION.match(line):
        cells = [TextCell(number, 0, Word.SET_POSITION, position[1])]
    elif line.lstrip().startswith(";") or not any(map(str.isalnum, line)):
        cells = []
    elif not game.names and not game.cells and (scores := _scores_in(line)):
        game.names = _RATING.sub("", scores[1]), _RATING.sub("", scores[3])
        game.score = int(scores[2]), int(scores[4])
        cells = []
    elif line.lstrip().startswith("#"):  # This comes later because a name may start with #.
        cells = []
    else:
        cells = _cells_in(line, number, game)
        _count_rows(game, line, number)
    game.cells += cells
    return cells


def _scores_in(line: str) -> re.Match[str] | None:
    line = " ".join(line.split())
    return _SPACED_SCORES.fullmatch(line) or _SCORES.fullmatch(line) or _TOUCHING_SCORES.fullmatch(line)


def _count_rows(game: WrittenGame, line: str, number: int) -> None:
    """Notes a jump in the row numbers. The plays can stay legal without a row, so nothing else shows the gap."""
    for row in map(int, _ROW_NUMBER.findall(line)):
        if row > game.last_row + 1:
            game.gap_at = game.gap_at or number
        game.last_row = row


def _cells_in(line: str, number: int, game: WrittenGame) -> list[TextCell]:
    """Splits a row into cells by their first words, and never by gaps, since columns can be one space apart."""
    line, is_numbered = _ROW_NUMBER.subn(_blank, line)
    # A position's dump holds the players' names, and so does the left of some first rows.
    searched = _DUMP.sub(_blank, line)
    if game.names and not game.cells:
        searched = re.sub(
            rf"^\s*{re.escape(game.names[0])}[^:]{{0,12}}:\s*{game.score[0]}(?!\S)(?=\s+\d\d:)",
            _blank,
            searched,
        )
    starts = list(_CELL_START.finditer(searched))
    before = searched[: starts[0].start()] if starts else searched
    unknown = TextCell(number, 0, Word.UNKNOWN, "")
    if len(line) > _LONGEST_LINE or (before.strip() and not is_numbered):
        return [unknown]
    cells = [unknown] if before.strip() else []
    ends = [*(start.start() for start in starts[1:]), len(line)]
    for start, end in zip(starts, ends, strict=False):
        word = Word(start.lastgroup or "")
        # A result can share its cell with a roll that was never played.
        shares_a_cell = word.ends_a_game and len(cells) == 1 and _BARE_ROLL.fullmatch(cells[0].text)
        is_second = bool(cells) and not shares_a_cell
        column = int(is_second or start.start() >= _RIGHT_COLUMN)
        cells.append(TextCell(number, column, word, line[start.start() : end].strip()))
    if cells and "/" in cells[0].text and all(cell.word.ends_a_game for cell in cells[1:]):
        play, has_a_stray = _STRAY_ON_THE_RIGHT.subn("", cells[0].text)
        if has_a_stray:
            return [cells[0]._replace(text=play), unknown._replace(column=1), *cells[1:]]
    return cells


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
