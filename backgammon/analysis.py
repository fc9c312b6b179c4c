"""Everything that Pippish works out about one position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from . import match_table
from .contact import ContactCounts, count_contact
from .counts import Counts, SideCount
from .cube import Question, question_of, risks_nothing
from .methods.verdict import MethodName, Verdict
from .plays import Play
from .position import NO_CUBE_LIMIT, Offer, Position
from .solution import RankedPlay, Ranking, Solution
from .solver import rank_plays, solve
from .take_point import TakePointParts, own_take_point, take_point_parts

__all__ = ["Analysis", "Counts", "FormulaError", "SideCount", "analyse", "as_solved", "complete"]

_LEAST_SHOWN = 0.0005  # A smaller cost would be written as 0.000.


class FormulaError(NamedTuple):
    """A method whose cube action loses more than the solver's own margin of error."""

    method: MethodName
    cost: float


@dataclass(frozen=True, slots=True)
class Analysis:
    """An immutable analysis, whose fields solve nothing when read. A finished game has only its position."""

    position: Position
    counts: Counts | None = None  # Only a race has counts.
    solution: Solution | None = None  # It is set before the roll. In contact, only the engine gives one.
    ranking: Ranking | None = None  # It is set after the roll. In contact, only the engine gives one.
    contact: ContactCounts | None = None
    included: RankedPlay | None = None  # This is the first of `named`.
    take_point: float | None = None  # This is the opponent's, and is set for a cube decision.
    formula_errors: tuple[FormulaError, ...] = ()
    named: tuple[RankedPlay, ...] = ()  # The ranking was asked to include these plays, in this order.

    @property
    def beyond_table(self) -> bool:
        """Says whether the score is beyond the match table, so that the equities are for money."""
        return not match_table.covers(self.position)

    @property
    def has_verdict(self) -> bool:
        return bool(self.solution or self.ranking)

    @property
    def solved_as(self) -> Position:
        return as_solved(self.position)

    @property
    def take_point_parts(self) -> TakePointParts | None:
        if not self.solution or self.take_point is None:
            return None
        return take_point_parts(self.solved_as, self.solution)

    def cost_of(self, method: MethodName) -> float | None:
        """Returns what following this method loses, or None where the method is not shown to be wrong."""
        return dict(self.formula_errors).get(method)

    def cost_by(self, verdict: Verdict) -> float | None:
        """Does the same as `cost_of`, for any verdict on this position."""
        if not self.solution or self.take_point is None:
            return None
        if question_of(self.position) is Question.TAKE:
            cost = self.solution.taking_loss(takes=verdict.take)
        else:
            cost = self.solution.loss(verdict.action(self.position.owner))
        return cost if cost > max(self.solution.error, _LEAST_SHOWN) else None


def analyse(position: Position, *, including: Play | Sequence[Play] | None = None) -> Analysis:
    """Counts and solves a race, or counts the shots in contact. It accepts any position, and never asks the engine.

    The figures are the same whichever seat is on roll. `including` is a legal play, or several, to rank however poor.
    """
    including = [including] if isinstance(including, Play) else including or []
    if not position.is_race:
        return complete(position)
    solved_as = as_solved(position)
    if position.dice:
        return complete(position, rank_plays(solved_as, position.dice, including=including), including)
    return complete(position, solve(solved_as))


def complete(
    position: Position, judged: Solution | Ranking | None = None, including: Sequence[Play] = ()
) -> Analysis:
    """Builds the whole analysis around a result from the solver or the engine."""
    counts = Counts(position) if position.is_race else None
    analysis = Analysis(position, counts, contact=count_contact(position) if position.contact else None)
    if isinstance(judged, Ranking):
        named = tuple(each for play in including for each in judged.plays if each.play == play)
        return replace(analysis, ranking=judged, included=next(iter(named), None), named=named)
    if not judged or question_of(position) is Question.NO_CUBE:
        return replace(analysis, solution=judged)
    judged = replace(judged, risks_nothing=risks_nothing(as_solved(position)))
    analysis = replace(analysis, solution=judged, take_point=own_take_point(as_solved(position), judged))
    return replace(analysis, formula_errors=_formula_errors(analysis, counts) if counts else ())


def as_solved(position: Position) -> Position:
    """Returns the position to solve, which is this one or, beyond the match table, the same one for money."""
    if not match_table.covers(position):
        return replace(position.at_score(None), cube_limit=NO_CUBE_LIMIT)  # A match has no cube limit.
    if not position.away and position.offer in (Offer.BEAVER, Offer.RACCOON):
        return replace(position, beavers=True)  # The beaver overrides the ID's rules field.
    return position


def _formula_errors(analysis: Analysis, counts: Counts) -> tuple[FormulaError, ...]:
    verdicts = filter(None, [*counts.verdicts, counts.at_the_score])
    return tuple(FormulaError(each.name, cost) for each in verdicts if (cost := analysis.cost_by(each)))
