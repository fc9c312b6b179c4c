"""The answer to a position, split into what anyone may see and what would spoil it as a problem."""

from dataclasses import dataclass

from pippish.backgammon.analysis import Analysis, analyse, as_solved
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.plays import Play
from pippish.backgammon.position import CHECKERS, Owner, Position

from .contact import dice_lines, race_line
from .describe import heading
from .formula import epc_line, formula_lines, pippish_line
from .solved import cube_lines, no_cube_line, play_lines, ranked_play, wins_lines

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
        facts.append(f"Contact, so the race formulas do not apply. {race_line(position)}")
    if question_of(position) is Question.NO_CUBE:
        facts.append(no_cube_line(position))
        if position.offer and position.owner is Owner.CENTRE and not position.crawford:
            facts.append(f"This ID may be reversed. If {position.names[1]} doubled, swap sides.")
    if analysis.beyond_table and (analysis.solution or analysis.ranking):
        facts.append(
            f"The match table stops at {FURTHEST}-away, so these figures are for money, not for this score."
        )
    return Answer(facts, _verdict(analysis, plays))


def answer_to(position: Position) -> Answer:
    return answer(analyse(position))


def play_cost_lines(analysis: Analysis, play: Play) -> list[str]:
    """For an analysis that was asked to include this play."""
    assert analysis.ranking
    typed = next(each for each in analysis.ranking.plays if each.play == play)
    best = " That is the best play." * (typed is analysis.ranking.plays[0])
    return [
        f"Your play: {ranked_play(analysis.position, analysis.ranking, typed)}.{best}",
        "",
        answer(analysis).markdown(),
    ]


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
    if analysis.solution and analysis.beyond_table and question_of(analysis.position) is Question.NO_CUBE:
        return wins_lines(game, analysis.solution)
    lines = cube_lines(game, analysis.solution) if analysis.solution else dice_lines(game, plays=plays)
    if counts:
        lines += (
            [epc_line(counts)]
            if question_of(analysis.position) is Question.NO_CUBE
            else formula_lines(analysis, counts)
        )
    return lines
