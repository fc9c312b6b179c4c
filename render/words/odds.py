"""The dice tables."""

from collections.abc import Sequence

from pippish.backgammon import CubeAction
from pippish.backgammon.dice import AVERAGE_ROLL, roll_name
from pippish.backgammon.odds import EnteringOdds, HitOdds, NRollRace, PipOdds
from pippish.backgammon.phrases import counted

from .blocks import Block, Bold, Line, Text, headline, labelled
from .figures import BASIS, percent

_FURTHEST_WITHOUT_A_DOUBLE = 12


def _out_of_36(count: int) -> Text:
    return Bold(str(count)), f"/36 ({count / 36:.0%})"


def one_shot(odds: HitOdds) -> list[Block]:
    return [
        Line((Bold(f"A blot {odds.distance} away"), ", with nothing in between: ", _out_of_36(odds.ways))),
        Line(", ".join(map(roll_name, odds.rolls)) or "no roll reaches it"),
    ]


def shots_table(odds: Sequence[HitOdds]) -> list[Block]:
    near, far = odds[:_FURTHEST_WITHOUT_A_DOUBLE], odds[_FURTHEST_WITHOUT_A_DOUBLE:]
    rows = [(f"{each.distance} away", _out_of_36(each.ways)) for each in near]
    reachable = ", ".join(str(each.distance) for each in far if each.ways)
    rows.append((f"{reachable} away", "one double each"))
    return [Line((Bold("Rolls that hit a blot"), ", with nothing in between")), *labelled(rows)]


def entering_table(odds: Sequence[EnteringOdds]) -> list[Block]:
    rows = [
        (f"{closed} closed", ("one ", _out_of_36(one), " · both ", _out_of_36(both)))
        for closed, one, both in odds
    ]
    return [headline("Rolls that enter one checker, or both of two"), *labelled(rows)]


def rolls_table(odds: Sequence[PipOdds]) -> list[Block]:
    ways = "Each double comes 1 way and every other roll 2. The average roll is "
    rows = [
        (f"{pips} pips", (f"{exactly} · at least {pips}: ", _out_of_36(at_least)))
        for pips, exactly, at_least in odds
    ]
    return [headline("The 36 rolls"), Line((ways, Bold(f"{AVERAGE_ROLL:.2f}"), " pips.")), *labelled(rows)]


def n_roll_table(races: Sequence[NRollRace]) -> list[Block]:
    rows = [
        (
            f"{counted(race.rolls[0], 'roll')} v {race.rolls[1]}",
            (Bold(percent(race.centred.chances.win)), f" ({BASIS[race.centred.basis]}), {_action(race)}"),
        )
        for race in races
    ]
    return [Line((Bold("N-roll positions"), ", for money, the roller first")), *labelled(rows)]


def _action(race: NRollRace) -> str:
    if race.owned.action.doubles:
        return "redouble, take" if race.owned.action.takes else "redouble, pass"
    if race.centred.action is CubeAction.DOUBLE_TAKE:
        return "initial double, take"
    return "no double, take"
