"""Follows one written game from cell to cell, with each play checked against the move generator."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..cube import after_take
from ..dice import ROLLS, moves_in
from ..plays import Play, legal_plays
from ..position import Colour, Dice, Offer, Owner, Position, PositionError, Side, signed_sides
from ..typed.notation import read_any_moves, read_play
from .match import Action, Turn
from .text_lines import Cell, Word
from .text_result import Result, written_result

_MOST_ILLEGAL_PLAYS = 5  # In a game. More can only mean that the board has gone astray.
_PLAY_NOT_GIVEN = re.compile(r"\?*|illegal play", re.IGNORECASE)
_DUMPED_BOARD = re.compile(r"illegal play.*;((?:-?\d{1,2};){26})\d;\d; *\)", re.IGNORECASE)
_DIE_WITH_NOTHING_TO_MOVE = re.compile(r"(?<!\S)0/0(?!\S)")


class Fault(NamedTuple):
    line: int
    clause: str
    is_in_a_play: bool = False


class Replay:
    """One game, replayed as far as it can be."""

    def __init__(self, number: int, start: Position, left: Colour) -> None:
        """`left` is the player in the left column."""
        self.turns: list[Turn] = []
        self.notes: list[tuple[int, str]] = []  # Each note comes with its line number.
        self.result: Result | None = None
        self.fault: Fault | None = None  # If it is set, none of the turns can be trusted.
        self.is_tidy = True  # Every cell was followed, and every play was legal.
        self._number, self._position, self._left = number, start, left
        self._rolls = 0
        self._last_action: Cell | None = None
        self._stopped = False  # Once it is set, only the result may follow.
        self._beavered = False  # A file may or may not write the take of a beaver.

    def follow(self, cells: list[Cell]) -> None:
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
        self.result = self.result or written_result(cells, self._position, self._left)

    def _give_up(self, cell: Cell, error: PositionError, later: list[Cell]) -> None:
        """A bad ending costs only its own cells. A fault in mid-game may have its cause in any earlier play."""
        clause = f"{str(error)[0].lower()}{str(error)[1:].rstrip('.')}"
        both_play_on = len({each.column for each in later if "/" in each.text}) == 2
        self.is_tidy = False
        if both_play_on or not self.turns or self._illegal_plays > _MOST_ILLEGAL_PLAYS:
            self.fault = Fault(cell.line, clause, is_in_a_play="/" in cell.text)
        else:
            self.notes.append((cell.line, f"{clause}, so the game is graded only up to there"))

    def _read_a_silent_pass(self, cells: list[Cell]) -> None:
        """A double with no answer was passed if the doubler then wins, unless the whole match was forfeited."""
        position = self._position
        if self.result or not position.offer:
            return
        result = written_result(cells, position, self._left)
        if not result or result.winner is not position.colour:
            return
        if not position.away or not 2 * position.cube < position.away[0] <= result.points:
            self._pass()

    def _pass(self) -> None:
        self._record(Action.PASS)
        self._stopped, self.result = True, Result(self._position.colour, self._position.cube)

    @property
    def _illegal_plays(self) -> int:
        return sum(turn.action is Action.ILLEGAL_PLAY for turn in self.turns)

    def _follow_cell(self, cell: Cell) -> None:
        """Raises PositionError, with a clause as its message, for a cell that cannot be followed."""
        player = self._left.other if cell.column else self._left
        if cell.word.ends_a_game or cell.text.startswith("00:"):
            self._stopped = True
        elif self._stopped:
            self._require_nothing_more(cell)
        elif cell.word is Word.UNKNOWN:
            raise PositionError("it is not a row of plays")
        elif cell.word is Word.SET_POSITION:
            self._set_position(cell.text)
        elif cell.word is Word.ROLL:
            self._roll(cell, player)
        else:
            self._cube(cell, player)

    def _require_nothing_more(self, cell: Cell) -> None:
        """Rejects play after the game has stopped. It allows remarks, and the bare roll that some programs add."""
        if cell.word not in (Word.ROLL, Word.UNKNOWN) or "/" in cell.text:
            raise PositionError("play goes on after the game has ended, or after a play that is not given")

    def _record(self, action: Action, play: Play | None = None) -> None:
        self.turns.append(Turn(self._number, self._rolls + 1, self._position, action, play))

    def _give_turn_to(self, player: Colour) -> None:
        if self._position.offer:
            raise PositionError("a double has not been answered")
        if self._position.colour is not player:
            # Transcribers leave out the rolls of a player who is shut out.
            if self.turns and any(play.moves for roll in ROLLS for play in legal_plays(self._position, roll)):
                raise PositionError("a player moves twice in a row")
            self._position = self._position.turned()

    def _roll(self, cell: Cell, player: Colour) -> None:
        dice: Dice = int(cell.text[0]), int(cell.text[1])
        if not self._beavered:  # After a beaver the columns are out of step in some files.
            self._give_turn_to(player)
        self._beavered = False
        if not set(dice) <= set(range(1, 7)):
            raise PositionError("a die is not from 1 to 6")
        self._position = replace(self._position, dice=dice)
        action, play = self._play(_DIE_WITH_NOTHING_TO_MOVE.sub("", cell.text[3:]).strip(), dice)
        if action is Action.ILLEGAL_PLAY and cell is self._last_action and _is_half_made(play, dice):
            action, play = Action.NOT_PLAYED, None  # They resigned in the middle of it.
        is_dumped = action is Action.ILLEGAL_PLAY and play and not play.moves  # Only its board is known.
        self._record(action, None if is_dumped else play)
        self._rolls += 1
        if action is Action.ILLEGAL_PLAY:
            self.notes.append((cell.line, "an illegal play, followed as written and not graded"))
            self.is_tidy = False
            if self._illegal_plays > _MOST_ILLEGAL_PLAYS:
                raise PositionError("too many plays are illegal")
        self._position = play.applied_to(self._position) if play else replace(self._position, dice=None)
        self._stopped = not play or self._position.finished
        if self._position.finished:
            points = self._position.points_lost * self._position.cube
            self.result = Result(self._position.colour.other, points)

    def _play(self, text: str, dice: Dice) -> tuple[Action, Play | None]:
        position = self._position
        if dump := _DUMPED_BOARD.search(text):
            return Action.ILLEGAL_PLAY, _play_from_dump(
                position, [int(each) for each in dump[1].split(";")[:-1]]
            )
        if _PLAY_NOT_GIVEN.fullmatch(text):
            first, *others = legal_plays(position, dice)
            if not others and not (text and first.moves):
                return Action.PLAY, first
            return Action.NOT_PLAYED, None
        try:
            return Action.PLAY, read_play(text, position, dice)
        except PositionError:
            return Action.ILLEGAL_PLAY, read_any_moves(text, position)

    def _cube(self, cell: Cell, player: Colour) -> None:
        position = self._position
        if self._beavered:
            self._answer_beaver(cell.word)
        elif position.offer and cell.word is Word.DROPS:
            self._pass()
        elif position.offer and cell.word is Word.TAKES:
            self._record(Action.TAKE)
            self._position = after_take(position)
        elif position.offer and cell.word is Word.BEAVERS and not position.away:
            double = self.turns[-1]  # A beaver shows that the doubler faced that risk, whatever the tags say.
            self.turns[-1] = replace(double, position=replace(double.position, beavers=True))
            self._position = replace(position, beavers=True)
            self._record(Action.BEAVER)
            self._position = after_take(replace(position, offer=Offer.BEAVER))
            self._beavered = True
        elif cell.word is Word.DOUBLES:
            self._double(cell, player)
        else:
            raise PositionError("a cube action is out of place")

    def _double(self, cell: Cell, player: Colour) -> None:
        self._give_turn_to(player)
        if self._position.owner is Owner.OPPONENT:
            raise PositionError("a player doubles who does not hold the cube")
        written = re.search(r"\d{1,5}", cell.text)
        if written and int(written[0]) != 2 * self._position.cube:
            self.notes.append(
                (cell.line, f"a double to {written[0]}, read as one to {2 * self._position.cube}")
            )
        self._record(Action.DOUBLE)
        self._position = replace(self._position, offer=Offer.DOUBLE)

    def _answer_beaver(self, word: Word) -> None:
        position = self._position
        if word in (Word.RACCOONS, Word.BEAVERS):  # gnubg writes a raccoon as a second beaver.
            self._record(Action.RACCOON)
            self._position = replace(position, cube=2 * position.cube)
        elif word is Word.DROPS:
            self._stopped, self.result = True, Result(position.colour.other, position.cube // 2)
        elif word is not Word.TAKES:
            raise PositionError("a cube action is out of place")

    def _set_position(self, text: str) -> None:
        """Reads a `Set Pos` line. Capitals are the left player's and, as gnubg reads it, so is a negative cube."""
        board, _, cube = text.partition("/")
        if not re.fullmatch(r"(?:-?\d)?", cube):
            raise PositionError("its cube cannot be read")
        power, owner = int(cube or 0), 0
        if power:
            owner = 1 if power < 0 else -1
        given = Position.from_xgid(f"{board}:{abs(power)}:{owner}:1:00:0:0:0:0:10")
        if self._position.colour is not self._left:
            given = given.turned()
        self._position = replace(
            self._position, roller=given.roller, opponent=given.opponent, cube=given.cube, owner=given.owner
        )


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
