"""Steps back through the game, working out the values before a turn from the values after it.

A value is the mover's equity for not doubling now. Values are indexed [mover's node, state, other side's node].
"""

from typing import NamedTuple

import numpy as np

from .compiled import Floats, Ints, helper, kernel, larger, maker, smaller
from .merging import Blends
from .moves import ROLL_CHANCES, ROLL_COUNT, Choices

WON = 0
"""The outcome in which the mover has finished. Every turn has it, and it has no blend."""

CUBELESS = 0
"""The state whose plays the tallies follow."""

NO_DOUBLE = -1


class SolverTurn(NamedTuple):
    """One side's turn: each node's choices lead to outcomes, and each outcome is a blend of the next turn's nodes."""

    choices: Choices
    blends: Blends


class Payoffs(NamedTuple):
    """The amounts that one side can win in each state."""

    wins: Floats  # It is indexed [state, the loser's peril].
    taken: Ints  # This is the state after this side's double is taken, or NO_DOUBLE.
    scale: Floats  # That state's values are then multiplied by this.
    cash: Floats  # A pass pays this.
    tallies: int  # This many states after CUBELESS only count outcomes, and choose no play of their own.


@kernel
def step_back(later: Floats, turn: SolverTurn, mover: Payoffs, other: Payoffs, other_perils: Ints) -> Floats:
    """Returns the mover's values before a turn.

    `later` holds the other side's values on its next turn, indexed [mover's next node, state, other side's node].
    """
    states, others = len(mover.wins), len(other_perils)
    width = states * others
    outcomes = _outcome_values(later.reshape(len(later), width), turn.blends, other, others)
    for state in range(states):
        for node in range(others):
            outcomes[WON, state * others + node] = mover.wins[state, other_perils[node]]

    first, results = turn.choices
    values = np.zeros(((len(first) - 1) // ROLL_COUNT, width), dtype=np.float32)
    best = np.zeros(width, dtype=np.float32)
    for slot in range(len(first) - 1):
        node, chance, natural = slot // ROLL_COUNT, ROLL_CHANCES[slot % ROLL_COUNT], results[first[slot]]
        if first[slot + 1] == first[slot] + 1:
            _add(values[node], outcomes[natural], chance)
            continue
        _set(best, outcomes[natural], np.float32(1))
        for choice in range(first[slot] + 1, first[slot + 1]):
            _improve(best, outcomes[results[choice]], mover.tallies, others)
        _add(values[node], best, chance)
    return values.reshape(len(values), states, others)


@maker
def _outcome_values(later: Floats, blends: Blends, other: Payoffs, others: int) -> Floats:
    """Returns the mover's values just after playing. It blends before the cube decision, which is not linear."""
    values = np.empty((len(blends.nodes), later.shape[1]), dtype=np.float32)
    holding = np.zeros(later.shape[1], dtype=np.float32)
    for outcome in range(WON + 1, len(values)):
        _set(holding, later[blends.nodes[outcome, 0]], blends.shares[outcome, 0])
        for part in range(1, blends.shares.shape[1]):
            if blends.shares[outcome, part]:
                _add(holding, later[blends.nodes[outcome, part]], blends.shares[outcome, part])
        _set(values[outcome], holding, np.float32(-1))
        for state in range(len(other.taken)):
            if other.taken[state] != NO_DOUBLE:
                after, taken = values[outcome, state * others :], holding[other.taken[state] * others :]
                scale, cash = other.scale[state], other.cash[state]
                for node in range(others):
                    after[node] = smaller(after[node], -smaller(scale * taken[node], cash))
    return values


@helper
def _improve(best: Floats, rival: Floats, tallies: int, others: int) -> None:
    """Replaces the values in `best` wherever the rival play is better. The tallies follow the cubeless choice."""
    for tally in range(CUBELESS + 1, CUBELESS + 1 + tallies):
        ours, theirs = best[tally * others :], rival[tally * others :]
        for node in range(others):
            ours[node] = theirs[node] if rival[node] > best[node] else ours[node]
    for node in range(others):
        best[node] = larger(best[node], rival[node])
    ours, theirs = best[(1 + tallies) * others :], rival[(1 + tallies) * others :]
    for index in range(len(ours)):
        ours[index] = larger(ours[index], theirs[index])


@helper
def _add(total: Floats, values: Floats, weight: np.float32) -> None:
    for index in range(len(total)):
        total[index] += weight * values[index]


@helper
def _set(total: Floats, values: Floats, weight: np.float32) -> None:
    for index in range(len(total)):
        total[index] = weight * values[index]
