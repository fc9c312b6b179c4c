"""A lesson, with its example worked."""

from pippish.backgammon import Analysis
from pippish.backgammon.puzzles import Kind

from .blocks import GAP, Block, Line, Prose, Title, headline
from .cube import verdict_line
from .figures import percent
from .formula import pippish_checks
from .lessons import Lesson
from .solutions import count_explained
from .working import estimating, steps


def taught(lesson: Lesson, example: Analysis) -> list[Block]:
    blocks: list[Block] = [Title(lesson.title), Prose(lesson.text)]
    if lesson.table:
        blocks += [lesson.table(), Prose(lesson.after_table)]
    return [*blocks, GAP, headline("In the picture"), *_worked(lesson.drill, example)]


def _worked(drill: Kind, example: Analysis) -> list[Block]:
    counts = example.counts
    if counts and drill is Kind.PIPPISH:
        return [*pippish_checks(counts)]
    if counts and drill is Kind.EPC:
        return estimating(counts)
    if counts and drill.method:
        return steps(counts.verdict_by(drill.method))
    if counts and example.solution and example.take_point:
        taker, wins = example.position.names[1], 1 - example.solution.chances.win
        return [
            Line(f"For money, {counts.verdict.count}."),
            Line(
                f"{taker} has {percent(wins)}, but in this position at this score needs {percent(example.take_point)}."
            ),
            verdict_line(example, example.solution, source="Solver"),
        ]
    solution, working = count_explained(drill, example)
    return working or solution
