"""A reviewed match as steps to go through, and the ways to find one."""

from enum import StrEnum
from typing import NamedTuple

from ..game import Action, Turn
from .grades import Grade
from .review import BLUNDER, ERROR, Review
from .transcript import Transcript

EITHER_PLAYER = 2


class Step(NamedTuple):
    turn: Turn
    grade: Grade | None  # An illegal play has none, nor has contact that no engine judged.
    luck: float | None

    @property
    def error(self) -> Grade | None:
        return self.grade if self.grade and self.grade.loss >= ERROR else None


class ErrorFilter(StrEnum):
    ERROR = "error"
    CUBE_ERROR = "cube-error"
    BLUNDER = "blunder"

    def is_in(self, step: Step, player: int) -> bool:
        if not step.error or player not in (step.turn.player, EITHER_PLAYER):
            return False
        if self is ErrorFilter.CUBE_ERROR:
            return not step.turn.play
        return self is ErrorFilter.ERROR or step.error.loss >= BLUNDER


def steps_of(match: Transcript, review: Review) -> list[Step]:
    """Lists every roll and cube action. Not doubling is a step of its own only where it was an error."""
    grades = {
        (each.turn.game, each.turn.move, each.turn.action): each for each in (*review.sound, *review.errors)
    }
    luck = {(roll.game, roll.move): roll.luck for roll in review.rolls}
    steps = []
    for turn in match.turns:
        held = grades.get((turn.game, turn.move, Action.NO_DOUBLE)) if turn.position.dice else None
        if held and held.loss >= ERROR:
            steps.append(Step(held.turn, held, None))
        rolled = luck.get((turn.game, turn.move)) if turn.position.dice else None
        steps.append(Step(turn, grades.get((turn.game, turn.move, turn.action)), rolled))
    return steps


def nearest_step(steps: list[Step], game: int, move: int) -> int | None:
    """Finds a move, or the game's last if it has fewer. Returns None if there is no such game."""
    in_the_game = [number for number, step in enumerate(steps) if step.turn.game == game]
    return next(
        (number for number in in_the_game if steps[number].turn.move >= move), max(in_the_game, default=None)
    )
