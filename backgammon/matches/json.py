"""A match as the plain data that `pippish review --json` prints. Pairs follow `players`."""

from ..game import Turn
from ..ids import FORMATS
from ..json import Json
from ..pr import Tally
from .career import Career
from .grades import Grade
from .review import Review


def turn_as_json(turn: Turn) -> Json:
    position = turn.position
    return {
        "game": turn.game,
        "move": turn.move,
        "player": turn.player,
        "dice": position.dice,
        "action": str(turn.made),
        "kind": turn.action.value,
        **{each.key: each.write(position) for each in FORMATS},
    }


def review_as_json(review: Review) -> Json:
    heading = review.heading
    return {
        "players": heading.players,
        "length": heading.length,
        "games": heading.games,
        "score": heading.score,
        "basis": review.judge.value,
        "pr": [_pr(record.overall) for record in review.records],
        "checker_pr": [_pr(record.checkers) for record in review.records],
        "cube_pr": [_pr(record.cube) for record in review.records],
        "decisions": [record.overall.decisions for record in review.records],
        "luck": review.luck and [round(luck, 3) for luck in review.luck],
        "swings": [
            roll._asdict() | {"luck": round(roll.luck, 3), "swing": round(roll.swing, 3)}
            for roll in review.swings
        ],
        "errors": list(map(_error, review.errors)),
        "notes": heading.notes,
    }


def career_as_json(player: str, career: Career) -> Json:
    record, trend = career.record, career.trend
    return {
        "player": player,
        "matches": len(career.showings),
        "won": sum(showing.won is True for showing in career.showings),
        "lost": sum(showing.won is False for showing in career.showings),
        "pr": _pr(record.overall),
        "checker_pr": _pr(record.checkers),
        "cube_pr": _pr(record.cube),
        "decisions": record.overall.decisions,
        "luck": round(sum(showing.luck or 0 for showing in career.showings), 3),
        "phases": {
            stage: {"pr": _pr(tally), "decisions": tally.decisions, "loss": round(tally.loss, 3)}
            for stage, tally in career.stages.items()
        },
        "cube_errors": {
            slip: {"errors": tally.decisions, "loss": round(tally.loss, 3)}
            for slip, tally in career.slips.items()
        },
        "weaknesses": career.weaknesses,
        "trend": ("better" if trend.is_better else "worse") if trend and trend.is_clear else None,
    }


def _pr(tally: Tally) -> float | None:
    return None if tally.pr is None else round(tally.pr, 2)


def _error(error: Grade) -> Json:
    turn = error.turn
    return {
        "game": turn.game,
        "move": turn.move,
        "player": turn.player,
        "xgid": turn.position.to_xgid(),
        "played": str(turn.made),
        "best": str(error.best),
        "loss": round(error.loss, 4),
    }
