"""Edward Thorp's count."""

from ..position import HOME, Position, Side, in_play, pips
from .verdict import MethodName, Verdict, added_up, signed


def count(checkers: Side) -> tuple[int, str]:
    occupied = HOME - checkers[1 : HOME + 1].count(0)
    return added_up(
        pips(checkers), {"checkers": 2 * in_play(checkers), "1 point": checkers[1], "home points": -occupied}
    )


def judge(position: Position) -> Verdict:
    (ours, our_sum), (theirs, their_sum) = map(count, position.sides)
    raised = ours * (11 if ours > 30 else 10)  # Counting in tenths keeps the comparisons exact.
    lead = 10 * theirs - raised
    arithmetic = f"{theirs} − {raised / 10:g} = {signed(lead / 10)}"
    return Verdict(
        name=MethodName.THORP,
        title="Thorp",
        count=arithmetic,
        counts=(ours, theirs),
        working=(
            f"{position.names[0]}: {our_sum}.",
            f"{position.names[1]}: {their_sum}.",
            f"Add a tenth for the roller if over 30, then compare: {arithmetic}.",
            "Double from −2, redouble from −1, pass from 2.",
        ),
        double=lead >= -20,
        redouble=lead >= -10,
        take=lead < 20,
    )
