"""Measures speed, memory and accuracy: python -m tests.benchmarks NAME... Nothing here passes or fails."""

import argparse
import asyncio
import os
from importlib import import_module
from inspect import iscoroutinefunction

NAMES = [
    "picture",
    "reading",
    "solver",
    "accuracy",
    "methods",
    "fit",
    "ranks",
    "engine",
    "why",
    "deeper",
    "margins",
    "review",
    "record",
    "export",
    "puzzles",
    "leaderboard",
    "dailies",
    "levels",
    "games",
    "club",
    "flips",
    "load",
    "memory",
]

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="+", choices=NAMES)
for name in parser.parse_args().names:
    print(f"\n## {name}", flush=True)
    main = import_module(f"tests.benchmarks.{name}").main
    asyncio.run(main()) if iscoroutinefunction(main) else main()
