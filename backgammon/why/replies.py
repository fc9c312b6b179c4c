"""Compares two plays against each of the opponent's 21 replies."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ..cube import CubeAction, after_take
from ..dice import ROLLS, ways, ways_of
from ..evaluator import Evaluator
from ..ideas.plays import ANCHORS, MAKES
from ..ideas.shapes import WORTH_MAKING, anchors, back_checkers, home_points
from ..match_table import worth
from ..plays import Play, legal_plays
from ..position import BAR, HOME, Dice, Position, rearmost
from ..shots import shots_that_matter
from ..solution import Outcomes

_LEAST_DIFFERENCE = 0.001


class ReplyKind(Enum):
    """What a best reply does. The value follows "Black then"."""

    HITS = "hits"
    ATTACKS = "attacks a back checker"
    ANCHORS = "anchors"
    ESCAPES = "gets a back checker out"
    MAKES_A_POINT = "makes a good point"
    DANCES = "dances"
    LEAVES_A_SHOT = "must leave a shot"
    CRASHES = "must break a home point"

    @property
    def is_welcome(self) -> bool:
        return self in (ReplyKind.DANCES, ReplyKind.LEAVES_A_SHOT, ReplyKind.CRASHES)


def kinds_of_reply(faced: Position, roll: Dice, reply: Play) -> set[ReplyKind]:
    ours, after = faced.roller, reply.roller
    tests = {
        ReplyKind.HITS: any(point > HOME for point in reply.hits),
        ReplyKind.ATTACKS: any(point <= HOME for point in reply.hits),
        ReplyKind.ANCHORS: bool(ANCHORS.points(faced, reply)) and not anchors(ours),
        ReplyKind.ESCAPES: back_checkers(after) < back_checkers(ours) and not reply.hits,
        ReplyKind.MAKES_A_POINT: any(point in WORTH_MAKING for point in MAKES.points(faced, reply)),
        ReplyKind.DANCES: ours[BAR] > 0 and not reply.moves,
        ReplyKind.LEAVES_A_SHOT: not back_checkers(ours)
        and all(map(shots_that_matter, legal_plays(faced, roll))),
        ReplyKind.CRASHES: home_points(after) < home_points(ours)
        and rearmost(ours) > HOME
        and all(home_points(play.roller) < home_points(ours) for play in legal_plays(faced, roll)),
    }
    return {kind for kind, holds in tests.items() if holds}


class ReplyGroup(NamedTuple):
    """The rolls that do one thing, after each play."""

    after_better: frozenset[Dice]
    after_worse: frozenset[Dice]


@dataclass(frozen=True, slots=True)
class ReplySwings:
    swings: dict[Dice, float]  # The better play gains this much against each reply. The largest comes first.
    groups: dict[ReplyKind, ReplyGroup]

    @property
    def gap(self) -> float:
        return self._mean(ROLLS)

    @property
    def differ(self) -> bool:
        """It is false where the roll makes no difference, as for a player who is closed out."""
        return max(self.swings.values()) - min(self.swings.values()) > _LEAST_DIFFERENCE

    def share_of_the_gap(self, rolls: Collection[Dice]) -> float:
        """Returns what these replies add to the gap, beyond what the others would have given in their place."""
        others = [roll for roll in ROLLS if roll not in rolls]
        return ways_of(rolls) / 36 * (self._mean(rolls) - self._mean(others))

    def _mean(self, rolls: Collection[Dice]) -> float:
        return sum(ways(roll) * self.swings[roll] for roll in rolls) / max(ways_of(rolls), 1)


def compare_replies(
    evaluator: Evaluator, faced: Sequence[Position], actions: Sequence[CubeAction | None]
) -> ReplySwings | None:
    """Takes what the opponent faces after the better play and the worse, and their cube action in each.

    Returns None if either game ends before the opponent rolls.
    """
    if any(position.finished for position in faced) or CubeAction.DOUBLE_PASS in actions:
        return None
    rolled_in = [
        after_take(position) if action is CubeAction.DOUBLE_TAKE else position
        for position, action in zip(faced, actions, strict=True)
    ]
    better, worse = evaluator.each_reply(rolled_in)
    after_better = _equities(better, faced[0], rolled_in[0].cube)
    after_worse = _equities(worse, faced[1], rolled_in[1].cube)
    swings = {roll: after_worse[roll] - after_better[roll] for roll in ROLLS}
    done = [
        {roll: kinds_of_reply(position, roll, outcomes[roll].play) for roll in ROLLS}
        for position, outcomes in zip(faced, (better, worse), strict=True)
    ]
    groups = {
        kind: ReplyGroup(*(frozenset(roll for roll in ROLLS if kind in each[roll]) for each in done))
        for kind in ReplyKind
    }
    return ReplySwings(dict(sorted(swings.items(), key=lambda each: -each[1])), groups)


def _equities(outcomes: Outcomes, position: Position, cube: int) -> dict[Dice, float]:
    """Rescales equities from a game played at this `cube` to the position's own cube."""
    lost, won = worth(position, -cube), worth(position, cube)
    return {roll: lost + (won - lost) * (outcome.equity + 1) / 2 for roll, outcome in outcomes.items()}
