"""The bot's choices. Call this only where the position's evaluator may run."""

import random
from dataclasses import replace
from enum import StrEnum
from math import exp
from typing import NamedTuple

from ..analysis import as_solved
from ..engine import network, screening
from ..game import Game
from ..plays import Play
from ..position import Position
from ..self_play import appeal
from ..solution import RankedPlay, Solution
from ..solver import rank_plays, solve
from .acts import Act, Verb

_PLAYS_SEEN = 5  # A person chooses among the few plays that look sensible, and never sees the rest.
_WORTH_A_DEEP_LOOK = 0.15  # A double that loses more than this at 2-ply is not searched further.
_WINS_WORTH_A_THOUGHT = 0.6


class Strength(StrEnum):
    """Each is named by its PR, as our own review measures it."""

    CASUAL = "20"
    ADVANCED = "12"
    EXPERT = "6"
    BEST = "best"

    @property
    def label(self) -> str:
        return "its best" if self is Strength.BEST else f"PR {self}"


class _Failings(NamedTuple):
    vagueness: float  # A play that loses this much is chosen about a third as often as the best.
    worst: float  # No play is chosen that loses more than this at a glance.
    misjudgement: float  # This is the usual error in sizing up a cube decision.


_FAILINGS = {
    Strength.CASUAL: _Failings(0.17, 0.35, 0.3),
    Strength.ADVANCED: _Failings(0.088, 0.28, 0.21),
    Strength.EXPERT: _Failings(0.04, 0.2, 0.11),
}


def choose(game: Game, strength: Strength, seed: bytes) -> Act:
    position, chance = as_solved(game.position), random.Random(seed)
    failings = _FAILINGS.get(strength)
    if game.resignation:
        return Act(Verb.ACCEPT if _is_enough(game) else Verb.REFUSE)
    if position.dice:
        return Act.of(
            _human_play(position, failings, chance) if failings else _ranked(position, deeply=True)[0].play
        )
    solution = _judged(position, deeply=not failings)
    assert solution.double_take is not None
    # A person misjudges how good the position is, and so errs in the double and in the take alike.
    error = chance.gauss(0, failings.misjudgement) if failings else 0
    seen = replace(
        solution, no_double=solution.no_double + error / 2, double_take=solution.double_take + error
    )
    if position.offer:
        return Act(Verb.TAKE if seen.action.takes else Verb.PASS)
    return Act(Verb.DOUBLE if seen.action.doubles else Verb.ROLL)


def is_plainly_no_double(game: Game) -> bool:
    solution = _judged(as_solved(game.position), deeply=False)
    return solution.chances.win < _WINS_WORTH_A_THOUGHT and not solution.action.doubles


def _ranked(position: Position, *, deeply: bool) -> list[RankedPlay]:
    assert position.dice
    if not position.contact:
        return list(rank_plays(position, position.dice).plays)
    if deeply:
        return list(screening.rank_plays(position, position.dice).plays)
    return network.at_a_glance(position, position.dice)


def _human_play(position: Position, failings: _Failings, chance: random.Random) -> Play:
    """Favours the play that a novice's rules of thumb like best, which tends to be the safe or the greedy one."""
    ranked = _ranked(position, deeply=False)[:_PLAYS_SEEN]
    losses = {each.play: ranked[0].equity - each.equity for each in ranked}
    seen = [play for play, loss in losses.items() if loss <= failings.worst]
    natural = max(seen, key=appeal)
    weights = [exp(-losses[play] / failings.vagueness) * (2 if play == natural else 1) for play in seen]
    return chance.choices(seen, weights)[0]


def _judged(position: Position, *, deeply: bool) -> Solution:
    position = replace(position, dice=None)
    if not position.contact:
        return solve(position)
    solution = network.solve(position, network.DEEPEST - 1)
    if deeply and (solution.double_take is None or solution.doubling_gain > -_WORTH_A_DEEP_LOOK):
        return network.solve(position, network.DEEPEST)
    return solution


def _is_enough(game: Game) -> bool:
    """Accepts a resignation that wins the match, or is worth as much as playing on."""
    assert game.resignation
    position, (loser, offered) = as_solved(game.position), game.resignation
    seat = int(loser is position.colour)
    if position.gammons_wait_for_the_cube or (
        position.away and position.away[seat] <= offered * position.cube
    ):
        return True
    chances = _judged(replace(position, offer=None), deeply=False).chances
    wins = 1 - chances.win if seat else chances.win
    return offered >= 2 * wins - 1 + chances.gammon[seat] + chances.backgammon[seat] - 0.005
