"""A puzzle's question, and its solution."""

from pippish.backgammon.analysis import Analysis
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.methods import METHODS
from pippish.backgammon.position import BAR, OFF
from pippish.backgammon.puzzles import Choice, Kind, Puzzle

from .answer import answer
from .describe import heading
from .formula import pippish_line, steps, working_lines
from .solved import cube_lines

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


def question(puzzle: Puzzle, *, show_pips: bool) -> str:
    position, roller = puzzle.position, puzzle.position.names[0]
    if puzzle.kind.is_counting:
        return {
            Kind.PIPPISH: f"**Is {roller} pippish?**",
            Kind.ESTIMATE: f"**Which is nearest to {roller}'s EPC?**",
            Kind.PIPS: f"**How many pips has {roller}?**",
        }[puzzle.kind]
    asks = {Question.PLAY: "Which play?", Question.TAKE: "Take or pass?"}.get(
        question_of(position), "Cube action?"
    )
    return f"{heading(position, show_pips=show_pips)}\n{asks}"


def solution(puzzle: Puzzle, analysis: Analysis) -> tuple[str, str]:
    """The answer, and the working behind it."""
    position, counts = analysis.position, analysis.counts
    if analysis.solution and counts and puzzle.kind in METHODS and puzzle.kind != counts.verdict.name:
        return "\n".join(cube_lines(position, analysis.solution)), "\n".join(
            steps(METHODS[puzzle.kind](position))
        )
    if not puzzle.kind.is_counting or not counts:
        return "\n".join(answer(analysis).verdict), "\n".join(
            working_lines(position, counts) if counts else []
        )
    roller, count = position.names[0], counts.sides[0]
    if puzzle.kind is Kind.PIPPISH:
        rule = "At most 1 checker on the 1 point, 2 on the 1 and 2 points, and 3 on the 1, 2 and 3 points."
        return pippish_line(
            position, counts
        ), f"{rule} Some profiles also need enough checkers: see `/learn`."
    if puzzle.kind is Kind.ESTIMATE:
        working = (
            f"{count.estimate.sum} = {count.estimate.pips:g} ({count.estimate.rule})."
            if count.estimate
            else ""
        )
        return (
            f"{roller}'s EPC is {count.epc:.1f} (exact): {count.pips} pips + {count.wastage:.1f} wastage.",
            working,
        )
    terms = (f"{position.roller[point]} × {point}" for point in range(BAR, OFF, -1) if position.roller[point])
    return f"{roller} has {count.pips} pips.", f"{' + '.join(terms)} = {count.pips}."


def mark(puzzle: Puzzle, chosen: Choice) -> str:
    if chosen.right:
        return f"✅ **Right:** {chosen.label}." + f" It loses only {chosen.loss:.3f}." * (chosen.loss > 0)
    best = min(puzzle.choices, key=lambda choice: choice.loss)
    loses = "" if puzzle.kind.is_counting else f" It loses {chosen.loss:.3f}."
    return f"❌ **Wrong:** {chosen.label}.{loses} The answer: **{best.label}**."


def vote_lines(puzzle: Puzzle, votes: list[int]) -> list[str]:
    return [
        f"{'✅' if choice.right else '❌'} {choice.label}: **{count}**"
        + f" ({count / max(sum(votes), 1):.0%})" * (count > 0)
        for choice, count in zip(puzzle.choices, votes, strict=True)
    ]


def duration(seconds: float) -> str:
    whole = max(round(seconds), 0)
    if whole < 3600:
        return f"{whole // 60} min {whole % 60} s".removeprefix("0 min ")
    return f"{whole // 3600} h {whole % 3600 // 60} min"
