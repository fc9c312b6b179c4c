"""Takes a first look at a race, from the tables alone, to find the deadlines that will decide it for each side."""

from typing import NamedTuple

import numpy as np

from .core.compiled import Floats, Ints
from .core.deadlines import Deadlines, Goal, Tables, chances_in_time

_TURNS = 48  # No race lasts this long.
_GOALS, _TURN_COUNTS = np.divmod(np.arange(len(Goal) * _TURNS), _TURNS)
_EVERY_DEADLINE = Deadlines(_GOALS, _TURN_COUNTS, np.ones(len(_GOALS), dtype=np.float32))
NO_DEADLINES = _EVERY_DEADLINE.only(slice(0))

_MOST_DEADLINES = 16
_LEAST_DOUBT = 1e-6
_WORTH_COUNTING = 2e-4  # A smaller chance of a gammon is ignored.
_WORTH_RUNNING_FROM = 0.004
# The tables understate how far a long race can stray from its mean.
_BLUR = np.array([0.002, 0.03, 0.168, 0.6, 0.168, 0.03, 0.002])


class Outlook(NamedTuple):
    deadlines: Deadlines  # Their turns count from the start.
    gammon_risk: float  # This guess errs on the high side.

    @property
    def may_be_gammoned(self) -> bool:
        return self.gammon_risk > _WORTH_COUNTING

    @property
    def running(self) -> bool:
        """Says whether saving the gammon may change this side's plays."""
        return self.gammon_risk > _WORTH_RUNNING_FROM

    def after(self, turns: int) -> Deadlines:
        """Returns the deadlines that are still ahead after this many turns, counted from then."""
        ahead = self.deadlines.only(self.deadlines.turns >= turns)
        return ahead._replace(turns=ahead.turns - turns)


def outlooks(rollers: Ints, opponents: Ints, tables: Tables) -> tuple[Outlook, Outlook]:
    ours, theirs = _chances_by(rollers, tables), _chances_by(opponents, tables)
    # When the opponent has had n turns so has the roller, who then takes one more before the opponent does.
    their_arrivals = np.diff(theirs, prepend=theirs[:, :1])
    our_arrivals = np.diff(ours, append=ours[:, -1:])
    return _outlook(ours, their_arrivals), _outlook(theirs, our_arrivals)


def lone_outlook(keys: Ints, tables: Tables) -> Outlook:
    """Returns the outlook of a side that races against a copy of itself, with gammons ignored."""
    deadlines = outlooks(keys, keys, tables)[0].deadlines
    return Outlook(deadlines.only(deadlines.goals == Goal.FINISH), gammon_risk=0.0)


def _chances_by(keys: Ints, tables: Tables) -> Floats:
    """Returns the sides' average chance of having reached each goal (rows) by each turn (columns)."""
    chances: Floats = chances_in_time(keys, _EVERY_DEADLINE, tables).mean(axis=0).reshape(len(Goal), _TURNS)
    return chances


def _outlook(chances: Floats, arrivals: Floats) -> Outlook:
    """Picks the deadlines that matter most to a side.

    `arrivals` are the chances that the other side reaches each goal just after this side's nth turn.
    """
    blurred = np.array([np.convolve(row, _BLUR, mode="same") for row in arrivals.clip(0)])
    weights = np.zeros_like(blurred)
    weights[Goal.FINISH] = blurred.sum(axis=0)  # Finishing decides wins, gammons and backgammons.
    weights[Goal.SAVE_GAMMON] = weights[Goal.SAVE_BACKGAMMON] = blurred[Goal.FINISH]

    # A deadline that this side is sure to meet or to miss cannot tell its positions apart, whatever its weight.
    padded = np.pad(chances, ((0, 0), (1, 1)), mode="edge")
    nearby = (padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]) / 3
    doubt = (weights * nearby * (1 - nearby)).ravel()
    kept = np.sort(np.argsort(-doubt)[:_MOST_DEADLINES])
    kept = kept[doubt[kept] > _LEAST_DOUBT]
    gammon_risk = float(blurred[Goal.FINISH] @ (1 - chances[Goal.SAVE_GAMMON]))
    if gammon_risk <= _WORTH_COUNTING:
        kept = kept[_GOALS[kept] == Goal.FINISH]
    deadlines = Deadlines(_GOALS[kept], _TURN_COUNTS[kept], weights.ravel()[kept].astype(np.float32))
    return Outlook(deadlines, gammon_risk)
