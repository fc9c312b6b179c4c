"""Ranks a roll's plays by looking ever more deeply at ever fewer of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..plays import Play
from ..position import Dice, Position
from ..solution import MOST_RANKED, Basis, RankedPlay, Ranking
from .network import DEEPEST, PLAY_ERROR, at_a_glance, rate


class Screen(NamedTuple):
    plies: int
    fewest: int
    most: int
    within: float  # A play must be this close to the best so far.


_SECOND_LOOK = Screen(plies=2, fewest=4, most=8, within=0.16)
_LAST_LOOK = Screen(DEEPEST, fewest=1, most=3, within=0.08)


def rank_plays(
    position: Position, roll: Dice, including: Sequence[Play] = (), *, deep_plays: int = 1
) -> Ranking:
    """Ranks the plays. The first `deep_plays`, and `including`, are searched to the full depth however poor."""
    ranked = at_a_glance(position, roll)
    for screen in (_SECOND_LOOK, _LAST_LOOK._replace(fewest=deep_plays)):
        ranked = screened(position, ranked, screen, including)
    # A play that was looked at less deeply can overtake one that has now been searched.
    while shallow := next((each for each in ranked[:deep_plays] if each.plies != DEEPEST), None):
        ranked[ranked.index(shallow)] = rate(position, shallow.play, DEEPEST)
        ranked.sort(key=lambda each: -each.equity)
    kept = (each for place, each in enumerate(ranked) if place < MOST_RANKED or each.play in including)
    return Ranking(Basis.ENGINE, tuple(kept), PLAY_ERROR, DEEPEST)


def best_of(position: Position, plays: Sequence[Play]) -> Play:
    """Picks the best of some plays of the position's dice."""
    assert position.dice
    ranked = [each for each in at_a_glance(position, position.dice) if each.play in plays]
    for screen in (_SECOND_LOOK, _LAST_LOOK):
        ranked = screened(position, ranked, screen, ())
    return ranked[0].play


def screened(
    position: Position, ranked: list[RankedPlay], screen: Screen, including: Sequence[Play]
) -> list[RankedPlay]:
    """Searches the plays that pass the screen more deeply, and ranks them all again.

    A play that is left out keeps its distance from the old leader, since equities at two depths do not compare.
    """
    leader = ranked[0]
    deeper, left_out = [], []
    for place, each in enumerate(ranked):
        is_near = place < screen.most and leader.equity - each.equity <= screen.within
        if is_near or place < screen.fewest or each.play in including:
            deeper.append(rate(position, each.play, screen.plies))
        else:
            left_out.append(each)
    shift = deeper[0].equity - leader.equity
    shifted = [replace(each, equity=each.equity + shift) for each in left_out]
    return sorted([*deeper, *shifted], key=lambda each: -each.equity)
