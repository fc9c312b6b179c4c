"""Compares two plays against each of the opponent's 21 replies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..cube import CubeAction, after_take
from ..dice import ROLLS, ways
from ..evaluator import Evaluator
from ..match_table import worth
from ..position import Dice, Position
from ..solution import Outcomes

_MOST_NAMED = 3
_LEAST_SHARE_NAMED = 0.1


@dataclass(frozen=True, slots=True)
class ReplySwings:
    swings: dict[Dice, float]  # The better play gains this much against each reply. The largest comes first.
    extra_hits: tuple[Dice, ...]  # Played in the best way, these hit after the worse play only.

    @property
    def gap(self) -> float:
        return self.worth_of(ROLLS)

    def worth_of(self, rolls: Iterable[Dice]) -> float:
        """Returns the part of the gap between the plays that these replies make."""
        return sum(ways(roll) * self.swings[roll] for roll in rolls) / 36

    def make_most(self, rolls: Iterable[Dice]) -> bool:
        """Says whether these replies hold over half of all that the better play gains."""
        return self.worth_of(rolls) > self.worth_of(self.against_the_worse) / 2

    @property
    def against_the_worse(self) -> list[Dice]:
        return [roll for roll, swing in self.swings.items() if swing > 0]

    @property
    def weightiest(self) -> list[Dice]:
        """Lists the few replies that add most to the gap, counting how often each is rolled."""
        rolls = sorted(self.against_the_worse, key=lambda roll: -self.worth_of([roll]))[:_MOST_NAMED]
        return [roll for roll in rolls if self.worth_of([roll]) >= _LEAST_SHARE_NAMED * self.worth_of(rolls)]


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
    return ReplySwings(
        swings=dict(sorted(swings.items(), key=lambda each: -each[1])),
        extra_hits=tuple(roll for roll in ROLLS if worse[roll].play.hits and not better[roll].play.hits),
    )


def _equities(outcomes: Outcomes, position: Position, cube: int) -> dict[Dice, float]:
    """Rescales equities from a game played at this `cube` to the position's own cube."""
    lost, won = worth(position, -cube), worth(position, cube)
    return {roll: lost + (won - lost) * (outcome.equity + 1) / 2 for roll, outcome in outcomes.items()}
