"""The course's contents, and a lesson with its example worked."""

from collections.abc import Collection

from pippish.backgammon import Analysis
from pippish.backgammon.methods.short import MOST_CHECKERS
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.puzzles.misses import taught_verdict
from pippish.backgammon.why.comparison import Comparison

from .blocks import GAP, Block, Bold, Line, Note, Prose, Title, headline
from .deeds import what_it_does
from .formula import pippish_checks
from .lessons import LESSONS, PARTS, Lesson
from .solutions import count_explained
from .terms import with_terms
from .working import estimating, steps

_THE_ROUTE = f"""\
One **route** judges the cube in every race. Take the first line that fits:
1. One or two checkers a side, all home: **Koca**
2. Both sides pippish, which means that few checkers are on low points, and 19 pips or more: **Benjamin**
3. Pips against rolls, with just one side stacked low: **Trice's estimates**
4. All home, with at most {MOST_CHECKERS} checkers a side: the **short count**
5. Any other race, which is most of them: **Isight**"""


def contents(passed: Collection[str], pass_mark: int) -> list[Block]:
    blocks: list[Block] = [Title("A course in races"), Prose(_THE_ROUTE), GAP]
    for part, names in PARTS.items():
        titles = (f"{'✅' if name in passed else '⬜'} {LESSONS[name].title}" for name in names)
        blocks += [Line(Bold(part)), *map(Line, titles)]
    progress = f"You have passed {len(passed)} of {len(LESSONS)}."
    return [*blocks, Note(f"{progress} {pass_mark_rule(pass_mark)}")]


def pass_mark_rule(pass_mark: int) -> str:
    return f"A lesson is passed by {pass_mark} of its drill's ten that are right, or are the method's own answer."


def taught(lesson: Lesson, example: Analysis, comparison: Comparison | None = None) -> list[Block]:
    """A lesson on plays needs the `comparison` of its example's best two."""
    blocks: list[Block] = [Title(lesson.title), Prose(lesson.text)]
    if lesson.table:
        blocks += [lesson.table(), *([Prose(lesson.after_table)] if lesson.after_table else [])]
    worked = _plays(comparison) if comparison else _worked(lesson.drill, example)
    return with_terms([*blocks, GAP, headline("In the picture"), *worked])


def _plays(comparison: Comparison) -> list[Block]:
    better, worse = comparison.better, comparison.worse
    cost = Line(f"The first is best, by {comparison.gap:.3f} in equity.")
    return [what_it_does(better, worse), what_it_does(worse, better), cost]


def _worked(drill: Kind, example: Analysis) -> list[Block]:
    counts = example.counts
    if counts and drill is Kind.PIPPISH:
        return [*pippish_checks(counts)]
    if counts and drill is Kind.EPC:
        return estimating(counts, taught_verdict(drill, example.position))
    if counts and drill.method:
        return steps(counts.verdict_by(drill.method), example.position)
    if counts and drill is Kind.MATCH:
        return [
            Line(f"For money, {counts.at_the_board.count}."),
            *steps(counts.by_the_route, example.position),
        ]
    solution, working = count_explained(drill, example)
    return working or solution
