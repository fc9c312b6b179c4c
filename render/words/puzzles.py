"""A puzzle's question, and its solution."""

from typing import NamedTuple

from pippish.backgammon import Analysis, Counts
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.position import BAR, OFF
from pippish.backgammon.puzzles import Choice, Kind, Puzzle

from .answer import verdict
from .blocks import Block, Bold, Code, Headline, Line, Table, Text
from .cube import cube_decision
from .describe import heading
from .formula import pippish_line
from .working import estimate_sum, steps, working

KIND_NAMES = {
    Kind.CUBE: "Cube action, mixed",
    Kind.BENJAMIN: "Cube action by Benjamin",
    Kind.EPC: "Cube action by EPC",
    Kind.KOCA: "Cube action by Koca",
    Kind.MATCH: "Cube action at a match score",
    Kind.KEITH: "Cube action by Keith",
    Kind.ISIGHT: "Cube action by Isight",
    Kind.THORP: "Cube action by Thorp",
    Kind.TRICE: "Cube action by the rule of 62",
    Kind.PERCENT: "Cube action by 8-9-12",
    Kind.PIPPISH: "Pippish or not",
    Kind.ESTIMATE: "Estimate the EPC",
    Kind.PIPS: "Count the pips",
}
_COUNTING_QUESTIONS = {
    Kind.PIPPISH: "Is {roller} pippish?",
    Kind.ESTIMATE: "Which is nearest to {roller}'s EPC?",
    Kind.PIPS: "How many pips has {roller}?",
}
_QUESTIONS = {Question.PLAY: "Which play?", Question.TAKE: "Take or pass?", Question.DOUBLE: "Cube action?"}
_PIPPISH_RULE = (
    "At most 1 checker on the 1 point, 2 on the 1 and 2 points, and 3 on the 1, 2 and 3 points. "
    "Some profiles also need enough checkers: see "
)


class Explanation(NamedTuple):
    solution: list[Block]
    working: list[Block]


def question(puzzle: Puzzle, *, show_pips: bool) -> list[Block]:
    position = puzzle.position
    if puzzle.kind.is_counting:
        return [Headline(_COUNTING_QUESTIONS[puzzle.kind].format(roller=position.names[0]))]
    return [heading(position, show_pips=show_pips), Line(_QUESTIONS[question_of(position)])]


def explanation(puzzle: Puzzle, analysis: Analysis) -> Explanation:
    counts, method = analysis.counts, puzzle.kind.method
    if not counts:
        return Explanation(verdict(analysis), [])
    if puzzle.kind.is_counting:
        return _count_explained(puzzle.kind, counts)
    if analysis.solution and method and method is not counts.verdict.name:
        return Explanation(cube_decision(analysis, analysis.solution), steps(counts.verdict_by(method)))
    return Explanation(verdict(analysis), working(counts))


def _count_explained(kind: Kind, counts: Counts) -> Explanation:
    roller, count = counts.position.names[0], counts.sides[0]
    if kind is Kind.PIPPISH:
        return Explanation([pippish_line(counts)], [Line((_PIPPISH_RULE, Code("/learn"), "."))])
    if kind is Kind.ESTIMATE:
        exact = f"{roller}'s EPC is {count.epc:.1f} (exact): {count.pips} pips + {count.wastage:.1f} wastage."
        return Explanation([Line(exact)], [Line(estimate_sum(count.estimate))])
    terms = (f"{count.checkers[point]} × {point}" for point in range(BAR, OFF, -1) if count.checkers[point])
    return Explanation(
        [Line(f"{roller} has {count.pips} pips.")], [Line(f"{' + '.join(terms)} = {count.pips}.")]
    )


def mark(puzzle: Puzzle, chosen: Choice) -> Line:
    if chosen.right:
        loses = f" It loses only {chosen.loss:.3f}." if chosen.loss else ""
        return Line(("✅ ", Bold("Right:"), f" {chosen.label}.{loses}"))
    loses = "" if puzzle.kind.is_counting else f" It loses {chosen.loss:.3f}."
    best = Bold(puzzle.best.label)
    return Line(("❌ ", Bold("Wrong:"), f" {chosen.label}.{loses} The answer: ", best, "."))


def vote_table(puzzle: Puzzle, votes: list[int]) -> Table:
    """`votes` has a count for each choice."""
    rows: list[tuple[Text, Text]] = []
    for choice, count in zip(puzzle.choices, votes, strict=True):
        share = f" ({count / sum(votes):.0%})" if count else ""
        rows.append((f"{'✅' if choice.right else '❌'} {choice.label}", (Bold(str(count)), share)))
    return Table(rows)
