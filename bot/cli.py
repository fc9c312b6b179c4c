"""The `pippish` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .config import SetupError

EX_CONFIG = 78


def main(arguments: Sequence[str] | None = None) -> int:
    # The solver's matrices are small, so threads inside NumPy only get in each other's way.
    # This must be set before NumPy loads, which is one reason why each command imports its own code.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    given = sys.argv[1:] if arguments is None else arguments
    # An XGID without its prefix starts with a dash. A space in front keeps it from passing for an option.
    options = _parser().parse_args(
        [f" {word}" if word.startswith("-") and word.count(":") > 2 else word for word in given]
    )
    try:
        status: int = options.command(options)
    except SetupError as error:
        print(error, file=sys.stderr)
        return EX_CONFIG
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pippish", description="A Discord bot for backgammon positions.")
    parser.add_argument("--version", action="version", version=version("pippish"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    analyse = commands.add_parser("analyse", aliases=["analyze"], help="answer positions here, with no token")
    analyse.add_argument(
        "text", nargs="*", metavar="TEXT", help="text with IDs in it (default: standard input)"
    )
    analyse.add_argument(
        "--image", type=Path, metavar="FILE", help="write the board; later ones get -2, -3 and so on"
    )
    analyse.add_argument("--json", action="store_true", help="print a line of JSON for each position")
    analyse.set_defaults(command=_analyse)

    commands.add_parser("run", help="start the bot").set_defaults(command=_run)
    return parser


def _analyse(options: argparse.Namespace) -> int:
    from .analyse_command import analyse_text

    text = " ".join(options.text) or sys.stdin.buffer.read().decode(errors="replace")
    return analyse_text(text, image=options.image, as_lines_of_json=options.json)


def _run(_: argparse.Namespace) -> int:
    from .run import run

    return run()
