"""The answer to a position: first the verdict, which would spoil it as a problem, then facts that anyone may see."""

from pippish.backgammon import Analysis, Owner, Position
from pippish.backgammon.cube import Question, question_of, why_no_double
from pippish.backgammon.game import Action
from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.pasted import PastedAnalysis
from pippish.backgammon.position import CHECKERS

from .blocks import CODE_SPACE, LONGEST_TITLE, Block, Bold, Code, Line, Note, Title
from .chances import source_of
from .contact import race_lead
from .cube import cost_of_action, cube_decision, cube_title
from .describe import corrections, question
from .figures import capitalised
from .formula import epc_line, formula_lines, pippish_in_brief
from .hidden import hidden_verdict
from .pasted import credit, leads, paste_agrees, pasted_figures, pasted_verdict
from .plays import best_plays, every_ranked_play


def answer(
    analysis: Analysis,
    *,
    spoiler: bool = False,
    before: Analysis | None = None,
    chosen: Action | None = None,
    pasted: PastedAnalysis | None = None,
) -> list[Block]:
    """Builds the answer. With `spoiler`, neither the spoiler's shape nor anything outside it depends on the verdict.

    `before` is the position as it was before a member's change. The cost of a `chosen` cube action is the headline.
    """
    is_same_roller = before is not None and before.position.colour is analysis.position.colour
    pasted = pasted if pasted and pasted_verdict(pasted, analysis) else None
    cost = cost_of_action(analysis, chosen) if chosen else None
    if spoiler and (judged := analysis.ranking or analysis.solution):
        was = _gist(before) if before and is_same_roller else None
        hidden = hidden_verdict(analysis, was, cost=cost, pasted=pasted)
        source = f"{source_of(judged)}, beside the paste's analysis" if pasted else source_of(judged)
        return [Line(question(analysis.position)), *hidden, *_facts(analysis, source)]
    blocks = verdict(analysis)
    if cost:
        blocks[:1] = [Title(cost), Line(Bold(_gist(analysis) or ""))]
    if pasted:
        blocks = _beside_the_paste(blocks, analysis, pasted)
    if before and blocks and (was_line := gist_line(before)):
        label = "Before: " if is_same_roller else f"Before, for {before.position.names[0]}: "
        blocks.append(Line((label, was_line.text)))
    return [*blocks, *_facts(analysis)]


def _beside_the_paste(ours: list[Block], analysis: Analysis, pasted: PastedAnalysis) -> list[Block]:
    theirs, figures = pasted_verdict(pasted, analysis) or "", pasted_figures(pasted, analysis)
    stance = "agrees" if paste_agrees(pasted, analysis) else "disagrees"
    if leads(pasted, analysis) and not analysis.named:
        own = Line((Bold(f"My estimate {stance}: "), Code(_gist(analysis) or "")))
        return [Title(theirs), *figures, Note(credit(pasted)), own, *ours[1:]]
    return [*ours, Line((Bold(f"{credit(pasted)} {stance}: "), Code(theirs))), *figures]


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
    blocks, counts = cube_decision(analysis, analysis.solution), analysis.counts
    if counts and question_of(analysis.position) is Question.NO_CUBE:
        blocks.append(epc_line(counts))
    elif counts:
        blocks += formula_lines(analysis, counts, analysis.solution)
    return blocks


def gist_line(analysis: Analysis) -> Line | None:
    """Returns the verdict, padded to one width whatever it says, and its source. Returns None with no verdict."""
    gist, judged = _gist(analysis), analysis.ranking or analysis.solution
    if not gist or not judged:
        return None
    source = f" {judged.basis}, for money" if analysis.beyond_table else f" {judged.basis}"
    return Line((Code(gist.ljust(LONGEST_TITLE, CODE_SPACE)), source))


def _gist(analysis: Analysis) -> str | None:
    if analysis.ranking:
        return str(analysis.ranking.plays[0].play)
    return cube_title(analysis, analysis.solution) if analysis.solution else None


def _facts(analysis: Analysis, source: str = "") -> list[Block]:
    position, blocks = analysis.position, corrections(analysis.position)
    if position.finished:
        return [Title(f"{position.names[position.off.index(CHECKERS)]} has won"), *blocks]
    if question_of(position) is Question.NO_CUBE:
        blocks += _no_cube_decision(position)
    if analysis.beyond_table and analysis.has_verdict:
        money = "so these figures are for money, not for this score"
        blocks.append(Line(f"The match table stops at {FURTHEST}-away, {money}."))
    if not analysis.has_verdict:
        blocks.append(Line(race_lead(position)))
    small_print = [
        capitalised(source),
        pippish_in_brief(analysis.counts) if analysis.counts and not position.dice else "",
    ]
    if any(small_print):
        blocks.append(Note(" · ".join(filter(None, small_print))))
    return blocks


def _no_cube_decision(position: Position) -> list[Block]:
    blocks: list[Block] = [Line(f"No cube decision: {why_no_double(position)}.")]
    if position.offer and position.owner is Owner.CENTRE and not position.crawford:
        blocks.append(Line(f"This ID may be reversed. If {position.names[1]} doubled, swap sides."))
    return blocks
