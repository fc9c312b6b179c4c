"""Follows one written game from cell to cell, with each action checked against the rules."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..dice import ROLLS, moves_in
from ..game import Action, Game
from ..plays import Play, legal_plays
from ..position import Colour, Dice, Position, PositionError, Side, signed_sides
from ..typed.notation import read_any_moves, read_play
from . import lenient
from .mat_lines import TextCell, Word
from .mat_result import written_result

_MOST_ILLEGAL_PLAYS = 5  # In a game. More can only mean that the board has gone astray.
_PLAY_NOT_GIVEN = re.compile(r"\?*|illegal play", re.IGNORECASE)
_DUMPED_BOARD = re.compile(r"illegal play.*;((?:-?\d{1,2};){26})\d;\d; *\)", re.IGNORECASE)
_DIE_WITH_NOTHING_TO_MOVE = re.compile(r"(?<!\S)0/0(?!\S)")


class Fault(NamedTuple):
    line: int
    clause: str
    is_in_a_play: bool = False


class GameReader:
    """Reads one game, as far as it can be followed."""

    def __init__(self, game: Game, left: Colour) -> None:
        """`left` is the player in the left column."""
        self.game = game
        self.notes: list[tuple[int, str]] = []  # Each note comes with its line number.
        self.fault: Fault | None = None  # If it is set, none of the turns can be trusted.
        self.is_tidy = True  # Every cell was followed, and every play was legal.
        self._left = left
        self._last_action: TextCell | None = None
        self._stopped = False  # Once it is set, only the result may follow.

    def follow(self, cells: list[TextCell]) -> None:
        actions = [cell for cell in cells if not cell.word.ends_a_game]
        self._last_action = actions[-1] if actions else None
        for place, cell in enumerate(cells):
            try:
                self._follow_cell(cell)
            except PositionError as error:
                self._give_up(cell, error, cells[place + 1 :])
                break
        else:
            self._read_a_silent_pass(cells)
        if not self.game.result and (result := written_result(cells, self.game.position, self._left)):
            self.game = self.game.awarded(result)

    def _give_up(self, cell: TextCell, error: PositionError, later: list[TextCell]) -> None:
        """A bad ending costs only its own cells. A fault in mid-game may have its cause in any earlier play."""
        clause = f"{str(error)[0].lower()}{str(error)[1:].rstrip('.')}"
        both_play_on = len({each.column for each in later if "/" in each.text}) == 2
        self.is_tidy = False
        if both_play_on or not self.game.turns or self._illegal_plays > _MOST_ILLEGAL_PLAYS:
            self.fault = Fault(cell.line, clause, is_in_a_play="/" in cell.text)
        else:
            self.notes.append((cell.line, f"{clause}, so the game is graded only up to there"))

    def _read_a_silent_pass(self, cells: list[TextCell]) -> None:
        """A double with no answer was passed if the doubler then wins, unless the whole match was forfeited."""
        position = self.game.position
        if Action.TAKE not in self.game.legal_actions:
            return
        result = written_result(cells, position, self._left)
        if not result or result.winner is not position.colour:
            return
        if not position.away or not 2 * position.cube < position.away[0] <= result.points:
            self.game = self.game.passed()

    @property
    def _illegal_plays(self) -> int:
        return sum(turn.action is Action.ILLEGAL_PLAY for turn in self.game.turns)

    def _follow_cell(self, cell: TextCell) -> None:
        """Raises PositionError, with a clause as its message, for a cell that cannot be followed."""
        player = self._left.other if cell.column else self._left
        if cell.word.ends_a_game or cell.text.startswith("00:"):
            self._stopped = True
        elif self._stopped or self.game.result:
            self._require_nothing_more(cell)
        elif cell.word is Word.UNKNOWN:
            raise PositionError("it is not a row of plays")
        elif cell.word is Word.SET_POSITION:
            self._set_position(cell.text)
        elif cell.word is Word.ROLL:
            self._roll(cell, player)
        else:
            self.game = self._after_cube_action(cell, player)

    def _require_nothing_more(self, cell: TextCell) -> None:
        """Rejects play after the game has stopped. It allows remarks, and the bare roll that some programs add."""
        if cell.word not in (Word.ROLL, Word.UNKNOWN) or "/" in cell.text:
            raise PositionError("play goes on after the game has ended, or after a play that is not given")

    def _with_turn_for(self, player: Colour) -> Game:
        game, position = self.game, self.game.position
        if position.offer:
            raise PositionError("a double has not been answered")
        if (
            position.colour is player or game.is_beavered
        ):  # After a beaver, some files' columns are out of step.
            return game
        # Transcribers leave out the rolls of a player who is shut out.
        if game.turns and any(play.moves for roll in ROLLS for play in legal_plays(position, roll)):
            raise PositionError("a player moves twice in a row")
        return game.continued_from(position.turned())

    def _roll(self, cell: TextCell, player: Colour) -> None:
        dice: Dice = int(cell.text[0]), int(cell.text[1])
        game = self._with_turn_for(player)
        if not set(dice) <= set(range(1, 7)):
            raise PositionError("a die is not from 1 to 6")
        game = game.rolled(dice)
        action, play = _read_play(
            _DIE_WITH_NOTHING_TO_MOVE.sub("", cell.text[3:]).strip(), game.position, dice
        )
        is_resigned_midway = (
            action is Action.ILLEGAL_PLAY and cell is self._last_action and _is_half_made(play, dice)
        )
        if not play or is_resigned_midway:
            self.game, self._stopped = lenient.left_unplayed(game), True
        elif action is Action.PLAY:
            self.game = game.played(play)
        else:
            self.game, self.is_tidy = lenient.played_illegally(game, play), False
            self.notes.append((cell.line, "an illegal play, followed as written and not graded"))
            if self._illegal_plays > _MOST_ILLEGAL_PLAYS:
                raise PositionError("too many plays are illegal")

    def _after_cube_action(self, cell: TextCell, player: Colour) -> Game:
        game, word = self.game, cell.word
        if word is Word.DROPS and Action.PASS in game.legal_actions:
            return game.passed()
        if word is Word.TAKES and Action.PASS in game.legal_actions:
            return (
                game if game.is_beavered else game.taken()
            )  # A file may or may not write the take of a beaver.
        if (
            word in (Word.RACCOONS, Word.BEAVERS) and game.is_beavered
        ):  # gnubg writes a raccoon as a second beaver.
            return lenient.raccooned(game)
        if word is Word.BEAVERS and game.position.offer:
            return lenient.beavered(game)
        if word is not Word.DOUBLES or game.is_beavered:
            raise PositionError("a cube action is out of place")
        game = lenient.doubled(self._with_turn_for(player))
        written, value = re.search(r"\d{1,5}", cell.text), 2 * game.position.cube
        if written and int(written[0]) != value:
            self.notes.append((cell.line, f"a double to {written[0]}, read as one to {value}"))
        return game

    def _set_position(self, text: str) -> None:
        """Reads a `Set Pos` line. Capitals are the left player's and, as gnubg reads it, so is a negative cube."""
        board, _, cube = text.partition("/")
        if not re.fullmatch(r"(?:-?\d)?", cube):
            raise PositionError("its cube cannot be read")
        power, owner, position = int(cube or 0), 0, self.game.position
        if power:
            owner = 1 if power < 0 else -1
        given = Position.from_xgid(f"{board}:{abs(power)}:{owner}:1:00:0:0:0:0:10")
        if position.colour is not self._left:
            given = given.turned()
        self.game = self.game.continued_from(
            replace(
                position, roller=given.roller, opponent=given.opponent, cube=given.cube, owner=given.owner
            )
        )


def _read_play(text: str, position: Position, dice: Dice) -> tuple[Action, Play | None]:
    if dump := _DUMPED_BOARD.search(text):
        return Action.ILLEGAL_PLAY, _play_from_dump(position, [int(each) for each in dump[1].split(";")[:-1]])
    if _PLAY_NOT_GIVEN.fullmatch(text):
        first, *others = legal_plays(position, dice)
        if not others and not (text and first.moves):
            return Action.PLAY, first
        return Action.NOT_PLAYED, None
    try:
        return Action.PLAY, read_play(text, position, dice)
    except PositionError:
        return Action.ILLEGAL_PLAY, read_any_moves(text, position)


def _is_half_made(play: Play | None, dice: Dice) -> bool:
    if not play or not play.moves or not any(play.roller[1:]):
        return False
    return sum(move.die for move in play.moves) < sum(moves_in(dice))


def _play_from_dump(position: Position, board: list[int]) -> Play:
    """Reads the board after a play from whichever side leaves the opponent's checkers least changed."""

    def opponent_moved(sides: tuple[Side, Side]) -> int:
        return sum(abs(after - before) for after, before in zip(sides[1], position.opponent, strict=True))

    ours, theirs = signed_sides(board)
    return Play((), *min((ours, theirs), (theirs, ours), key=opponent_moved))
