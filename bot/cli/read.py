"""`pippish read`: the board in each picture, with no token."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from pippish.backgammon.ids.xgid import write_board
from pippish.render.words.drafts import place_name
from pippish.vision import PictureError, Seen, read_picture
from pippish.vision.files import require_within_limits


def read_pictures(paths: Sequence[Path], *, as_json: bool) -> int:
    """Prints a line for each picture, and returns the exit status."""
    status = 0
    for path in paths:
        try:
            seen = _read(path)
        except PictureError as fault:
            status = 1
            if as_json:
                print(json.dumps({"input": str(path), "error": str(fault)}))
            else:
                print(f"{path}: {fault}", file=sys.stderr)
        else:
            print(
                json.dumps({"input": str(path), **_as_json(seen)})
                if as_json
                else f"{path}: {_in_words(seen)}"
            )
    return status


def _read(path: Path) -> Seen:
    try:
        require_within_limits(path.stat().st_size)
        return read_picture(path.read_bytes())
    except OSError as error:
        raise PictureError(f"I can't open that file: {error.strerror}.") from None


def _board(seen: Seen) -> str:
    return write_board(seen.draft.checkers(seen.bottom), seen.draft.checkers(seen.bottom.other))


def _thrower(seen: Seen) -> str | None:
    if not seen.thrower:
        return None
    return "bottom" if seen.thrower is seen.bottom else "top"


def _as_json(seen: Seen) -> dict[str, object]:
    return {
        "board": _board(seen),
        "sure": seen.is_sure,
        "doubtful": sorted(seen.doubtful),
        "dice": seen.dice,
        "thrower": _thrower(seen),
    }


def _in_words(seen: Seen) -> str:
    parts = [_board(seen), "sure" if seen.is_sure else "not sure"]
    parts += [f"check {place_name(point)}" for point in sorted(seen.doubtful)]
    if seen.dice:
        whose = f" for the {_thrower(seen)} player" if seen.thrower else ""
        parts.append("dice {}{}".format(*seen.dice) + whose)
    return ", ".join(parts)
