"""Which way a member errs with the cube, and in which kinds of race."""

from collections import Counter
from datetime import UTC, datetime

from pippish.backgammon.phrases import joined
from pippish.backgammon.pr import Tally
from pippish.backgammon.puzzles.leanings import Phase, Slip

from .blocks import GAP, Block, Columns, Line, headline

PHASES = {
    Phase.LONG_RACE: "Long races",
    Phase.BEAR_OFF: "Bear-offs",
    Phase.LAST_ROLLS: "Last rolls",
    Phase.RACE_AT_A_SCORE: "At a score",
    Phase.CONTACT: "Contact",
}
_HABITS = {
    Slip.DOUBLED_EARLY: "doubled too soon",
    Slip.DOUBLED_LATE: "missed a double",
    Slip.TOOK_A_PASS: "took a pass",
    Slip.PASSED_A_TAKE: "passed a take",
}


def how_they_err(leanings: dict[Phase, Counter[Slip]]) -> list[Block]:
    """Describes a member's cube errors by phase, or returns nothing if they have made none."""
    lines: list[Block] = [Line(f"{PHASES[phase]}: {_habits(slips)}") for phase, slips in leanings.items()]
    return [headline("Which way you err"), *lines] if lines else []


def _habits(slips: Counter[Slip]) -> str:
    """Counts the two commonest slips, so that one slip does not pass for a habit."""
    times = {1: "once", 2: "twice"}
    habits = [f"{_HABITS[slip]} {times.get(count, f'{count} times')}" for slip, count in slips.most_common(2)]
    return f"you {joined(habits)}."


def two_months(months: dict[float, dict[Phase, Tally]]) -> list[Block]:
    """Tabulates the PR in each kind of race. The keys are when last month and this one began."""
    heading = ["", *(datetime.fromtimestamp(start, UTC).strftime("%b") for start in months)]
    rows = [
        [name, *(_pr_and_answers(month.get(phase)) for month in months.values())]
        for phase, name in PHASES.items()
        if any(phase in month for month in months.values())
    ]
    if not rows:
        return []
    return [GAP, headline("PR by month", ["answers in brackets"]), Columns([heading, *rows])]


def _pr_and_answers(tally: Tally | None) -> str:
    return f"{tally.pr:.0f} ({tally.decisions})" if tally else "–"
