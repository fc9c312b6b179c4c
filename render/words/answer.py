"""The answer to a position, split into what anyone may see and what would spoil it as a problem."""

from dataclasses import dataclass

from pippish.backgammon.analysis import Analysis, as_solved
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.position import CHECKERS, Position
from pippish.backgammon.solver.match_table import FURTHEST

from .describe import heading
from .formula import epc_line, formula_lines, pippish_line
from .solved import cube_lines, no_cube_line, play_lines

PLAYS_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Answer:
    facts: list[str]
    verdict: list[str]

    def markdown(self, *, spoiler: bool = False) -> str:
        verdict = "\n".join(self.verdict)
        return "\n".join([*self.facts, f"||{verdict}||" if spoiler and verdict else verdict]).rstrip()


def answer(analysis: Analysis, *, plays: int = PLAYS_SHOWN) -> Answer:
    position = analysis.position
    facts = opening_lines(position)
    if position.finished:
        return Answer(
            [*facts, f"The game is over: {position.names[position.off.index(CHECKERS)]} has won."], []
        )
    if analysis.counts:
        facts.append(pippish_line(position, analysis.counts))
    else:
        facts.append("There is still contact, so the race formulas do not apply.")
    if question_of(position) is Question.NO_CUBE:
        facts.append(no_cube_line(position))
    if analysis.beyond_table and analysis.solution:
        facts.append(
            f"The match table stops at {FURTHEST}-away, so these figures are for money, not for this score."
        )
    return Answer(facts, _verdict(analysis, plays))


def opening_lines(position: Position, *, show_pips: bool = True) -> list[str]:
    roller, opponent = position.names
    corrected = (
        f"The ID gives {opponent} the turn, but {roller} owns the cube, so {roller} is read as the doubler."
    )
    return [heading(position, show_pips=show_pips), *[corrected] * position.named_taker]


def _verdict(analysis: Analysis, plays: int) -> list[str]:
    game, counts = as_solved(analysis.position), analysis.counts
    if analysis.ranking:
        return play_lines(game, analysis.ranking, most=plays)
    lines = cube_lines(game, analysis.solution) if analysis.solution else []
    if counts:
        lines += (
            [epc_line(counts)]
            if question_of(analysis.position) is Question.NO_CUBE
            else formula_lines(analysis, counts)
        )
    return lines
