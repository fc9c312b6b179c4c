"""Reads the text format that every online site exports. docs/matches.md lists its dialects."""

from dataclasses import replace

from ..matches.match import Heading, Match, MatchError, Turn, player_names
from ..position import LARGEST_SCORE, Colour, Position, PositionError, side
from ..self_play import OPENING
from .match_lines import Cell, Word, WrittenGame, WrittenMatch, split_match
from .match_replay import Replay

_NACKGAMMON = side([24] * 2 + [23] * 2 + [13] * 4 + [8] * 3 + [6] * 4)
_STARTS = {"backgammon": OPENING, "standard": OPENING, "nackgammon": Position(_NACKGAMMON, _NACKGAMMON)}
_GALAXY_MONEY_LIMITS = (4, 8, 16)
_MOST_GAMES_LOST = 20  # Trying each costs time, and a file so broken is no use.


class _UnfollowableError(Exception):
    """Its message names the game and the line."""


def read_match_text(text: str) -> Match | None:
    """None if it is no match. A game that cannot be followed is left out, and named in the notes.

    Raises MatchError past the limits, or if there is nothing else to review.
    """
    written = split_match(text)
    if written.length is None or not written.games:
        return None
    rules, notes = _rules(written)
    names = next((game.names for game in written.games if game.names), ("", ""))
    turns: list[Turn] = []
    score, faults = (0, 0), list[str]()
    crawford_to_come = written.tags.get("crawford", "").lower() != "off"
    for game in written.games:
        left = Colour.BLACK if game.names == names[::-1] != names else Colour.WHITE
        score = game.score if left is Colour.WHITE else (game.score[1], game.score[0])
        at_match_point = (score[0] == rules.match_length - 1) != (score[1] == rules.match_length - 1)
        try:
            replay = _replay(game, rules, score, left, crawford=crawford_to_come and at_match_point)
        except _UnfollowableError as fault:
            faults.append(str(fault))
        else:
            turns += replay.turns
            notes += [f"Game {game.number}, line {line}: {note}." for line, note in replay.notes]
            score = _after(score, replay)
        crawford_to_come = crawford_to_come and not at_match_point
        if len(faults) > _MOST_GAMES_LOST:
            notes.insert(0, f"All after game {game.number} is left out too.")
            break
    if faults and not turns:
        raise MatchError(f"I can't follow that match. {faults[0]}")
    notes = [*(f"{fault} That game is left out." for fault in faults), *notes]
    heading = Heading(player_names(*names), rules.match_length, len(written.games), score, tuple(notes))
    return Match(heading, tuple(turns))


def _rules(written: WrittenMatch) -> tuple[Position, list[str]]:
    """The position that each game starts from, and what has been assumed."""
    tags, length, notes = written.tags, written.length or 0, []
    if not (start := _STARTS.get(tags.get("variation", "").lower() or "backgammon")):
        raise MatchError("That match is of a variant that I do not know. I review backgammon and Nackgammon.")
    if written.has_another_match:
        notes.append("The file holds more than one match, and this is the first.")
    is_lone_galaxy_game = "galaxy" in tags.get("site", "").lower() and len(written.games) == 1
    if is_lone_galaxy_game and length in _GALAXY_MONEY_LIMITS and written.games[0].score == (0, 0):
        notes.append(
            f"One Galaxy game to {length} points seems to be for money with that limit, and is read so."
        )
        start, length = replace(start, cube_limit=length), 0
    if length:
        return replace(start, match_length=length), notes
    jacoby, beavers = (tags.get(name, "").lower() == "on" for name in ("jacoby", "beaver"))
    return replace(start, jacoby=jacoby, beavers=beavers), notes


def _replay(
    game: WrittenGame, rules: Position, score: tuple[int, int], left: Colour, *, crawford: bool
) -> Replay:
    line = game.line
    try:
        if not game.names:
            raise PositionError("it has no score line")
        if max(score) >= (rules.match_length or LARGEST_SCORE):
            raise PositionError("the match is already over")
        # A file that takes up a match half way cannot say that the Crawford game is past, but a double does.
        crawford = (
            crawford
            and bool(rules.match_length)
            and all(cell.word is not Word.DOUBLES for cell in game.cells)
        )
        replay = Replay(game.number, replace(rules, score=score, crawford=crawford), left)
        for cell in _without_echo(_with_first_roll_placed(game.cells)):
            line = cell.line
            replay.follow(cell)
    except PositionError as fault:
        clause = str(fault).rstrip(".")
        raise _UnfollowableError(
            f"Game {game.number}, line {line}: {clause[0].lower()}{clause[1:]}."
        ) from None
    return replay


def _with_first_roll_placed(cells: list[Cell]) -> list[Cell]:
    """A lone opening roll is the right player's, even in a file that has lost its indents."""
    if (
        len(cells) > 1
        and cells[0].word is Word.ROLL
        and cells[1].word not in (Word.WINS, Word.LOSES, Word.RESIGNS)
    ):
        first, second, *_ = cells
        if first.line != second.line and not second.column:
            return [first._replace(column=1), *cells[1:]]
    return cells


def _without_echo(cells: list[Cell]) -> list[Cell]:
    """Snowie writes a resignation as a copy of the winner's last play, in the loser's column."""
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
