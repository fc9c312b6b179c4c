"""The small sums of the counting drills, as their lessons teach them."""

from pippish.backgammon import ContactCounts, Counts, Position
from pippish.backgammon.methods import kleinman
from pippish.backgammon.phrases import counted
from pippish.backgammon.position import BAR
from pippish.backgammon.shots import Shots

from .blocks import Block, Line
from .contact import hitting_rolls
from .figures import percent

_QUARTERS = {
    "Home": range(1, 7),
    "Outer": range(7, 13),
    "Far outer": range(13, 19),
    "Far home": range(19, BAR + 1),
}


def pips_by_quarter(position: Position) -> list[Block]:
    checkers, totals, lines = position.roller, [], list[Block]()
    for name, points in _QUARTERS.items():
        if held := [point for point in reversed(points) if checkers[point]]:
            terms = (f"{checkers[point]}×{point}" if checkers[point] > 1 else str(point) for point in held)
            totals.append(sum(point * checkers[point] for point in held))
            lines.append(Line(f"{name}: {' + '.join(terms)} = {totals[-1]}"))
    return [*lines, Line(f"In all: {' + '.join(map(str, totals))} = {sum(totals)}")]


def shots_in_brief(shots: Shots) -> Line:
    in_range = [blot for blot in shots.blots if blot.rolls]
    if len(in_range) == 1:
        return Line(f"{shots.at_any} rolls hit the blot on the {in_range[0].point} point.")
    return Line(f"{shots.at_any} of the 36 rolls hit at least one of the {len(in_range)} blots.")


def shots_in_full(position: Position, shots: Shots) -> list[Block]:
    return [*hitting_rolls(position, shots), Line("A double counts once, and any other roll twice.")]


def entering_sum(position: Position, contact: ContactCounts) -> list[Block]:
    entering = contact.entering[0]
    assert entering
    closed = entering.closed_points
    holds = f"{position.names[1]} has {counted(closed, 'point')} closed. A blot closes nothing."
    if entering.on_bar == 1:
        return [Line(holds), Line(f"Both dice must miss: 36 − {closed}×{closed} = {entering.enter_one}.")]
    return [Line(holds), Line(f"Both dice must enter: {6 - closed}×{6 - closed} = {entering.enter_all}.")]


def kleinman_sum(counts: Counts) -> Line:
    lead, length = kleinman.lead_and_length(counts.position)
    pips = "{} v {} pips".format(*counts.position.pips)
    ratio = f"{abs(lead)}×{abs(lead)} ÷ {length} = {lead * lead / length:.2f}"
    return Line(f"Kleinman, for {pips}: {ratio}, or {percent(counts.kleinman or 0)}.")
