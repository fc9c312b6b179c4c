"""The `pippish` command."""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from ..config import read_token
from ..connection.health import is_connected
from ..errors import OfflineError, SetupError

EX_TEMPFAIL, EX_CONFIG = 75, 78


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status. A failure that the operator can mend is printed, and not raised."""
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
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (SetupError, OfflineError) as error:
        print(error, file=sys.stderr)
        return EX_CONFIG if isinstance(error, SetupError) else EX_TEMPFAIL
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pippish", description="A Discord bot for backgammon positions.")
    parser.add_argument("--version", action="version", version=version("pippish"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    analyse = commands.add_parser("analyse", aliases=["analyze"], help="answer positions here, with no token")
    analyse.add_argument(
        "text", nargs="*", metavar="TEXT", help="text with IDs in it (default: standard input)"
    )
    analyse.add_argument("--file", type=Path, help="read a text, .xgp or .sgf file instead")
    analyse.add_argument(
        "--image", type=Path, metavar="FILE", help="write the board; later ones get -2, -3 and so on"
    )
    analyse.add_argument("--json", action="store_true", help="print a line of JSON for each position")
    analyse.add_argument("--engine", action="store_true", help="ask the engine about contact positions")
    asking = analyse.add_mutually_exclusive_group()
    asking.add_argument("--play", help="with dice rolled, also rank this play, such as '13/7 8/7'")
    asking.add_argument("--ask", metavar="TEXT", help="read this as a reply in chat, such as 'why not 13/6?'")
    asking.add_argument(
        "--post", action="store_true", help="read the words around the ID, as chat reads a post"
    )
    analyse.set_defaults(command=_analyse)

    read = commands.add_parser("read", help="read the board in a screenshot, with no token")
    read.add_argument(
        "pictures", nargs="+", type=Path, metavar="PICTURE", help="a PNG, JPEG, WebP, GIF or AVIF file"
    )
    read.add_argument("--json", action="store_true", help="print a line of JSON for each picture")
    read.set_defaults(command=_read)

    review = commands.add_parser("review", help="review match files here, with no token")
    review.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a .mat, .txt, .sgf or .xg file, or a folder or zip of them",
    )
    review.add_argument("--json", action="store_true", help="print JSON")
    instead = review.add_mutually_exclusive_group()
    instead.add_argument("--player", metavar="NAME", help="print this player's record over all the matches")
    instead.add_argument(
        "--list", action="store_true", help="list each roll and cube action, and analyse nothing"
    )
    review.add_argument(
        "--engine", action="store_true", help="analyse afresh an .xg file that holds XG's analysis"
    )
    review.set_defaults(command=_review)

    dice = commands.add_parser("dice", help="list the rolls of a match that was played with the bot")
    dice.add_argument("seed", type=bytes.fromhex, help="the seed, from the match's last message")
    dice.add_argument("message", type=int, help="the ID of the message that showed the seed's hash")
    dice.add_argument("--rolls", type=int, default=100, metavar="N", help="how many to list (default: 100)")
    dice.set_defaults(command=_dice)

    commands.add_parser("run", help="start the bot").set_defaults(command=_run)
    commands.add_parser("doctor", help="check the set-up, and say how to fix it").set_defaults(
        command=_doctor
    )
    commands.add_parser("invite", help="print the link that adds the bot to a server").set_defaults(
        command=_invite
    )
    commands.add_parser("health", help="exit 0 if the bot is connected to Discord").set_defaults(
        command=_health
    )

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "file", metavar="FILE", help="a file, or a folder (end it with /) for dated copies that expire"
    )
    backup.add_argument(
        "--keep-days", type=int, metavar="N", help="how long a folder's copies last (default: 14)"
    )
    backup.set_defaults(command=_backup)

    restore = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.set_defaults(command=_restore)
    return parser


def _dice(options: argparse.Namespace) -> int:
    from pippish.backgammon.play.fair_dice import FairDice

    dice = FairDice(options.seed, options.message)
    print(f"SHA-256 of the seed: {dice.commitment}")
    for number in range(1, options.rolls + 1):
        print("{}: {}{}".format(number, *dice.roll(number)))
    return 0


def _analyse(options: argparse.Namespace) -> int:
    from pippish.backgammon.files.encoding import as_text

    from .analyse import AnalyseCommand

    command = AnalyseCommand(
        options.json, options.engine, options.image, options.play, options.ask, options.post
    )
    if options.file:
        return asyncio.run(command.run_on_file(options.file))
    return asyncio.run(command.run(" ".join(options.text) or as_text(sys.stdin.buffer.read())))


def _read(options: argparse.Namespace) -> int:
    from .read import read_pictures

    return read_pictures(options.pictures, as_json=options.json)


def _review(options: argparse.Namespace) -> int:
    from .review import ReviewCommand

    return asyncio.run(
        ReviewCommand(options.files, options.json, options.list, options.engine, options.player).run()
    )


def _run(_: argparse.Namespace) -> int:
    from .run import run

    run()
    return 0


def _doctor(_: argparse.Namespace) -> int:
    from .doctor import examine

    return 0 if asyncio.run(examine()) else EX_CONFIG


def _invite(_: argparse.Namespace) -> int:
    from ..connection.account import invite_link

    print(asyncio.run(invite_link(read_token())))
    return 0


def _health(_: argparse.Namespace) -> int:
    return 0 if is_connected() else 1


def _backup(options: argparse.Namespace) -> int:
    from .backups import back_up

    print(f"Wrote {back_up(options.file, options.keep_days)}.")
    return 0


def _restore(options: argparse.Namespace) -> int:
    from .backups import restore

    print(f"Restored {restore(options.file)}.")
    return 0
