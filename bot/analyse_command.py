"""`pippish analyse`: the answer that chat gives, with no token."""

import json
import sys
from pathlib import Path

from pippish.backgammon import Analysis, Found, analyse, find_positions
from pippish.backgammon.json_form import as_json
from pippish.render import board_png
from pippish.render.words.answer import answer
from pippish.render.words.formula import working_lines
from pippish.render.words.guidance import NO_ID

from .config import SetupError


def analyse_text(text: str, *, image: Path | None, as_lines_of_json: bool) -> int:
    """Prints an answer for each ID, and returns the exit status."""
    read = faults = 0
    for found in find_positions(text):
        if not found.position:
            faults += 1
            _print_fault(found, as_lines_of_json)
            continue
        read += 1
        analysis = analyse(found.position)
        print(json.dumps(as_json(analysis)) if as_lines_of_json else "\n" * (read > 1) + _in_words(analysis))
        if image:
            _save(image if read == 1 else image.with_stem(f"{image.stem}-{read}"), board_png(found.position))
    if not read and not faults:
        print(_plain(NO_ID), file=sys.stderr)
    return int(faults > 0 or not read)


def _print_fault(found: Found, as_line_of_json: bool) -> None:
    if as_line_of_json:
        print(json.dumps({"input": found.text, "error": found.fault}))
    else:
        print(f"{found.text[:80]}: {found.fault}", file=sys.stderr)


def _in_words(analysis: Analysis) -> str:
    """The reply, and then what its Working button shows."""
    working = ["", *working_lines(analysis.position, analysis.counts)] if analysis.counts else []
    return _plain("\n".join([answer(analysis).markdown(), *working]))


def _plain(markdown: str) -> str:
    return markdown.replace("**", "").replace("`", "")


def _save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
