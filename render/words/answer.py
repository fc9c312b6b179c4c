"""The answer to a position, split into what anyone may see and what would spoil it as a problem."""

from pippish.backgammon import Analysis, Owner, Position
from pippish.backgammon.cube import Question, question_of, why_no_double
from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.position import CHECKERS

from .blocks import GAP, Block, Code, Line, Spoiler
from .contact import dice_odds, race_lead
from .describe import introduction
from .formula import epc_line, formula_summary, pippish_line
from .solved import best_plays, cube_decision, cubeless_chances, play_figures

PLAYS_SHOWN = 4


def answer(analysis: Analysis, *, spoiler: bool = False, plays: int = PLAYS_SHOWN) -> list[Block]:
    """With `spoiler`, nothing outside the spoiler depends on the verdict."""
    facts, judged = _facts(analysis), verdict(analysis, plays=plays)
    if spoiler and judged:
        return [*facts, Spoiler(judged)]
    return [*facts, *judged]


def answer_with_play(analysis: Analysis, *, spoiler: bool = False) -> list[Block]:
    """What the play that the analysis was asked to include loses, and then the answer."""
    assert analysis.ranking
    assert analysis.included
    figures = f" {play_figures(analysis, analysis.ranking, analysis.included)}."
    if analysis.included == analysis.ranking.plays[0]:
        figures += " That is the best play."
    cost = Line(("Your play: ", Code(str(analysis.included.play)), figures))
    return [Spoiler([cost]) if spoiler else cost, GAP, *answer(analysis, spoiler=spoiler)]


def verdict(analysis: Analysis, *, plays: int = PLAYS_SHOWN) -> list[Block]:
    """The part of the answer that would spoil the position as a problem."""
    no_cube = question_of(analysis.position) is Question.NO_CUBE
    if analysis.ranking:
        return best_plays(analysis, analysis.ranking, most=plays)
    if not analysis.solution:
        return dice_odds(analysis.position, analysis.contact, plays=plays) if analysis.contact else []
    if no_cube and analysis.beyond_table:
        return cubeless_chances(analysis.position, analysis.solution)
    blocks = cube_decision(analysis, analysis.solution)
    if analysis.counts and no_cube:
        blocks.append(epc_line(analysis.counts))
    elif analysis.counts:
        blocks += formula_summary(analysis, analysis.counts)
    return blocks


def _facts(analysis: Analysis) -> list[Block]:
    position = analysis.position
    blocks = introduction(position)
    if position.finished:
        winner = position.names[position.off.index(CHECKERS)]
        return [*blocks, Line(f"The game is over: {winner} has won.")]
    if analysis.counts:
        blocks.append(pippish_line(analysis.counts))
    else:
        blocks.append(Line(f"Contact, so the race formulas do not apply. {race_lead(position)}"))
    if question_of(position) is Question.NO_CUBE:
        blocks += _no_cube_decision(position)
    if analysis.beyond_table and (analysis.solution or analysis.ranking):
        blocks.append(
            Line(
                f"The match table stops at {FURTHEST}-away, so these figures are for money, not for this score."
            )
        )
    return blocks


def _no_cube_decision(position: Position) -> list[Block]:
    blocks: list[Block] = [Line(f"No cube decision: {why_no_double(position)}.")]
    if position.offer and position.owner is Owner.CENTRE and not position.crawford:
        blocks.append(Line(f"This ID may be reversed. If {position.names[1]} doubled, swap sides."))
    return blocks
