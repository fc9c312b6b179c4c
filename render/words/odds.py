"""The dice tables, all computed."""

from collections import Counter

from pippish.backgammon.cube import CubeAction, action_name
from pippish.backgammon.dice import AVERAGE_ROLL, ROLLS, moves_in, ways
from pippish.backgammon.position import BAR, CHECKERS, HOME, Owner, Position, side
from pippish.backgammon.shots import entering_rolls, open_board_shots
from pippish.backgammon.solver import solve

from .figures import BASIS, counted, percent, roll_name

MOST_ROLLS = 8


def _out_of_36(count: int) -> str:
    return f"**{count}**/36 ({count / 36:.0%})"


def shots_table(distance: int | None) -> str:
    if distance:
        found = open_board_shots(distance)
        rolls = ", ".join(map(roll_name, found.by_blot[BAR - distance])) or "no roll reaches it"
        return f"**A blot {distance} away**, with nothing in between: {_out_of_36(found.at_any)}\n{rolls}"
    counts = {away: open_board_shots(away).at_any for away in range(1, BAR)}
    lines = [f"{away} away: {_out_of_36(counts[away])}" for away in range(1, 13)]
    far = ", ".join(str(away) for away in range(13, BAR) if counts[away])
    return "\n".join(
        ["**Rolls that hit a blot**, with nothing in between", *lines, f"{far} away: one double each"]
    )


def entering_table() -> str:
    lines = [
        f"{closed} closed: one {_out_of_36(entering_rolls(closed, 1))} · both {_out_of_36(entering_rolls(closed, 2))}"
        for closed in range(1, HOME + 1)
    ]
    return "\n".join(["**Rolls that enter one checker, or both of two**", *lines])


def rolls_table() -> str:
    by_pips: Counter[int] = Counter()
    for roll in ROLLS:
        by_pips[sum(moves_in(roll))] += ways(roll)
    lines = [
        f"{pips} pips: {count} · at least {pips}: {_out_of_36(sum(n for more, n in by_pips.items() if more >= pips))}"
        for pips, count in sorted(by_pips.items())
    ]
    opening = (
        f"Each double comes 1 way and every other roll 2. The average roll is **{AVERAGE_ROLL:.2f}** pips."
    )
    return "\n".join(["**The 36 rolls**", opening, *lines])


def n_roll_table(rolls: tuple[int, int] | None) -> str:
    pairs = [rolls] if rolls else [(n, n) for n in range(2, MOST_ROLLS + 1)]
    return "\n".join(
        ["**N-roll positions**, for money, the roller first", *(_n_roll_line(*pair) for pair in pairs)]
    )


def _n_roll_line(ours: int, theirs: int) -> str:
    roller, opponent = (side([1] * min(2 * rolls, CHECKERS)) for rolls in (ours, theirs))
    owned = Position(roller, opponent, cube=2, owner=Owner.ROLLER)
    centred = Position(roller, opponent)
    solution, redouble = solve(centred), solve(owned).action
    initial_only = solution.action is CubeAction.DOUBLE_TAKE and not redouble.doubles
    action = action_name(redouble, owned) if redouble.doubles else action_name(solution.action, centred)
    wins = f"**{percent(solution.chances.win)}** ({BASIS[solution.basis]})"
    return f"{counted(ours, 'roll')} v {theirs}: {wins}, {'initial ' * initial_only}{action}"
