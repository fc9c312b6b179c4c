"""The answer to a position: the verdict, which would spoil it as a problem, and then what anyone may see."""

from pippish.backgammon import Analysis, Owner, Position
from pippish.backgammon.cube import Question, question_of, why_no_double
from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.position import CHECKERS

from .blocks import CODE_SPACE, LONGEST_TITLE, Block, Code, Line, Note, Spoiler, Title
from .chances import source_of, wins
from .contact import race_lead
from .cube import cube_decision, cube_title
from .describe import corrections
from .formula import TOO_SHORT, epc_line, formula_line, pippish_line
from .plays import best_plays, cost_line, every_ranked_play


def answer(analysis: Analysis, *, spoiler: bool = False) -> list[Block]:
    """With `spoiler`, nothing outside the spoiler depends on the verdict, and nor does its shape."""
    judged = verdict(analysis)
    if analysis.ranking and analysis.included:
        judged.append(cost_line(analysis.ranking, analysis.included))
    if spoiler and judged:
        judged = [Spoiler(judged)]
    return [*judged, *_facts(analysis)]


def answer_in_depth(analysis: Analysis) -> list[Block]:
    if not analysis.ranking:
        return answer(analysis)
    return [*every_ranked_play(analysis, analysis.ranking), *_facts(analysis)]


def verdict(analysis: Analysis) -> list[Block]:
    """Empty for a finished game, and for contact that the engine has not seen."""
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


def gist(analysis: Analysis) -> str | None:
    """The verdict in a few words, if there is one."""
    if analysis.ranking:
        return str(analysis.ranking.plays[0].play)
    if not analysis.solution:
        return None
    if question_of(analysis.position) is Question.NO_CUBE:
        return wins(analysis.position, analysis.solution.chances)
    return cube_title(analysis.solved_as, analysis.solution)


def gist_line(analysis: Analysis) -> Line | None:
    """The same with its source, in one width whatever it says."""
    judged, words = analysis.ranking or analysis.solution, gist(analysis)
    if not judged or not words:
        return None
    source = f"{source_of(judged)}, for money" if analysis.beyond_table else source_of(judged)
    return Line((Code(words.ljust(LONGEST_TITLE, CODE_SPACE)), f" {source}"))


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
