"""Keeps a turn small: some of its outcomes go on as nodes, and each of the rest is a blend of a few nearby nodes.

An outcome is a point whose coordinates are its weighted chances of meeting each deadline.
"""

from typing import NamedTuple

import numpy as np

from .compiled import Floats, Ints, helper, kernel, smaller
from .moves import ROLL_CHANCES, ROLL_COUNT, Choices
from .numbering import FINISHED

_SCATTER = 1_000_003  # Multiplying by a prime spreads out keys that come in runs.
_NEIGHBOURS = 7
_DAMPING = 1.01  # This keeps neighbours that lie in a line from getting huge shares of opposite sign.
_MOST_SHARES = 4  # Capping the shares' total size limits how far a blend reaches beyond its nodes.


class Blends(NamedTuple):
    """Each outcome's nodes and shares, indexed [outcome, part]. The shares add up to 1, and may be negative."""

    nodes: Ints
    shares: Floats


@kernel
def number_outcomes(plays: Choices) -> tuple[Ints, Choices]:
    """Returns the distinct keys that the plays leave, FINISHED first, and the choices as indexes into those keys."""
    keys, places = (
        np.zeros(len(plays.results) + 1, dtype=np.int64),
        np.zeros(len(plays.results), dtype=np.int64),
    )
    hashed = np.zeros(2 * len(keys) + 1, dtype=np.int64)  # This open-addressed table has 0 for empty.
    count = 1
    for index in range(len(places)):
        key = plays.results[index]
        if key == FINISHED:
            continue
        slot = key * _SCATTER % len(hashed)
        while hashed[slot] and keys[hashed[slot]] != key:
            slot = (slot + 1) % len(hashed)
        if not hashed[slot]:
            hashed[slot], keys[count] = count, key
            count += 1
        places[index] = hashed[slot]
    return keys[:count], Choices(plays.first, places)


@kernel
def chances_reached(choices: Choices, chances: Floats, outcomes: int) -> Floats:
    """Returns the rough chance of each outcome, by splitting a roll's chance evenly among its choices."""
    reached = np.zeros(outcomes, dtype=np.float32)
    for slot in range(len(choices.first) - 1):
        first, end = choices.first[slot], choices.first[slot + 1]
        for index in range(first, end):
            chance = chances[slot // ROLL_COUNT] * ROLL_CHANCES[slot % ROLL_COUNT]
            reached[choices.results[index]] += chance / (end - first)
    return reached


@kernel
def pick_nodes(by_axis: Floats, chances: Floats, most: int, tolerance: float) -> tuple[Ints, Ints]:
    """Returns the outcomes to keep as nodes, and every outcome's nearest node. `by_axis` is [axis, outcome].

    Each pick is the outcome that is then worst served, because it is likely and is far from any node.
    """
    count = len(chances)
    picked, nearest = np.zeros(most, dtype=np.int64), np.zeros(count, dtype=np.int64)
    gaps = np.full(count, 1e6, dtype=np.float32)  # All the distances here are squared.
    distances = np.zeros(count, dtype=np.float32)
    for node in range(most):
        worst, worst_error = 0, np.float32(0)
        for outcome in range(count):
            if chances[outcome] * gaps[outcome] > worst_error:
                worst, worst_error = outcome, chances[outcome] * gaps[outcome]
        if worst_error <= (tolerance if node else 0):
            return picked[:node], nearest
        picked[node] = worst
        distances.fill(0)
        for axis in range(len(by_axis)):
            here = by_axis[axis, worst]
            for outcome in range(count):
                distances[outcome] += (by_axis[axis, outcome] - here) ** 2
        for outcome in range(count):
            nearest[outcome] = node if distances[outcome] < gaps[outcome] else nearest[outcome]
            gaps[outcome] = smaller(gaps[outcome], distances[outcome])
    return picked, nearest


@kernel
def blend(
    points: Floats, picked: Ints, nearest: Ints, chances: Floats, tolerance: float
) -> tuple[Blends, Floats]:
    """Writes each outcome as its nearest node, corrected by that node's neighbours. Also returns the nodes' chances.

    No correction is made where the outcome's chance × squared distance from its node is within the tolerance.
    """
    count, axes = max(min(_NEIGHBOURS, len(picked) - 1), 0), points.shape[1]
    neighbours = np.zeros((len(picked), count), dtype=np.int64)
    slopes = np.zeros((len(picked), count, axes), dtype=np.float32)
    distances, work = (
        np.zeros(len(picked), dtype=np.float32),
        np.zeros((count, count + axes), dtype=np.float32),
    )
    for node in range(len(picked)):
        _find_neighbours(points, picked, node, distances, neighbours[node])
        _fit_slopes(points, picked, node, neighbours[node], work, slopes[node])

    nodes = np.zeros((len(points), 1 + count), dtype=np.int64)
    shares = np.zeros((len(points), 1 + count), dtype=np.float32)
    node_chances, offset = np.zeros(len(picked), dtype=np.float32), np.zeros(axes, dtype=np.float32)
    for outcome in range(len(points)):
        if not chances[outcome]:
            continue
        node, gap = nearest[outcome], 0.0
        node_chances[node] += chances[outcome]
        nodes[outcome, 0], shares[outcome, 0] = node, 1
        for axis in range(axes):
            offset[axis] = points[outcome, axis] - points[picked[node], axis]
            gap += offset[axis] ** 2
        if chances[outcome] * gap > tolerance:
            _correct(offset, neighbours[node], slopes[node], nodes[outcome], shares[outcome])
    return Blends(nodes, shares), node_chances


@helper
def _correct(offset: Floats, neighbours: Ints, slopes: Floats, nodes: Ints, shares: Floats) -> None:
    """Moves shares from a blend's first node to its neighbours, to make up this offset from it."""
    reach = 0.0
    for part in range(len(neighbours)):
        nodes[1 + part] = neighbours[part]
        for axis in range(len(offset)):
            shares[1 + part] += slopes[part, axis] * offset[axis]
        reach += abs(shares[1 + part])
    for part in range(len(neighbours)):
        if reach > _MOST_SHARES:
            shares[1 + part] *= _MOST_SHARES / reach
        shares[0] -= shares[1 + part]


@helper
def _find_neighbours(points: Floats, picked: Ints, node: int, distances: Floats, neighbours: Ints) -> None:
    for other in range(len(picked)):
        distances[other] = 0
    for axis in range(points.shape[1]):
        for other in range(len(picked)):
            distances[other] += (points[picked[other], axis] - points[picked[node], axis]) ** 2
    distances[node] = np.inf
    for place in range(len(neighbours)):
        closest, least = 0, np.float32(np.inf)
        for other in range(len(picked)):
            if distances[other] < least:
                closest, least = other, distances[other]
        neighbours[place], distances[closest] = closest, np.inf


@helper
def _fit_slopes(
    points: Floats, picked: Ints, node: int, neighbours: Ints, work: Floats, slopes: Floats
) -> None:
    """Sets `slopes[n, axis]` to the share of neighbour n in a step along that axis, by damped least squares."""
    count, axes = slopes.shape
    # The normal equations have the products of the neighbours' offsets on the left, and the offsets on the right.
    for row in range(count):
        for axis in range(axes):
            work[row, count + axis] = points[picked[neighbours[row]], axis] - points[picked[node], axis]
    for row in range(count):
        for column in range(count):
            work[row, column] = 0
        for axis in range(axes):
            for column in range(count):
                work[row, column] += work[row, count + axis] * work[column, count + axis]
        work[row, row] = work[row, row] * _DAMPING + 1e-12
    _eliminate(work)
    for row in range(count):
        for axis in range(axes):
            slopes[row, axis] = work[row, count + axis] / work[row, row]


@helper
def _eliminate(equations: Floats) -> None:
    """Makes the left side diagonal by Gauss-Jordan elimination. Numba's own `solve` would need SciPy."""
    for pivot in range(len(equations)):
        for row in range(len(equations)):
            if row != pivot:
                factor = equations[row, pivot] / equations[pivot, pivot]
                for column in range(equations.shape[1]):
                    equations[row, column] -= factor * equations[pivot, column]
