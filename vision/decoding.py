"""Chooses the likeliest legal board, and its direction, from what was seen on each point."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..backgammon.position import CHECKERS, Colour
from .counting import Pile
from .grid import COLUMNS, POINTS, Coordinates
from .habits import CheckerCounts, log_odds_of_the_places, odds_of_the_total
from .outputs import COUNTS

_BOARDS_KEPT = 2000
_SIGNED_COUNTS = np.arange(-CHECKERS, CHECKERS + 1)  # White's are positive.
# A network can be sure and wrong, so each of these slips keeps a little weight.
_ONE_OUT, _ANY_COUNT, _OTHER_COLOUR, _MISSED_ON_THE_BAR = 0.0007, 0.00001, 0.0003, 0.001
_UNREADABLE = 0.002  # This is the weight of the picture showing none of the boards that were tried.
_LEAST_LIKELIHOOD = 0.00003  # A board this much less likely than what was seen is a guess, and not a reading.
_NARDI_HEAD = 7
_FEWEST_BESIDE_A_SIDE_ON_THE_BAR = 6
_MOST_BELIEF_IN_TWO_CHECKERS = 0.7  # Any two marks on an empty board could pass for them.
_DOUBTFUL = 0.97  # A point is doubted if its count is less likely than this.


@dataclass(frozen=True, slots=True)
class Direction:
    bottom: Colour  # This side bears off at the bottom of the picture.
    home_on_left: bool

    def piles_of_whites_points(self) -> CheckerCounts:
        """Returns the place among the piles of each of White's points, from the 1 to the 24."""
        from_home = np.arange(COLUMNS) if self.home_on_left else np.arange(COLUMNS)[::-1]
        from_the_bottom = np.concatenate([COLUMNS + from_home, from_home[::-1]])
        return from_the_bottom if self.bottom is Colour.WHITE else from_the_bottom[::-1]


_DIRECTIONS = [Direction(*each) for each in product(Colour, (False, True))]


@dataclass(frozen=True, slots=True)
class Decoded:
    counts: list[int]  # These are in the order of an XGID's board, with White's positive.
    direction: Direction
    confidence: float
    doubtful: list[int]  # These are White's points, the most doubted first, with 25 for either side's bar.


def decode(piles: list[Pile], white_odds: Coordinates) -> Decoded | None:
    """`piles` are the 24 points and then the bar's. Returns None if no legal board is near what was seen."""
    evidence = [_evidence(pile, odds) for pile, odds in zip(piles, white_odds, strict=True)]
    boards, likelihoods = _likeliest_boards([*evidence, _unseen_on_the_bar()])
    sides = [_sides(boards, direction) for direction in _DIRECTIONS]
    usualness = np.array(
        [log_odds_of_the_places(white) + log_odds_of_the_places(black) for white, black in sides]
    )
    totals = np.array([odds_of_the_total(white) * odds_of_the_total(black) for white, black in sides])
    # Habits choose between directions. They do not choose between boards, since people ask about odd ones.
    weights = likelihoods * totals * np.exp(usualness - np.logaddexp.reduce(usualness))
    way, best = np.unravel_index(weights.argmax(), weights.shape)
    white, black = sides[way]
    is_far_from_what_was_seen = not weights.any() or likelihoods[best] < _LEAST_LIKELIHOOD * likelihoods.max()
    if is_far_from_what_was_seen or _is_long_nardi(boards[best]) or _is_ornament(white[best], black[best]):
        return None
    is_same_point = (white == white[best])[:, :-1] & (black == black[best])[:, -2::-1]
    is_same_bar = (white[:, -1] == white[best, -1]) & (black[:, -1] == black[best, -1])
    is_same = np.column_stack([is_same_point, is_same_bar])
    belief_in_each = weights.sum(axis=0) @ is_same / weights.sum()
    was_seen = is_same[likelihoods.argmax()]
    confidence = float(weights[way] @ is_same.all(axis=1) / (weights.sum() + _UNREADABLE))
    if white[best].sum() + black[best].sum() == 2:
        confidence = min(confidence, _MOST_BELIEF_IN_TWO_CHECKERS)
    return Decoded(
        counts=[
            -int(black[best, -1]),
            *(white[best, :-1] - black[best, -2::-1]).tolist(),
            int(white[best, -1]),
        ],
        direction=_DIRECTIONS[way],
        confidence=confidence,
        doubtful=[
            int(at) + 1
            for at in belief_in_each.argsort()
            if belief_in_each[at] < _DOUBTFUL or not was_seen[at]
        ],
    )


def _is_ornament(white: CheckerCounts, black: CheckerCounts) -> bool:
    """A side that is wholly on the bar of a nearly empty board is far likelier to be a hinge or a crest."""
    return any(
        not side[:-1].any() and other[:-1].sum() < _FEWEST_BESIDE_A_SIDE_ON_THE_BAR
        for side, other in ((white, black), (black, white))
    )


def _is_long_nardi(board: CheckerCounts) -> bool:
    """That game is played on the same board, and its sides start from towers in opposite corners."""
    corners = board[[0, POINTS - 1]], board[[COLUMNS - 1, COLUMNS]]
    return any(towers.max() >= _NARDI_HEAD and towers.min() <= -_NARDI_HEAD for towers in corners)


def _evidence(pile: Pile, white_odds: float) -> Coordinates:
    """Returns the odds of each signed count."""
    odds = (
        pile.odds + np.convolve(pile.odds, [_ONE_OUT, 0, _ONE_OUT], "same") + _ANY_COUNT * (1 - pile.odds[0])
    )
    white_share = np.clip(white_odds, _OTHER_COLOUR, 1 - _OTHER_COLOUR) if pile.odds[0] < 0.99 else 0.5
    signed: Coordinates = np.concatenate([odds[:0:-1] * (1 - white_share), odds[:1], odds[1:] * white_share])
    return signed / float(signed.sum())


def _unseen_on_the_bar() -> Coordinates:
    odds = np.zeros(COUNTS)
    odds[:2] = 1 - _MISSED_ON_THE_BAR, _MISSED_ON_THE_BAR
    return _evidence(Pile(odds, colour=np.zeros(3)), white_odds=0.5)


def _likeliest_boards(evidence: list[Coordinates]) -> tuple[CheckerCounts, Coordinates]:
    """Returns boards as a signed count for each pile, and the likelihood of each."""
    boards, likelihoods = np.zeros((1, 0), int), np.ones(1)
    for odds in evidence:
        longer = np.outer(likelihoods, odds).ravel()
        kept = np.argsort(-longer)[:_BOARDS_KEPT]
        earlier, counts = np.divmod(kept, len(odds))
        boards, likelihoods = np.column_stack([boards[earlier], _SIGNED_COUNTS[counts]]), longer[kept]
    return boards, likelihoods


def _sides(boards: CheckerCounts, direction: Direction) -> tuple[CheckerCounts, CheckerCounts]:
    """Returns White's checkers and Black's on each board, from their own 1 point to the bar."""
    points, bar = boards[:, direction.piles_of_whites_points()], boards[:, POINTS:]
    white = np.column_stack([points.clip(min=0), bar.clip(min=0).sum(axis=1)])
    black = np.column_stack([(-points[:, ::-1]).clip(min=0), (-bar).clip(min=0).sum(axis=1)])
    return white, black
