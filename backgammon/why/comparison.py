"""Sets two plays side by side: what is traded, what each does on the board, and which replies matter."""

from dataclasses import dataclass
from typing import NamedTuple

from ..analysis import Analysis
from ..cube import CubeAction, risks_nothing
from ..evaluator import evaluator_for
from ..ideas.plays import Deed, deeds_of
from ..plays import Play
from ..position import Position
from ..solution import RankedPlay, Ranking, Solution
from .race_facts import RaceFacts, race_facts
from .reasons import Reason, reasons_for
from .replies import ReplySwings, compare_replies
from .trade import Part, trade

_LEAST_GAP = 0.001  # Even an exact gap that is smaller than this is not worth a reason.


class Candidate(NamedTuple):
    """One of the two plays. It has `race` in a race, and `deeds` in contact."""

    ranked: RankedPlay
    reply: Solution | None  # These are the opponent's prospects after it, unless it ends the game.
    race: RaceFacts | None
    deeds: list[Deed]

    @property
    def play(self) -> Play:
        return self.ranked.play

    @property
    def cube_action(self) -> CubeAction | None:
        """Returns the opponent's cube action after this play, or None if they cannot double."""
        return self.reply.action if self.reply and self.reply.double_take is not None else None


@dataclass(frozen=True, slots=True)
class Comparison:
    position: Position
    ranking: Ranking
    better: Candidate
    worse: Candidate
    parts: list[Part]
    replies: ReplySwings | None  # It is None where the replies do not bear out the gap, or are all alike.
    reasons: list[Reason]  # A race has none.

    @property
    def gap(self) -> float:
        return max(self.better.ranked.equity - self.worse.ranked.equity, 0.0)

    @property
    def is_close(self) -> bool:
        return self.gap <= max(self.ranking.error, _LEAST_GAP)


def plays_to_compare(analysis: Analysis) -> list[RankedPlay]:
    """Picks two plays, the better first: those that were named, made up with the best. A forced play has no rival."""
    assert analysis.ranking
    ranked = analysis.ranking.plays
    return sorted(list(dict.fromkeys([*analysis.named, *ranked]))[:2], key=ranked.index)


def compare_plays(analysis: Analysis) -> Comparison:
    """Explains the gap between the `plays_to_compare`, of which there must be two. In contact it runs the engine.

    The gap and its parts are the analysis's own figures, whoever made them.
    """
    assert analysis.ranking
    position = analysis.solved_as
    better, worse = (_candidate(position, ranked) for ranked in plays_to_compare(analysis))
    actions = [better.cube_action, worse.cube_action]
    is_doubled_anyway = risks_nothing(position) or set(actions) == {CubeAction.DOUBLE_TAKE}
    cube = 2 * position.cube if is_doubled_anyway else position.cube
    faced = [better.play.applied_to(position), worse.play.applied_to(position)]
    replies = compare_replies(evaluator_for(position), faced, actions)
    gap = better.ranked.equity - worse.ranked.equity
    if replies and abs(replies.gap - gap) > max(analysis.ranking.error, _LEAST_GAP, gap / 2):
        replies = None
    parts = trade(position, better.ranked, worse.ranked, cube=cube)
    reasons = reasons_for(position, better.play, worse.play, gap, replies) if position.contact else []
    return Comparison(
        position,
        analysis.ranking,
        better,
        worse,
        parts,
        replies if replies and replies.differ else None,
        reasons,
    )


def _candidate(position: Position, ranked: RankedPlay) -> Candidate:
    play = ranked.play
    faced = play.applied_to(position)
    reply = None if faced.finished else evaluator_for(position).solve(faced)
    if position.is_race:
        return Candidate(ranked, reply, race_facts(position, play), deeds=[])
    return Candidate(ranked, reply, None, deeds_of(position, play))
