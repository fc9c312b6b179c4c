"""Draws the examples and trains the networks: `python -m pippish.vision.training`."""

import argparse
import logging
import multiprocessing
from pathlib import Path

from .examples import draw_examples
from .habits import tally_habits
from .lessons import LESSONS, teach


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the networks that read a board from a picture.")
    parser.add_argument(
        "networks", nargs="*", default=list(LESSONS), help="the networks to train (default: all)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="a share of the usual scenes and steps")
    parser.add_argument("--into", type=Path, default=Path(__file__).parent.parent / "weights")
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)

    examples = draw_examples(options.seed, round(30_000 * options.effort))
    # Forked processes share the examples, which come to several gigabytes.
    teachers = [
        multiprocessing.get_context("fork").Process(
            target=teach, args=(name, examples[name], options.seed, options.effort, options.into)
        )
        for name in options.networks
    ]
    for teacher in teachers:
        teacher.start()
    tally_habits(options.seed, options.into / "habits.tsv")
    for teacher in teachers:
        teacher.join()
    raise SystemExit(any(teacher.exitcode for teacher in teachers))


if __name__ == "__main__":
    main()
