"""Which way a member errs with the cube."""

from collections import Counter

from pippish.backgammon.puzzles.leanings import Phase, Slip

from .blocks import Block, Line, headline

_PHASES = {
    Phase.LONG_RACE: "Long races",
    Phase.BEAR_OFF: "Bear-offs",
    Phase.LAST_ROLLS: "Last rolls",
    Phase.RACE_AT_A_SCORE: "At a score",
    Phase.CONTACT: "Contact",
}
_HABITS = {
    Slip.DOUBLED_EARLY: "double early",
    Slip.DOUBLED_LATE: "double late",
    Slip.TOOK_A_PASS: "take too much",
    Slip.PASSED_A_TAKE: "pass too much",
}
_OPPOSITES = ((Slip.DOUBLED_EARLY, Slip.DOUBLED_LATE), (Slip.TOOK_A_PASS, Slip.PASSED_A_TAKE))


def how_they_err(leanings: dict[Phase, Counter[Slip]]) -> list[Block]:
    """Describes a member's cube errors by phase, or returns nothing if they have made none."""
    lines: list[Block] = [Line(f"{_PHASES[phase]}: {_habits(slips)}") for phase, slips in leanings.items()]
    return [headline("Which way you err"), *lines] if lines else []


def _habits(slips: Counter[Slip]) -> str:
    """Names each habit with its count out of the errors either way, so that one slip does not pass for a habit."""
    habits = []
    for pair in _OPPOSITES:
        rarer, commoner = sorted(pair, key=slips.__getitem__)
        if slips[commoner] > slips[rarer]:
            habits.append(f"{_HABITS[commoner]} ({slips[commoner]} of {slips[commoner] + slips[rarer]})")
    return f"you {', and '.join(habits)}" if habits else "both ways alike"
