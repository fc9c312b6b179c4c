"""Reads the text format that every online site exports. docs/matches.md lists its dialects."""

from dataclasses import replace

from ..position import LARGEST_SCORE, Colour, Position, side
from ..self_play import OPENING
from .match import Action, Heading, Match, MatchError, Turn, day_in, player_names
from .text_lines import Cell, Word, WrittenGame, WrittenMatch, split_match
from .text_replay import Fault, Replay

_NACKGAMMON = side([24] * 2 + [23] * 2 + [13] * 4 + [8] * 3 + [6] * 4)
_STARTS = {"backgammon": OPENING.roller, "standard": OPENING.roller, "nackgammon": _NACKGAMMON}
_GALAXY_MONEY_LIMITS = (4, 8, 16)
_CUBE_LIMITS = {str(2**power): 2**power for power in range(2, 11)}
_MOST_GAMES_LOST = 20  # Trying each game costs time, and a file so broken is of no use.
_OPENING_TURNS = 10
_NO_START = "I can't follow that match from the usual start or from Nackgammon's."


def read_match_text(text: str) -> Match | None:
    """Reads a match, or returns None if the text is not one.

    A game that cannot be followed is left out, and is named in the notes. Raises MatchError if no game is left,
    if the games fit no one start, if the variant is unknown, or if the file is over the size limits.
    """
    written = split_match(text)
    if written.length is None or not written.games:
        return None
    cubeless = _is_cubeless(written)
    rules, notes = _rules(written, cubeless=cubeless)
    reader = _from_the_start_that_fits(written, rules)
    if len(reader.replays) < len(written.games):
        notes.insert(0, f"All after game {written.games[len(reader.replays) - 1].number} is left out too.")
    if reader.rules != rules:
        name = "Nackgammon" if reader.rules.roller == _NACKGAMMON else "ordinary backgammon"
        notes.append(f"Its plays fit only {name}, so it is read as that.")
    notes = [*(f"{fault} That game is left out." for fault in reader.faults), *notes, *reader.notes]
    heading = Heading(
        player_names(*reader.names),
        rules.match_length,
        len(written.games),
        reader.score,
        tuple(notes),
        day_in(written.tags.get("eventdate", "")),
    )
    return Match(heading, tuple(reader.turns), cubeless=cubeless)


def _from_the_start_that_fits(written: WrittenMatch, rules: Position) -> "_Reader":
    """One start holds for the whole match, since a short game may follow by chance from the wrong one."""
    stated = _Reader(written, rules)
    if all(replay.is_tidy and not replay.fault for replay in stated.replays):
        return stated
    start = OPENING.roller if rules.roller == _NACKGAMMON else _NACKGAMMON
    unstated = _Reader(written, replace(rules, roller=start, opponent=start))
    best, other = sorted([stated, unstated], key=lambda reader: -reader.legal_plays)
    if best.faults and not best.turns:
        raise MatchError(f"I can't follow that match. {best.faults[0]}")
    if best.fits_badly_beside(other):
        raise MatchError(f"{_NO_START} {best.faults[0]}")
    return best


class _Reader:
    """Reads every game from one start, and carries the score and the Crawford rule from each to the next."""

    def __init__(self, written: WrittenMatch, rules: Position) -> None:
        self.names = next((game.names for game in written.games if game.names), ("", ""))
        self.rules = rules
        self.score = (0, 0)
        self.replays: list[Replay] = []
        self.turns: list[Turn] = []
        self.notes: list[str] = []
        self.faults: list[str] = []
        self._crawford_to_come = written.tags.get("crawford", "").lower() != "off"
        self._winner: Colour | None = None  # This is who won the game before, if that is known.
        self._score_before = (0, 0)
        for game in written.games:
            if len(self.faults) <= _MOST_GAMES_LOST:
                self._read(game)

    @property
    def legal_plays(self) -> int:
        return sum(turn.action is Action.PLAY for turn in self.turns)

    def fits_badly_beside(self, other: "_Reader") -> bool:
        """Says whether the games that were lost point to a wrong start, and not to slips in the record."""
        lost = [replay for replay in self.replays if replay.fault and replay.fault.is_in_a_play]
        lost_early = [replay for replay in lost if len(replay.turns) < _OPENING_TURNS]
        needs_both_starts = any(
            ours in lost and theirs.is_tidy for ours, theirs in zip(self.replays, other.replays, strict=False)
        )
        half = len(self.replays) / 2
        return needs_both_starts or len(lost) > half or len(lost_early) >= half

    def _read(self, game: WrittenGame) -> None:
        changed_columns = game.names != self.names and game.names == self.names[::-1]
        left = Colour.BLACK if changed_columns else Colour.WHITE
        self.score = (game.score[1], game.score[0]) if changed_columns else game.score
        if game.names and not self._follows_from_the_game_before():
            self.notes.append(
                f"Game {game.number}: its score does not follow from the game before, but is trusted."
            )
        at_match_point = self.score.count(self.rules.match_length - 1) == 1
        crawford = self._crawford_to_come and at_match_point
        replay = _replay(game, self.rules, self.score, left, crawford=crawford)
        self.replays.append(replay)
        if replay.fault:
            self.faults.append(f"Game {game.number}, line {replay.fault.line}: {replay.fault.clause}.")
        else:
            self._keep(game, replay)
        self._score_before, self.score = self.score, _after(self.score, replay)
        self._winner = replay.result.winner if replay.result else None
        if at_match_point:
            self._crawford_to_come = False

    def _follows_from_the_game_before(self) -> bool:
        """Checks only who gained points, since the points that a game is said to have won cannot be trusted."""
        gains = [now - before for now, before in zip(self.score, self._score_before, strict=True)]
        if not self._winner:
            return min(gains) >= 0
        winners, losers = gains if self._winner is Colour.WHITE else reversed(gains)
        return winners > 0 and losers == 0

    def _keep(self, game: WrittenGame, replay: Replay) -> None:
        is_first = not self.turns and not self.faults
        if is_first and any(turn.position.crawford for turn in replay.turns):
            self.notes.append(
                f"The file starts at match point, so game {game.number} is taken as the Crawford game."
            )
        if game.gap_at:
            self.notes.append(f"Game {game.number}, line {game.gap_at}: a row seems to be missing before it.")
        self.turns += replay.turns
        self.notes += [f"Game {game.number}, line {line}: {note}." for line, note in replay.notes]


def _is_cubeless(written: WrittenMatch) -> bool:
    has_a_double = any(cell.word is Word.DOUBLES for game in written.games for cell in game.cells)
    return written.tags.get("cubelimit") == "1" and written.length != 1 and not has_a_double


def _rules(written: WrittenMatch, *, cubeless: bool) -> tuple[Position, list[str]]:
    """Returns the position that each game starts from, and notes on what was assumed."""
    tags, length, notes = written.tags, written.length or 0, []
    if not (checkers := _STARTS.get(tags.get("variation", "").lower() or "backgammon")):
        raise MatchError("That match is of a variant that I do not know. I review backgammon and Nackgammon.")
    start = replace(OPENING, roller=checkers, opponent=checkers)
    if written.has_another_match:
        notes.append("The file holds more than one match, and this is the first.")
    if cubeless:
        notes.append("It was played with no cube, so only the plays are judged, though as if there were one.")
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


def _replay(
    game: WrittenGame, rules: Position, score: tuple[int, int], left: Colour, *, crawford: bool
) -> Replay:
    is_over = max(score) >= (rules.match_length or LARGEST_SCORE)
    if is_over or not game.names:
        replay = Replay(game.number, rules, left)
        replay.fault = Fault(game.line, "the match is already over" if game.names else "it has no score line")
        return replay
    # A file that starts in mid-match cannot say that the Crawford game is past, but a double shows it.
    has_a_double = any(cell.word is Word.DOUBLES for cell in game.cells)
    crawford = crawford and bool(rules.match_length) and not has_a_double
    replay = Replay(game.number, replace(rules, score=score, crawford=crawford), left)
    replay.follow(_without_echo(_with_first_roll_placed(game.cells)))
    return replay


def _with_first_roll_placed(cells: list[Cell]) -> list[Cell]:
    """Puts a lone opening roll in the right-hand column, even in a file that has lost its indents."""
    if len(cells) > 1 and cells[0].word is Word.ROLL and not cells[1].word.ends_a_game:
        first, second, *_ = cells
        if first.line != second.line and not second.column:
            return [first._replace(column=1), *cells[1:]]
    return cells


def _without_echo(cells: list[Cell]) -> list[Cell]:
    """Undoes Snowie's way to write a resignation: a copy of the winner's last play, in the loser's column."""
    if len(cells) >= 3:
        *earlier, last_play, echo, result = cells
        is_echo = echo.word is Word.ROLL and echo.text == last_play.text
        if is_echo and result.word is Word.WINS and result.column == last_play.column != echo.column:
            return [*earlier, last_play, echo._replace(text=f"{echo.text[:3]} ???"), result]
    return cells


def _after(score: tuple[int, int], replay: Replay) -> tuple[int, int]:
    if not replay.result:
        return score
    winner, points = replay.result
    return (score[0] + points, score[1]) if winner is Colour.WHITE else (score[0], score[1] + points)
