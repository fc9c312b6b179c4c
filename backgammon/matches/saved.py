"""Matches and reviews as JSON, for the database. What a release has written must stay readable."""

import json
import re
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from ..game import Action, Turn
from ..plays import play_of
from ..position import Position
from ..pr import Tally
from ..solution import Basis, Chances, RankedPlay, Ranking, Solution
from .grades import Grade
from .luck import Roll
from .record import Performance
from .review import Judge, Moment, Review, Totals
from .stages import CubeSlip, Stage
from .transcript import Heading, Transcript


def match_to_json(match: Transcript) -> str:
    turns = list(map(_write_turn, match.turns))
    return _compact({"heading": astuple(match.heading), "turns": turns, "cubeless": match.cubeless})


def match_from_json(text: str) -> Transcript:
    saved = json.loads(text)
    turns = tuple(_read_turn(*turn) for turn in saved["turns"])
    return Transcript(_read_heading(*saved["heading"]), turns, saved.get("cubeless", False))


def review_to_json(review: Review) -> str:
    return _compact(
        {
            "heading": astuple(review.heading),
            "judge": review.judge,
            "records": review.totals,
            "errors": list(map(_write_grade, review.errors)),
            "course": [(game, move, round(standing, 4)) for game, move, standing in review.course],
            "in_points": review.in_points,
            "sound": [(_write_turn(grade.turn), grade.loss, grade.counts) for grade in review.sound],
            "has_gaps": review.has_gaps,
            "rolls": [(*roll[:4], round(roll.luck, 5), round(roll.swing, 5)) for roll in review.rolls],
        }
    )


def review_from_json(text: str) -> Review:
    return _read_review(json.loads(text))


def figures_from_json(text: str) -> Review:
    """Reads a review without its decisions, which is many times quicker."""
    return _read_review(json.loads(text) | {"errors": (), "sound": ()})


def _read_review(saved: dict[str, Any]) -> Review:
    first, second = (Totals(Tally(*checkers), Tally(*cube)) for checkers, cube in saved["records"])
    return Review(
        heading=_read_heading(*saved["heading"]),
        judge=Judge(saved["judge"]),
        totals=(first, second),
        errors=tuple(map(_read_grade, saved["errors"])),
        course=tuple(Moment(*moment) for moment in saved["course"]),
        in_points=saved["in_points"],
        sound=tuple(Grade(_read_turn(*turn), loss, counts) for turn, loss, counts in saved.get("sound", ())),
        has_gaps=saved.get("has_gaps", False),
        rolls=tuple(_read_roll(*roll) for roll in saved.get("rolls", ())),
    )


def review_without(is_withheld: Callable[[Position], object], text: str) -> str:
    """Leaves some positions out of a saved review. Reading one is slow, so it first looks for them."""
    if any(is_withheld(Position.from_xgid(xgid)) for xgid in re.findall(r'"(XGID=[^"]++)"', text)):
        return review_to_json(review_from_json(text).without(is_withheld))
    return text


def performance_to_json(performance: Performance) -> str:
    saved = performance._asdict()
    saved["record"] = saved.pop("totals")
    return _compact(saved)


def performance_from_json(text: str) -> Performance:
    saved = json.loads(text)
    saved["score"] = tuple(saved["score"])
    saved["totals"] = Totals(*(Tally(*tally) for tally in saved.pop("record")))
    saved["stages"] = {Stage(stage): Tally(*tally) for stage, tally in saved["stages"].items()}
    saved["slips"] = {CubeSlip(slip): Tally(*tally) for slip, tally in saved["slips"].items()}
    return Performance(**saved)


def _compact(saved: object) -> str:
    return json.dumps(saved, separators=(",", ":"))


def _read_heading(
    players: list[str], length: int, games: int, score: list[int], notes: list[str], day: str = ""
) -> Heading:
    return Heading((players[0], players[1]), length, games, (score[0], score[1]), tuple(notes), day)


def _read_roll(game: int, move: int, player: int, dice: list[int], luck: float, swing: float) -> Roll:
    return Roll(game, move, player, (dice[0], dice[1]), luck, swing)


def _write_turn(turn: Turn) -> list[object]:
    return [
        turn.game,
        turn.move,
        turn.position.to_xgid(),
        turn.action,
        turn.play.moves if turn.play else None,
    ]


def _read_turn(game: int, move: int, xgid: str, action: str, moves: list[list[Any]] | None) -> Turn:
    position = Position.from_xgid(xgid)
    return Turn(game, move, position, Action(action), None if moves is None else play_of(position, moves))


def _write_grade(grade: Grade) -> dict[str, object]:
    judged = grade.judged
    assert judged
    saved = {"turn": _write_turn(grade.turn), "loss": grade.loss, "counts": grade.counts}
    saved |= {"basis": judged.basis, "error": judged.error, "plies": judged.plies}
    if isinstance(judged, Ranking):
        plays = [(each.play.moves, each.equity, astuple(each.chances), each.plies) for each in judged.plays]
        return saved | {"plays": plays}
    cube = astuple(judged.chances), judged.no_double, judged.double_take, judged.beavers, judged.jacoby
    return saved | {"cube": cube}


def _read_grade(saved: dict[str, Any]) -> Grade:
    turn = _read_turn(*saved["turn"])
    source = {"basis": Basis(saved["basis"]), "error": saved["error"], "plies": saved["plies"]}
    if "plays" in saved:
        plays = tuple(
            RankedPlay(play_of(turn.position, moves), equity, _read_chances(*chances), plies)
            for moves, equity, chances, plies in saved["plays"]
        )
        return Grade(turn, saved["loss"], saved["counts"], Ranking(plays=plays, **source))
    chances, no_double, double_take, beavers, jacoby = saved["cube"]
    solution = Solution(
        chances=_read_chances(*chances),
        no_double=no_double,
        double_take=double_take,
        beavers=beavers,
        jacoby=jacoby,
        **source,
    )
    return Grade(turn, saved["loss"], saved["counts"], solution)


def _read_chances(win: float, gammon: list[float], backgammon: list[float]) -> Chances:
    return Chances(win, (gammon[0], gammon[1]), (backgammon[0], backgammon[1]))
