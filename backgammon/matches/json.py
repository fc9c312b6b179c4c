"""A match as the plain data that `pippish review --json` prints. Pairs follow `players`."""

from ..game import Turn
from ..ids import FORMATS
from ..json import Json
from ..pr import Tally
from .grades import Grade
from .record import Record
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
        "pr": [_pr(totals.overall) for totals in review.totals],
        "checker_pr": [_pr(totals.checkers) for totals in review.totals],
        "cube_pr": [_pr(totals.cube) for totals in review.totals],
        "decisions": [totals.overall.decisions for totals in review.totals],
        "luck": review.luck and [round(luck, 3) for luck in review.luck],
        "swings": [
            roll._asdict() | {"luck": round(roll.luck, 3), "swing": round(roll.swing, 3)}
            for roll in review.swings
        ],
        "errors": list(map(_error, review.errors)),
        "notes": heading.notes,
    }


def record_as_json(player: str, record: Record) -> Json:
    totals, trend = record.totals, record.trend
    return {
        "player": player,
        "matches": len(record.performances),
        "won": sum(performance.won is True for performance in record.performances),
        "lost": sum(performance.won is False for performance in record.performances),
        "pr": _pr(totals.overall),
        "checker_pr": _pr(totals.checkers),
        "cube_pr": _pr(totals.cube),
        "decisions": totals.overall.decisions,
        "luck": round(sum(performance.luck or 0 for performance in record.performances), 3),
        "phases": {
            stage: {"pr": _pr(tally), "decisions": tally.decisions, "loss": round(tally.loss, 3)}
            for stage, tally in record.stages.items()
        },
        "cube_errors": {
            slip: {"errors": tally.decisions, "loss": round(tally.loss, 3)}
            for slip, tally in record.slips.items()
        },
        "weaknesses": record.weaknesses,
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
