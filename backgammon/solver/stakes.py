"""The cube as a set of states: what each pays at the end, and where a double leads.

Side 0 is the player on roll at the start. Payoffs are scaled so that a single game at the starting cube
is worth 1 to its winner and -1 to its loser, at any score.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..cube import why_no_double
from ..match_table import worth
from ..position import LARGEST_CUBE, Owner, Position
from .core.deadlines import Peril
from .core.induction import NO_DOUBLE, Payoffs

_NEAR_LIMIT = 8  # A cube limit more than three doubles away is never felt.
_POINTS = (1, 2, 3)  # The index is the loser's peril.
_NOTHING = (0.0, 0.0, 0.0)
_FOR_PRIDE = 0.001  # Even where the score does not count a gammon, nobody throws one away for nothing.

Wins = tuple[Sequence[float], Sequence[float]]
"""The amounts that each side wins, indexed by the loser's peril."""


class GammonStates(IntEnum):
    """The states that follow CUBELESS when gammons are possible. Each counts how often one result happens."""

    WIN = 1
    GAMMON_WON = 2
    BACKGAMMON_WON = 3
    GAMMON_LOST = 4
    BACKGAMMON_LOST = 5


# A side's win is the other's loss, so the opponent's wins are negative, to count upwards for the roller.
_TALLIES: dict[GammonStates, Wins] = {
    GammonStates.WIN: ((1, 1, 1), _NOTHING),
    GammonStates.GAMMON_WON: ((0, 1, 1), _NOTHING),
    GammonStates.BACKGAMMON_WON: ((0, 0, 1), _NOTHING),
    GammonStates.GAMMON_LOST: (_NOTHING, (0, -1, -1)),
    GammonStates.BACKGAMMON_LOST: (_NOTHING, (0, 0, -1)),
}


class Double(NamedTuple):
    taken: int  # This is the state after a take.
    scale: int  # That state's values are multiplied by this.
    cash: float  # A pass pays this.


class Stakes:
    """The states of one or more games, which can all be solved in one pass.

    The first state is CUBELESS. Without `gammons` it pays 1 for any win, and so gives the winning chances itself.
    """

    def __init__(self, games: Sequence[Position], *, gammons: bool) -> None:
        self.games, self.gammons = games, gammons
        self.wins: list[Wins] = (
            [_cubeless(games[0]), *_TALLIES.values()] if gammons else [((1, 1, 1), (1, 1, 1))]
        )
        self.doubles: tuple[dict[int, Double], dict[int, Double]] = ({}, {})  # The index is [side][state].
        self.starts = [self._add_money(game) if _scales(game) else self._add_ladder(game) for game in games]

    def __len__(self) -> int:
        return len(self.wins)

    def payoffs(self, side: int) -> Payoffs:
        doubles = [self.doubles[side].get(state, Double(NO_DOUBLE, 0, 0)) for state in range(len(self))]
        taken, scale, cash = zip(*doubles, strict=True)
        return Payoffs(
            wins=np.array([wins[side] for wins in self.wins], dtype=np.float32),
            taken=np.array(taken, dtype=np.int64),
            scale=np.array(scale, dtype=np.float32),
            cash=np.array(cash, dtype=np.float32),
            tallies=len(GammonStates) if self.gammons else 0,
        )

    def _add_money(self, game: Position) -> int:
        """Adds a state for each owner, since money stakes just scale with the cube. Returns the starting state."""
        state = {owner: len(self) + offset for offset, owner in enumerate(Owner)}
        self.wins += [_wins(game, game.cube, owner) for owner in Owner]
        for doubles, own in zip(self.doubles, (Owner.ROLLER, Owner.OPPONENT), strict=True):
            doubles[state[Owner.CENTRE]] = doubles[state[own]] = Double(state[own.other], 2, 1.0)
        return state[game.owner]

    def _add_ladder(self, game: Position) -> int:
        """Adds a state for each value and owner that the cube can reach. Returns the starting state."""
        states: dict[tuple[int, Owner], int] = {}

        def state_of(cube: int, owner: Owner) -> int:
            if (cube, owner) in states:
                return states[cube, owner]
            states[cube, owner] = state = len(self)
            self.wins.append(_wins(game, cube, owner))
            now = replace(game, cube=cube, owner=owner, offer=None)
            for side, (seen, taker) in enumerate([(now, Owner.OPPONENT), (now.turned(), Owner.ROLLER)]):
                if not why_no_double(seen):
                    cash = self.wins[state][side][Peril.SINGLE]
                    self.doubles[side][state] = Double(state_of(2 * cube, taker), 1, cash)
            return state

        return state_of(game.cube, game.owner)


def is_plain_money(games: Sequence[Position]) -> bool:
    """Says whether the games are a single money game, which without gammons has just the usual four states."""
    return len(games) == 1 and _scales(games[0])


def _scales(game: Position) -> bool:
    near_limit = 2 < game.cube_limit <= min(_NEAR_LIMIT * game.cube, LARGEST_CUBE)
    return not game.away and not near_limit


def _wins(game: Position, cube: int, owner: Owner) -> Wins:
    points = (1, 1, 1) if game.jacoby and owner is Owner.CENTRE else _POINTS
    return [worth(game, cube * each) for each in points], [-worth(game, -cube * each) for each in points]


def _cubeless(game: Position) -> Wins:
    ours, theirs = (
        [won + _FOR_PRIDE * points for won, points in zip(wins, _POINTS, strict=True)]
        for wins in _wins(game, game.cube, Owner.ROLLER)
    )
    return ours, theirs
