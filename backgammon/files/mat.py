"""Reads the text format that every online site exports. docs/matches.md lists its dialects."""

import re
from dataclasses import replace

from ..game import Action, Game
from ..match import NACKGAMMON, OPENING, Match
from ..matches.transcript import UNKNOWN_VARIANT, Heading, MatchError, Transcript, day_in, player_names
from ..position import LARGEST_SCORE, Colour, Position
from .encoding import as_text
from .format import MatchFile, MatchFormat
from .lenient import NO_CUBE
from .mat_game import Fault, GameReader
from .mat_lines import TextCell, Word, WrittenGame, WrittenMatch, split_match

_SIGN = re.compile(rb"points?\W{1,9}match|money\W{1,9}(?:session|game)", re.IGNORECASE)
_STARTS = {"backgammon": OPENING, "standard": OPENING, "nackgammon": NACKGAMMON}
_GALAXY_MONEY_LIMITS = (4, 8, 16)
_CUBE_LIMITS = {str(2**power): 2**power for power in range(2, 11)}
_MOST_GAMES_LOST = 20  # Trying each game costs time, and a file so broken is of no use.
_OPENING_TURNS = 10
_NO_START = "I can't follow that match from the usual start or from Nackgammon's."


def read_match_text(text: str) -> Transcript | None:
    """Reads a match, or returns None if the text is not one.

    A game that cannot be followed is left out, and is named in the notes. Raises MatchError if no game is left,
    if the games fit no one start, if the variant is unknown, or if the file is over the size limits.
    """
    written = split_match(text)
    if written.length is None or not written.games:
        return None
    cubeless = _is_cubeless(written)
    start, notes = _rules(written, cubeless=cubeless)
    has_crawford = written.tags.get("crawford", "").lower() != "off"
    reader = _from_the_start_that_fits(
        written, Match(start, crawford_to_come=has_crawford, cubeless=cubeless)
    )
    match = reader.match
    if len(reader.games) < len(written.games):
        notes.insert(0, f"All after game {written.games[len(reader.games) - 1].number} is left out too.")
    if match.start != start:
        name = "Nackgammon" if match.start.sides == NACKGAMMON.sides else "ordinary backgammon"
        notes.append(f"Its plays fit only {name}, so it is read as that.")
    notes = [*(f"{fault} That game is left out." for fault in reader.faults), *notes, *reader.notes]
    day = day_in(written.tags.get("eventdate", ""))
    heading = Heading(
        player_names(*reader.names), match.length, len(written.games), match.score, tuple(notes), day
    )
    return Transcript.of(match, heading)


def _from_the_start_that_fits(written: WrittenMatch, match: Match) -> "_MatchReader":
    """One start holds for the whole match, since a short game may follow by chance from the wrong one."""
    stated = _MatchReader(written, match)
    if all(game.is_tidy and not game.fault for game in stated.games):
        return stated
    checkers = OPENING.roller if match.start.sides == NACKGAMMON.sides else NACKGAMMON.roller
    unstated = _MatchReader(
        written, replace(match, start=replace(match.start, roller=checkers, opponent=checkers))
    )
    best, other = sorted([stated, unstated], key=lambda reader: -reader.legal_plays)
    if best.faults and not best.has_turns:
        raise MatchError(f"I can't follow that match. {best.faults[0]}")
    if best.fits_badly_beside(other):
        raise MatchError(f"{_NO_START} {best.faults[0]}")
    return best


class _MatchReader:
    """Reads every game from one start. A game's score line is trusted over the games before it."""

    def __init__(self, written: WrittenMatch, match: Match) -> None:
        self.names = next((game.names for game in written.games if game.names), ("", ""))
        self.match = match
        self.games: list[GameReader] = []
        self.notes: list[str] = []
        self.faults: list[str] = []
        self._score_before = (0, 0)  # The game before began at this score.
        for game in written.games:
            if len(self.faults) <= _MOST_GAMES_LOST:
                self._read(game)

    @property
    def legal_plays(self) -> int:
        return sum(turn.action is Action.PLAY for game in self.match.games for turn in game.turns)

    @property
    def has_turns(self) -> bool:
        return any(game.turns for game in self.match.games)

    def fits_badly_beside(self, other: "_MatchReader") -> bool:
        """Says whether the games that were lost point to a wrong start, and not to slips in the record."""
        lost = [each for each in self.games if each.fault and each.fault.is_in_a_play]
        lost_early = [each for each in lost if len(each.game.turns) < _OPENING_TURNS]
        needs_both_starts = any(
            ours in lost and theirs.is_tidy for ours, theirs in zip(self.games, other.games, strict=False)
        )
        half = len(self.games) / 2
        return needs_both_starts or len(lost) > half or len(lost_early) >= half

    def _read(self, written: WrittenGame) -> None:
        changed_columns = written.names != self.names and written.names == self.names[::-1]
        score = (written.score[1], written.score[0]) if changed_columns else written.score
        if written.names and not self._follows_from_the_game_before(score):
            self.notes.append(
                f"Game {written.number}: its score does not follow from the game before, but is trusted."
            )
        match, self._score_before = replace(self.match, score=score), score
        reader = _followed(written, match, Colour.BLACK if changed_columns else Colour.WHITE)
        self.games.append(reader)
        if reader.fault:
            self.faults.append(f"Game {written.number}, line {reader.fault.line}: {reader.fault.clause}.")
            self.match = match.after(replace(reader.game, turns=()))
        else:
            self._note(written, reader)
            self.match = match.after(reader.game)

    def _follows_from_the_game_before(self, score: tuple[int, int]) -> bool:
        """Checks only who gained points, since the points that a game is said to have won cannot be trusted."""
        gains = [now - before for now, before in zip(score, self._score_before, strict=True)]
        if not self.games or not (result := self.games[-1].game.result):
            return min(gains) >= 0
        return gains[result.winner.seat] > 0 and gains[result.winner.other.seat] == 0

    def _note(self, written: WrittenGame, reader: GameReader) -> None:
        number = written.number
        if (
            any(turn.position.crawford for turn in reader.game.turns)
            and not self.has_turns
            and not self.faults
        ):
            self.notes.append(
                f"The file starts at match point, so game {number} is taken as the Crawford game."
            )
        if written.gap_at:
            self.notes.append(f"Game {number}, line {written.gap_at}: a row seems to be missing before it.")
        self.notes += [f"Game {number}, line {line}: {note}." for line, note in reader.notes]


def _is_cubeless(written: WrittenMatch) -> bool:
    has_a_double = any(cell.word is Word.DOUBLES for game in written.games for cell in game.cells)
    return written.tags.get("cubelimit") == "1" and written.length != 1 and not has_a_double


def _rules(written: WrittenMatch, *, cubeless: bool) -> tuple[Position, list[str]]:
    """Returns the position that each game starts from, and notes on what was assumed."""
    tags, length, notes = written.tags, written.length or 0, []
    if not (start := _STARTS.get(tags.get("variation", "").lower() or "backgammon")):
        raise MatchError(UNKNOWN_VARIANT)
    if written.has_another_match:
        notes.append("The file holds more than one match, and this is the first.")
    if cubeless:
        notes.append(NO_CUBE)
    is_lone_galaxy_game = "galaxy" in tags.get("site", "").lower() and len(written.games) == 1
    if is_lone_galaxy_game and length in _GALAXY_MONEY_LIMITS and written.games[0].score == (0, 0):
        notes.append(
            f"One Galaxy game to {length} points seems to be for money with that limit, and is read so."
        )
        start, length = replace(start, cube_limit=length), 0
    elif length:
        return replace(start, match_length=length), notes
    else:
        start = replace(start, cube_limit=_CUBE_LIMITS.get(tags.get("cubelimit", ""), start.cube_limit))
        if "jacoby" not in tags:
            notes.append("The file does not say that the Jacoby rule was in use, so it is judged without it.")
    jacoby, beavers = (tags.get(name, "").lower() == "on" for name in ("jacoby", "beaver"))
    return replace(start, jacoby=jacoby, beavers=beavers), notes


def _followed(written: WrittenGame, match: Match, left: Colour) -> GameReader:
    if match.winner or max(match.score) >= LARGEST_SCORE or not written.names:
        reader = GameReader(Game(match.start, written.number), left)
        reader.fault = Fault(
            written.line, "the match is already over" if written.names else "it has no score line"
        )
        return reader
    # A file that starts in mid-match cannot say that the Crawford game is past, but a double shows it.
    if any(cell.word is Word.DOUBLES for cell in written.cells):
        match = replace(match, crawford_to_come=False)
    reader = GameReader(replace(match.next_game(Colour.WHITE), number=written.number), left)
    reader.follow(_without_echo(_with_first_roll_placed(written.cells)))
    return reader


def _with_first_roll_placed(cells: list[TextCell]) -> list[TextCell]:
    """Puts a lone opening roll in the right-hand column, even in a file that has lost its indents."""
    if len(cells) > 1 and cells[0].word is Word.ROLL and not cells[1].word.ends_a_game:
        first, second, *_ = cells
        if first.line != second.line and not second.column:
            return [first._replace(column=1), *cells[1:]]
    return cells


def _without_echo(cells: list[TextCell]) -> list[TextCell]:
    """Undoes Snowie's way to write a resignation: a copy of the winner's last play, in the loser's column."""
    if len(cells) >= 3:
        *earlier, last_play, echo, result = cells
        is_echo = echo.word is Word.ROLL and echo.text == last_play.text
        if is_echo and result.word is Word.WINS and result.column == last_play.column != echo.column:
            return [*earlier, last_play, echo._replace(text=f"{echo.text[:3]} ???"), result]
    return cells


def _has_a_heading(contents: bytes) -> bool:
    """UTF-16 has a zero between its letters."""
    return _SIGN.search(contents.replace(b"\0", b"")) is not None


def _read_file(contents: bytes) -> MatchFile | None:
    transcript = read_match_text(as_text(contents))
    return MatchFile(transcript) if transcript else None


MAT = MatchFormat(
    own_suffixes=(".mat",), shared_suffixes=(".txt",), recognises=_has_a_heading, read=_read_file
)
