"""An analysis as the plain data that `pippish analyse --json` prints. Pairs are [roller, opponent]."""

from dataclasses import replace
from typing import Any

from .analysis import Analysis
from .counts import Counts
from .cube import question_of
from .ids import FORMATS
from .methods import benjamin
from .methods.verdict import Verdict
from .pasted import PastedAnalysis
from .position import Colour
from .shots import Shots
from .solution import Chances, Ranking, Solution
from .typed.follow_up import Request
from .typed.what_if import WhatIf

Json = dict[str, Any]

_OF_A_RACE = ("pippish", "epc", "method", "at_the_board")


def as_json(analysis: Analysis) -> Json:
    position = analysis.position
    roller_at_bottom = replace(position, colour=Colour.WHITE)
    return {
        **{each.key: each.write(roller_at_bottom) for each in FORMATS},
        "question": question_of(position).name.lower(),
        "pips": position.pips,
        "off": position.off,
        "contact": position.contact,
        "cube": {"value": position.cube, "owner": position.owner.value},
        "away": position.away,
        "dice": position.dice,
        **(_counts(analysis.counts) if analysis.counts else dict.fromkeys(_OF_A_RACE)),
        "solver": _solution(analysis.solution, analysis.beyond_table) if analysis.solution else None,
        "plays": _plays(analysis.ranking, analysis.beyond_table) if analysis.ranking else None,
        "typed": str(analysis.included.play) if analysis.included else None,
        "shots": _shots(analysis.contact.shots[0]) if analysis.contact else None,
    }


def request_json(request: Request, what_if: WhatIf) -> Json:
    """A play that was described by what it does was not named, so it is only in `typed`."""
    given = [each for each in (*what_if.made, *what_if.named) if not each.part or each.part.legs]
    return {
        "asks": request.asks,
        "named": [str(each.play) for each in given],
        "chosen": request.chosen,
        "unused": request.unused,
    }


def pasted_json(pasted: PastedAnalysis) -> Json:
    if pasted.plays:
        plays = [{"play": str(each.play), "equity": _figure(each.equity)} for each in pasted.plays]
        return {"level": pasted.level, "plays": plays}
    return {
        "level": pasted.level,
        "no_double": _figure(pasted.no_double),
        "double_take": _figure(pasted.double_take),
    }


def pips_json(pips: tuple[int, int]) -> Json:
    return {"pips": pips, "method": _verdict(benjamin.judge_pips(pips, ("White", "Black")))}


def _verdict(verdict: Verdict) -> Json:
    return {
        flag: getattr(verdict, flag) for flag in ("name", "last_take", "double", "redouble", "take", "beaver")
    }


def _shots(shots: Shots) -> Json:
    return {"any": shots.at_any, "blots": {blot.point: blot.ways for blot in shots.blots}}


def _counts(counts: Counts) -> Json:
    return {
        "pippish": [side.pippish.passed for side in counts.sides],
        "epc": [round(side.epc, 3) for side in counts.sides],
        "method": _verdict(counts.verdict),
        "at_the_board": _verdict(counts.at_the_board),
    }


def _solution(solution: Solution, beyond_table: bool) -> Json:
    equities = ("no_double", "double_take", "double_pass")
    return {
        "basis": solution.basis,
        **_chances(solution.chances),
        **{name: None if beyond_table else _figure(getattr(solution, name)) for name in equities},
    }


def _plays(ranking: Ranking, beyond_table: bool) -> list[Json]:
    return [
        {
            "play": str(each.play),
            "equity": None if beyond_table else _figure(each.equity),
            **_chances(each.chances),
            "plies": each.plies,
        }
        for each in ranking.plays
    ]


def _chances(chances: Chances) -> Json:
    return {
        "win": _figure(chances.win),
        "gammon": [_figure(chance) for chance in chances.gammon],
        "backgammon": [_figure(chance) for chance in chances.backgammon],
    }


def _figure(number: float | None) -> float | None:
    return None if number is None else round(number, 5) + 0.0  # Adding 0 turns -0.0 into 0.0.
