"""Finds which way a player errs with the cube, and in what phase of the game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from ..cube import CubeAction
from ..position import HOME, Position, in_play, rearmost
from .puzzle import Choice, Puzzle

_THREE_ROLLS_OF_CHECKERS, _THREE_ROLLS_OF_PIPS = 6, 20


class Phase(Enum):
    LONG_RACE = auto()
    BEAR_OFF = auto()
    LAST_ROLLS = auto()
    RACE_AT_A_SCORE = auto()
    CONTACT = auto()


class Slip(Enum):
    DOUBLED_EARLY = auto()
    DOUBLED_LATE = auto()
    TOOK_A_PASS = auto()
    PASSED_A_TAKE = auto()


def leanings(misses: Iterable[tuple[Puzzle, Choice]]) -> dict[Phase, Counter[Slip]]:
    """Counts the slips in some wrong answers, by phase. It lists only the phases with a slip, in Phase's order."""
    slips: defaultdict[Phase, Counter[Slip]] = defaultdict(Counter)
    for puzzle, chosen in misses:
        slips[phase_of(puzzle.position)].update(slips_in(puzzle, chosen))
    return {phase: slips[phase] for phase in Phase if slips[phase]}


def phase_of(position: Position) -> Phase:
    if position.contact:
        return Phase.CONTACT
    if position.away:
        return Phase.RACE_AT_A_SCORE
    if max(map(rearmost, position.sides)) > HOME:
        return Phase.LONG_RACE
    if in_play(position.roller) <= _THREE_ROLLS_OF_CHECKERS and position.pips[0] <= _THREE_ROLLS_OF_PIPS:
        return Phase.LAST_ROLLS
    return Phase.BEAR_OFF


def slips_in(puzzle: Puzzle, choice: Choice) -> list[Slip]:
    """Lists the ways in which a choice errs with the cube. A play or a count has none."""
    chosen, best = choice.value, puzzle.best.value
    if not isinstance(chosen, CubeAction) or not isinstance(best, CubeAction):
        return []
    slips = []
    if chosen.doubles != best.doubles:
        slips.append(Slip.DOUBLED_EARLY if chosen.doubles else Slip.DOUBLED_LATE)
    if chosen.takes != best.takes:
        slips.append(Slip.TOOK_A_PASS if chosen.takes else Slip.PASSED_A_TAKE)
    return slips
