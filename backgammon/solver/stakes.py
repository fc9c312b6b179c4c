"""The cube as a set of states: what each pays at the end, and where a double leads.

Side 0 is the player on roll at the start. Payoffs are scaled so that a single game at the starting cube
is worth 1 to its winner and -1 to its loser, at any score.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..cube import why_no_double
from ..match_table import chance_after
from ..position import LARGEST_CUBE, Owner, Position
from .numbering import Floats

FINISHED, SINGLE, GAMMON, BACKGAMMON = range(4)
"""A side's peril: what it loses if the other side finishes now."""

CUBELESS = 0
"""The state in which every win pays 1, and so gives the winning chances."""

OWNERS = (Owner.CENTRE, Owner.ROLLER, Owner.OPPONENT)
"""The states after CUBELESS in a money game. Only the owner matters there, since stakes just scale."""

_NEAR_LIMIT = 8  # A cube limit more than three doubles away is never felt.


class Double(NamedTuple):
    taken: int  # The state after a take.
    scale: int  # What that state's values are multiplied by.
    cash: float  # What a pass pays.


class Stakes:
    """The states of one or more games, which can all be solved in one pass."""

    def __init__(self, games: Sequence[Position]) -> None:
        self._wins = [[(0.0, 1.0, 1.0, 1.0)] * 2]
        self.doubles: tuple[dict[int, Double], dict[int, Double]] = ({}, {})
        self.starts = [self._add_money(game) if _scales(game) else self._add_ladder(game) for game in games]
        self.plain_money = len(games) == 1 and _scales(games[0])
        # Indexed [side, state, the loser's peril].
        self.wins = np.array(self._wins, dtype=np.float32).swapaxes(0, 1)

    def __len__(self) -> int:
        return len(self._wins)

    def use_cube(self, values: Floats, side: int) -> None:
        """Turn a side's values of holding, indexed first by state, into those of its best cube action."""
        for state, (taken, scale, cash) in self.doubles[side].items():
            np.maximum(values[state], np.minimum(scale * values[taken], cash), out=values[state])

    def _add_money(self, game: Position) -> int:
        state = {owner: len(self) + offset for offset, owner in enumerate(OWNERS)}
        for owner in OWNERS:
            self._wins.append(_payoffs(game, replace(game, owner=owner, offer=None)))
        for doubles, own in zip(self.doubles, (Owner.ROLLER, Owner.OPPONENT), strict=True):
            doubles[state[Owner.CENTRE]] = doubles[state[own]] = Double(state[own.other], 2, 1.0)
        return state[game.owner]

    def _add_ladder(self, game: Position) -> int:
        states: dict[tuple[int, Owner], int] = {}

        def state_of(cube: int, owner: Owner) -> int:
            if (cube, owner) not in states:
                states[cube, owner] = state = len(self)
                now = replace(game, cube=cube, owner=owner, offer=None)
                self._wins.append(_payoffs(game, now))
                for side, (seen, taker) in enumerate([(now, Owner.OPPONENT), (now.turned(), Owner.ROLLER)]):
                    if not why_no_double(seen):
                        self.doubles[side][state] = Double(
                            state_of(2 * cube, taker), 1, self._wins[state][side][1]
                        )
            return states[cube, owner]

        return state_of(game.cube, game.owner)


def _scales(game: Position) -> bool:
    near_limit = 2 < game.cube_limit <= min(_NEAR_LIMIT * game.cube, LARGEST_CUBE)
    return not game.away and not near_limit


def _payoffs(game: Position, now: Position) -> list[tuple[float, float, float, float]]:
    """What each side wins at the cube of `now`, against a loser in each peril."""
    gammons_count = not (now.jacoby and now.owner is Owner.CENTRE)
    single, gammon, backgammon = (now.cube * (size if gammons_count else 1) for size in (1, 2, 3))
    return [
        (
            0.0,
            sign * _worth(game, sign * single),
            sign * _worth(game, sign * gammon),
            sign * _worth(game, sign * backgammon),
        )
        for sign in (1, -1)
    ]


def _worth(game: Position, points: int) -> float:
    if not game.away:
        return points / game.cube
    won, lost = chance_after(game.away, game.cube), chance_after(game.away, -game.cube)
    return (2 * chance_after(game.away, points) - won - lost) / (won - lost)
