"""The answer to a position: first the verdict, which would spoil it as a problem, then facts that anyone may see."""

from pippish.backgammon import Analysis, Owner, Position
from pippish.backgammon.cube import Question, question_of, why_no_double
from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.position import CHECKERS

from .blocks import CODE_SPACE, LONGEST_TITLE, Block, Code, Line, Note, Spoiler, Title
from .contact import race_lead
from .cube import cube_decision, cube_title
from .describe import corrections
from .formula import TOO_SHORT, epc_line, formula_line, pippish_line
from .plays import best_plays, cost_line, every_ranked_play


def answer(analysis: Analysis, *, spoiler: bool = False, before: Analysis | None = None) -> list[Block]:
    """Builds the answer. With `spoiler`, neither the spoiler's shape nor anything outside it depends on the verdict.

    `before` is the position as it was before a member's change.
    """
    judged = verdict(analysis)
    if analysis.ranking and analysis.included:
        judged.append(cost_line(analysis.ranking, analysis.included))
    if before and (was := gist_line(before)):
        roller = before.position.names[0]
        label = "Before: " if roller == analysis.position.names[0] else f"Before, for {roller}: "
        judged.append(Line((label, was.text)))
    if spoiler and judged:
        judged = [Spoiler(judged)]
    return [*judged, *_facts(analysis)]


def answer_in_depth(analysis: Analysis) -> list[Block]:
    if not analysis.ranking:
        return answer(analysis)
    return [*every_ranked_play(analysis, analysis.ranking), *_facts(analysis)]


def verdict(analysis: Analysis) -> list[Block]:
    """Returns the verdict, or nothing for a finished game or for contact that the engine has not seen."""
    if analysis.ranking:
        return best_plays(analysis, analysis.ranking)
    if not analysis.solution:
        return []
    blocks = cube_decision(analysis, analysis.solution)
    if analysis.counts and question_of(analysis.position) is Question.NO_CUBE:
        blocks.append(epc_line(analysis.counts))
    elif analysis.counts:
        blocks.append(formula_line(analysis, analysis.counts, analysis.solution))
    return blocks


def gist_line(analysis: Analysis) -> Line | None:
    """Returns the verdict, padded to one width whatever it says, and its source. Returns None with no verdict."""
    if analysis.ranking:
        gist, basis = str(analysis.ranking.plays[0].play), analysis.ranking.basis
    elif analysis.solution:
        gist, basis = cube_title(analysis, analysis.solution), analysis.solution.basis
    else:
        return None
    source = f" {basis}, for money" if analysis.beyond_table else f" {basis}"
    return Line((Code(gist.ljust(LONGEST_TITLE, CODE_SPACE)), source))


def _facts(analysis: Analysis) -> list[Block]:
    position, blocks = analysis.position, corrections(analysis.position)
    judged = analysis.solution or analysis.ranking
    if position.finished:
        return [Title(f"{position.names[position.off.index(CHECKERS)]} has won"), *blocks]
    if question_of(position) is Question.NO_CUBE:
        blocks += _no_cube_decision(position)
    if analysis.beyond_table and judged:
        money = "so these figures are for money, not for this score"
        blocks.append(Line(f"The match table stops at {FURTHEST}-away, {money}."))
    if not judged:
        blocks.append(Line(race_lead(position)))
    if analysis.counts:
        if analysis.counts.too_short and question_of(position) in (Question.DOUBLE, Question.TAKE):
            blocks.append(Note(TOO_SHORT.text))
        blocks.append(Note(pippish_line(analysis.counts).text))
    return blocks


def _no_cube_decision(position: Position) -> list[Block]:
    blocks: list[Block] = [Line(f"No cube decision: {why_no_double(position)}.")]
    if position.offer and position.owner is Owner.CENTRE and not position.crawford:
        blocks.append(Line(f"This ID may be reversed. If {position.names[1]} doubled, swap sides."))
    return blocks
