"""Finds the nearest positions in which a decision goes the other way. Each is judged at the full depth."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from ..analysis import Analysis
from ..cube import Question, question_of
from ..edits import Edit, anchored, brought_to, edited, escaped, pips_added, sides_for, taken_from
from ..evaluator import evaluator_for
from ..ideas.shapes import anchors, back_checkers
from ..phrases import counted
from ..plays import Play, legal_plays, play_of
from ..position import BAR, HOME, OFF, Owner, Position, PositionError, points_of, rearmost
from ..shots import blots_left_by
from .comparison import plays_to_compare

_MOST_PIPS_IN_A_RACE, _MOST_PIPS_IN_CONTACT = 32, 16
_MOST_SINGLE_CHANGES, _MOST_SCORES = 2, 2
_LEAST_LEAD = 0.001  # A smaller lead for the other play would be written as none.
_SCORES = {
    "For money": None,
    "At double match point": (1, 1),
    "At gammon go": (2, 1),
    "At gammon save": (1, 2),
    "Leading 2-away v 4-away": (2, 4),
    "Trailing 4-away v 2-away": (4, 2),
}


class Flip(NamedTuple):
    cause: str  # This begins a sentence, as in "With White 3 pips worse".
    analysis: Analysis
    edits: Sequence[Edit] = ()


class Flips(NamedTuple):
    analysis: Analysis
    flips: list[Flip]
    most_pips: int  # The race was changed by up to this much.


Judgement = Callable[[Position], Analysis | None]
"""It gives a changed position's analysis if the decision is different there, and otherwise None."""


def can_flip(position: Position) -> bool:
    if position.dice:
        return not position.finished and len(legal_plays(position, position.dice)) > 1
    return question_of(position) in (Question.DOUBLE, Question.TAKE)


def find_flips(analysis: Analysis) -> Flips:
    """Takes the analysis of a cube decision, or of a roll with two plays or more. In contact it runs the engine."""
    position = analysis.solved_as
    most_pips = _MOST_PIPS_IN_CONTACT if position.contact else _MOST_PIPS_IN_A_RACE
    if not analysis.ranking:
        judge = partial(_other_action, _decision(analysis))
        flips = [*_by_the_race(position, judge, most_pips), *_by_one_change(analysis, judge)]
        return Flips(analysis, flips, most_pips)
    better, worse = (each.play for each in plays_to_compare(analysis))
    judge = partial(_other_play, better, worse)
    moved = [point for move in (*better.moves, *worse.moves) for point in (move.start, move.end)]
    flips = [
        *_by_the_race(position, judge, most_pips, sparing=moved),
        *islice(_among(_other_scores(position), judge), _MOST_SCORES),
        *_among(_other_cubes(position), judge),
    ]
    return Flips(analysis, flips, most_pips)


def _decision(analysis: Analysis) -> object:
    assert analysis.solution
    action = analysis.solution.action
    return action.takes if analysis.position.offer else action


def _other_action(usual: object, position: Position) -> Analysis | None:
    analysis = evaluator_for(position).analyse(position)
    return analysis if _decision(analysis) != usual else None


def _other_play(better: Play, worse: Play, position: Position) -> Analysis | None:
    """The same moves are made on the changed board, if they are still legal there."""
    assert position.dice
    evaluator, legal = evaluator_for(position), legal_plays(position, position.dice)
    first, second = play_of(position, better.moves), play_of(position, worse.moves)
    if first not in legal or second not in legal or evaluator.best_of(position, [first, second]) == first:
        return None
    analysis = evaluator.analyse(position, including=(second, first))
    now_ahead, now_behind = analysis.named
    return analysis if now_ahead.equity - now_behind.equity >= _LEAST_LEAD else None


def _by_the_race(
    position: Position, judge: Judgement, most: int, sparing: Sequence[int] = ()
) -> Iterator[Flip]:
    """Halves the range of pips, and so finds a change that flips the decision where one pip less does not."""
    for direction, word in ((-1, "better"), (1, "worse")):
        shifts = list(
            takewhile(bool, (_shift(position, direction * pips, sparing) for pips in range(1, most + 1)))
        )
        too_few, enough, flip = 0, len(shifts), None
        size = enough
        while size > too_few:
            if found := judge(edited(position, shifts[size - 1])):
                flip = Flip(
                    f"With {position.names[0]} {counted(size, 'pip')} {word} off", found, shifts[size - 1]
                )
                enough = size
            else:
                too_few = size
            size = (too_few + enough) // 2
        if flip:
            yield flip


def _shift(position: Position, pips: int, sparing: Sequence[int]) -> list[Edit]:
    """Moves the roller's checkers or else the opponent's, but not so as to make or break a point in contact."""
    theirs_spared = [BAR - point for point in sparing]
    for colour, count, spared in (
        (position.colour, pips, sparing),
        (position.colour.other, -pips, theirs_spared),
    ):
        with suppress(PositionError):
            edits = pips_added(position, colour, count, sparing=spared)
            if not position.contact or _points_held(edited(position, edits)) == _points_held(position):
                return edits
    return []


def _points_held(position: Position) -> list[bool]:
    return [count > 1 for side in position.sides for count in side[1:BAR]]


def _by_one_change(analysis: Analysis, judge: Judgement) -> list[Flip]:
    """Keeps the smallest change that helps the roller, and the smallest that hurts."""

    def swing(flip: Flip) -> float:
        assert flip.analysis.solution
        assert analysis.solution
        return (flip.analysis.solution.double_take or 0) - (analysis.solution.double_take or 0)

    position, flips = analysis.solved_as, []
    for cause, make in _single_changes(position):
        with suppress(PositionError):
            changed = edited(position, edits := make())
            if edits and not changed.finished and (found := judge(changed)):
                flips.append(Flip(cause, found, edits))
    flips.sort(key=lambda flip: abs(swing(flip)))
    each_way = {swing(flip) > 0: flip for flip in reversed(flips)}
    return list(each_way.values()) if len(each_way) > 1 else flips[:_MOST_SINGLE_CHANGES]


def _single_changes(position: Position) -> Iterator[tuple[str, Callable[[], list[Edit]]]]:
    for colour in (position.colour, position.colour.other):
        name, (ours, theirs) = colour.value, sides_for(position, colour)
        if rearmost(ours) <= HOME:
            yield f"With one more of {name}'s off", partial(list, [Edit(colour, points_of(ours)[0], OFF)])
        if not position.contact:
            continue
        if ours[BAR]:
            yield (
                f"With one of {name}'s in from the bar",
                partial(taken_from, position, colour, BAR, ours[BAR] - 1),
            )
        if blots_left_by(Play((), ours, theirs)):
            yield (
                f"With {'another' if ours[BAR] else 'one'} of {name}'s on the bar",
                partial(brought_to, position, colour, BAR, ours[BAR] + 1),
            )
        if back_checkers(ours) > 1 and not anchors(ours):
            yield f"With an anchor for {name}", partial(anchored, position, colour)
        if back_checkers(ours) and not anchors(ours) and not ours[BAR]:
            yield f"With one of {name}'s back checkers out", partial(escaped, position, colour)
        lacking = [point for point in (6, 5, 4, 7, 3) if ours[point] < 2 and not theirs[BAR - point]]
        if lacking and rearmost(ours) > HOME:
            yield (
                f"With {name}'s {lacking[0]} point made",
                partial(brought_to, position, colour, lacking[0], 2),
            )


def _among(variants: Iterator[tuple[str, Position]], judge: Judgement) -> Iterator[Flip]:
    return (Flip(cause, found) for cause, variant in variants if (found := judge(variant)))


def _other_scores(position: Position) -> Iterator[tuple[str, Position]]:
    """A match's cube is put back in the middle, so that each score is what its name says."""
    for cause, away in _SCORES.items():
        if away != position.away:
            centred = replace(position, cube=1, owner=Owner.CENTRE) if away else position
            yield cause, centred.at_score(away, crawford=away is not None and away.count(1) == 1)


def _other_cubes(position: Position) -> Iterator[tuple[str, Position]]:
    roller, opponent = position.names
    causes = {
        Owner.CENTRE: "With the cube centred",
        Owner.ROLLER: f"With {roller} holding the cube",
        Owner.OPPONENT: f"With {opponent} holding the cube",
    }
    for owner, cause in causes.items():
        if owner is not position.owner and not position.crawford and position.away != (1, 1):
            yield (
                cause,
                replace(position, owner=owner, cube=1 if owner is Owner.CENTRE else max(position.cube, 2)),
            )
