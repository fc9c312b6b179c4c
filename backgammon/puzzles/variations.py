"""A missed race, changed a little, so that a member must work it out again and cannot just remember it."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from ..analysis import analyse
from ..plays import legal_plays, moved
from ..position import BAR, Position, rearmost
from .cube_puzzles import suits
from .grading import puzzle_from
from .misses import Worked
from .play_puzzles import shuffled
from .puzzle import Puzzle

_CUBES_TRIED, _PLAYS_TRIED = 12, 3  # Ranking the plays is slower than judging a cube.


def can_be_varied(puzzle: Puzzle) -> bool:
    return puzzle.position.is_race and not puzzle.kind.is_counting


def varied(seed: bytes | int, puzzle: Puzzle) -> Worked:
    """Swaps the colours, and moves a checker by a pip if that leaves a clear answer. It may be a different one."""
    chance, original = random.Random(seed), puzzle.position
    recoloured = replace(original, colour=original.colour.other)
    nudged = (each for each in _nudged(chance, recoloured) if suits(each, puzzle.kind))
    for analysis in map(analyse, islice(nudged, _PLAYS_TRIED if original.dice else _CUBES_TRIED)):
        variation = puzzle_from(analysis, puzzle.kind)
        if sum(choice.right for choice in variation.choices) == 1:
            break
    else:
        analysis = analyse(recoloured)
        variation = puzzle_from(analysis, puzzle.kind)
    return Worked(shuffled(variation, chance) if original.dice else variation, analysis)


def _nudged(chance: random.Random, position: Position) -> Iterator[Position]:
    steps = list(product((0, 1), range(1, BAR), (-1, 1)))
    chance.shuffle(steps)
    for seat, point, step in steps:
        sides = list(position.sides)
        if not sides[seat][point] or not 0 < point + step < BAR - rearmost(sides[1 - seat]):
            continue
        sides[seat] = moved(sides[seat], point, point + step)
        changed = replace(position, roller=sides[0], opponent=sides[1])
        if not changed.dice or len(legal_plays(changed, changed.dice)) > 1:
            yield changed
