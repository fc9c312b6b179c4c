"""The cube game, solved backwards over the two sides' chains."""

from collections.abc import Iterator

import numpy as np

from .chain import Chain, Turn
from .exact import money_hold_values
from .numbering import Floats
from .stakes import BACKGAMMON, FINISHED, GAMMON, Stakes

_NEGLIGIBLE = 2e-6
_NEARLY_ALL_SMALL = 1e-3
_WORTH_LOOKING_UP = 1e-5
_OWNERS_SWAPPED = [0, 1, 3, 2]


def hold_values(roller: Chain, opponent: Chain, stakes: Stakes) -> Floats:
    """The roller's equity for not doubling now, indexed [state, roller's start, opponent's start]."""
    turns = [roller.first, opponent.first, roller.first.next]
    while _still_open(turns[-2], turns[-1], stakes):
        turns.append(turns[-2].next)

    mover, other = turns[-2:]
    # The sliver of the game that is left is given to whoever is ahead.
    ahead = np.sign(_node_rolls(other) + 0.5 - _node_rolls(mover)[:, None], dtype=np.float32)
    values: Floats = np.repeat(ahead[None], len(stakes), axis=0)
    for ply in range(len(turns) - 2, 0, -1):
        side, mover, other = ply % 2, turns[ply], turns[ply + 1]
        stakes.use_cube(values, side)
        if stakes.plain_money:
            _look_up_small(values, mover, other, stakes, side)
        values[:, :, FINISHED] = -stakes.wins[1 - side][:, mover.peril]
        values = -turns[ply - 1].transitions @ values.swapaxes(1, 2)
    values[:, :, FINISHED] = -stakes.wins[1][:, roller.first.peril]
    return values[:, roller.starts[:, None], opponent.starts]


def _still_open(mover: Turn, other: Turn, stakes: Stakes) -> bool:
    if stakes.plain_money:
        return mover.large * other.unfinished + other.large * mover.unfinished > _NEARLY_ALL_SMALL
    return mover.unfinished * other.unfinished > _NEGLIGIBLE


def _node_rolls(turn: Turn) -> Floats:
    rolls = np.zeros(len(turn.peril), dtype=np.float32)
    rolls[turn.node_of] = turn.positions.rolls
    return rolls


def _look_up_small(values: Floats, mover: Turn, other: Turn, stakes: Stakes, side: int) -> None:
    """Put in the exact values where both sides are small, so that late plays can depend on the opponent."""
    if (mover.unfinished - mover.large) * (other.unfinished - other.large) > _WORTH_LOOKING_UP:
        (our_nodes, our_keys, our_shares), (their_nodes, their_keys, their_shares) = mover.small, other.small
        exact = money_hold_values(our_keys, their_keys)
        stakes.use_cube(exact, 0)
        merged = our_shares @ exact @ their_shares.T
        values[:, our_nodes[:, None], their_nodes] = merged[_OWNERS_SWAPPED] if side else merged


def gammon_chances(roller: Chain, opponent: Chain) -> Floats:
    """Indexed [winning side, gammon or backgammon, roller's start, opponent's start]."""
    return np.stack(
        [_gammons_won(roller, opponent, moves_first=True), _gammons_won(opponent, roller).swapaxes(1, 2)]
    )


def _gammons_won(winner: Chain, loser: Chain, *, moves_first: bool = False) -> Floats:
    chances = np.zeros((2, len(winner.starts), len(loser.starts)))
    winner_perils = _perils(winner)
    finished = next(winner_perils)[FINISHED] if moves_first else 0
    for loser_peril in _perils(loser):
        at_risk = np.stack([loser_peril[GAMMON] + loser_peril[BACKGAMMON], loser_peril[BACKGAMMON]])
        if at_risk.max() * (1 - np.min(finished)) < 1e-6:
            break
        before, finished = finished, next(winner_perils)[FINISHED]
        chances += (finished - before)[:, None] * at_risk[:, None, :]
    return chances


def _perils(chain: Chain) -> Iterator[Floats]:
    """For each turn, the chance of each peril (rows) from each start (columns)."""
    turn = chain.first
    reach = np.eye(len(turn.peril))[chain.starts]
    while True:
        yield np.eye(BACKGAMMON + 1)[:, turn.peril] @ reach.T
        turn, reach = turn.next, reach @ turn.transitions
