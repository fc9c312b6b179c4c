"""Turns an analysis into a puzzle: the choices to offer, and what each loses."""

from ..analysis import Analysis
from ..cube import CubeAction, Question, action_name, question_of, why_no_double
from ..match_table import FURTHEST
from ..plays import Play
from ..position import OFF, Offer, Position, PositionError
from ..solution import Basis, RankedPlay, Ranking, Solution
from .puzzle import Choice, Kind, Puzzle

TOLERANCE = 0.02
"""A choice that loses no more than this is not marked wrong."""

RACE_PLAY_TOLERANCE = 0.01
"""The tolerance for plays in a race is smaller, because they are much closer and the solver can tell them apart."""

CLEAR_MARGIN = 0.04
"""This is well outside the engine's margins. If its first two choices are closer, they may be the wrong way round."""

PLAYS_OFFERED = 4


def puzzle_from(analysis: Analysis, kind: Kind = Kind.CUBE) -> Puzzle:
    """Makes a puzzle of the position's own question. Raises PositionError if it has none that can be graded."""
    position = analysis.position
    if position.finished:
        raise PositionError("That game is over, so there is nothing to ask.")
    if question_of(position) is Question.NO_CUBE:
        raise PositionError(f"There is no cube decision to ask about: {why_no_double(position)}.")
    if position.offer in (Offer.BEAVER, Offer.RACCOON):
        raise PositionError("That double has already been answered, so there is nothing to ask.")
    if analysis.beyond_table:
        raise PositionError(f"The match table stops at {FURTHEST}-away, so I cannot grade that score.")
    if analysis.ranking:
        choices = _play_choices(analysis.ranking, analysis.included)
    elif analysis.solution:
        choices = _cube_choices(position, analysis.solution)
    else:
        raise PositionError("That position still has contact, so only the engine can grade it.")
    return Puzzle(position, kind, _topic(analysis) if kind is Kind.CUBE else kind, choices)


def is_too_close_to_call(puzzle: Puzzle) -> bool:
    return puzzle.graded_by_engine and puzzle.margin < CLEAR_MARGIN


def _topic(analysis: Analysis) -> Kind:
    position = analysis.position
    if not analysis.counts:
        return Kind.CONTACT_PLAY if position.dice else Kind.CONTACT_CUBE
    if position.dice:
        return Kind.PLAY
    return Kind.MATCH if position.away else Kind(analysis.counts.at_the_board.name)


def _graded(
    value: Play | CubeAction, label: str, loss: float, error: float, tolerance: float = TOLERANCE
) -> Choice:
    loss = 0.0 if loss <= error else round(loss, 6)
    return Choice(label, loss, loss <= tolerance, value)


def _cube_choices(position: Position, solution: Solution) -> tuple[Choice, ...]:
    if position.offer:
        labels = {CubeAction.DOUBLE_TAKE: "Take", CubeAction.DOUBLE_PASS: "Pass"}
        losses = {action: solution.taking_loss(takes=action.takes) for action in labels}
    else:
        may_gammon = not position.opponent[OFF] and (position.contact or solution.chances.gammon[0] > 0.01)
        actions = [action for action in CubeAction if action is not CubeAction.TOO_GOOD or may_gammon]
        labels = {action: action_name(action, position).capitalize() for action in actions}
        losses = {action: solution.loss(action) for action in actions}
    least = min(losses.values())
    return tuple(
        _graded(action, labels[action], loss - least, solution.error) for action, loss in losses.items()
    )


def _play_choices(ranking: Ranking, included: RankedPlay | None) -> tuple[Choice, ...]:
    if len(ranking.plays) == 1:
        raise PositionError("That roll has only one play, so there is nothing to ask.")
    offered = offered_plays(ranking, included)
    tolerance = RACE_PLAY_TOLERANCE if ranking.basis in (Basis.EXACT, Basis.SOLVED) else TOLERANCE
    graded = (
        _graded(each.play, str(each.play), ranking.loss(each), ranking.error, tolerance) for each in offered
    )
    return tuple(sorted(graded, key=lambda choice: choice.label))


def offered_plays(ranking: Ranking, included: RankedPlay | None) -> list[RankedPlay]:
    """Returns the best few plays, best first. The included play is always among them."""
    offered = list(ranking.plays[:PLAYS_OFFERED])
    if included and included not in offered:
        offered[-1] = included
    return offered
