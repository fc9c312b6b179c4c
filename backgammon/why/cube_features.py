"""Picks the features of the board that make a cube decision with contact what it is."""

from collections.abc import Iterator

from ..dice import ways, ways_of
from ..ideas.features import boards, on_the_bar, race
from ..ideas.kinds import (
    BACK_GAME,
    BEARING_IN,
    BLITZ,
    HOLDING,
    MIDDLE_GAME,
    PRIMING,
    RUNNING,
    GameKind,
    kind_of,
)
from ..ideas.plays import ESCAPES, HITS, MAKES, play_idea
from ..ideas.shapes import anchors, back_checkers, home_points, out_of_play, prime, rolls_that_leave_a_shot
from ..phrases import counted
from ..plays import Play
from ..position import BAR, Position
from ..shots import shots_that_matter
from ..surveys import RollSurvey

_MOST_GIVEN = 2
_A_THREAT = 11  # Rolls.
_MOSTLY = 0.6
_WAYS_TO_LOSE_THE_MARKET = {
    "hitting": HITS,
    "clearing a point": play_idea("clears from the rear"),
    "escaping": ESCAPES,
    "making a point": MAKES,
}


def what_makes_it(survey: RollSurvey) -> list[str]:
    """Names the kind of game, and then the roller's threats and troubles, and the race where it counts."""
    position = survey.position
    kind, view = kind_of(position)
    features = list(
        _of_coming_home(view) if kind in (BACK_GAME, BEARING_IN, HOLDING) else _of_a_fight(survey, kind, view)
    )
    is_closed_out = view.opponent[BAR] and home_points(view.roller) >= 5
    needs_the_race = kind in (HOLDING, RUNNING, MIDDLE_GAME, PRIMING) or (
        kind is BEARING_IN and not is_closed_out
    )
    return [kind.sentence(view), *features[:_MOST_GIVEN], *([race(position)] if needs_the_race else [])]


def _of_coming_home(view: Position) -> Iterator[str]:
    (leader, trailer), (ours, theirs) = view.names, view.sides
    if (exposed := shots_that_matter(Play((), ours, theirs))) >= _A_THREAT:
        yield f"{leader} has a blot that {exposed} rolls would hit as it stands."
    if not back_checkers(ours) and (rolls := ways_of(rolls_that_leave_a_shot(ours, theirs))):
        yield f"{leader} must leave a shot with {counted(rolls, 'roll')}."
    if exposed_too := shots_that_matter(Play((), theirs, ours)):
        yield f"{leader} can hit with {counted(exposed_too, 'roll')}."
    buried = f", and {out_of_play(theirs)} checkers out of play" if out_of_play(theirs) > 2 else ""
    yield f"To contain a hit checker, {trailer} has {counted(home_points(theirs), 'home point')}{buried}."


def _of_a_fight(survey: RollSurvey, kind: GameKind, view: Position) -> Iterator[str]:
    position = survey.position
    (roller, opponent), (ours, theirs) = position.names, position.sides
    is_pressing = view.colour is position.colour
    if theirs[BAR] and not (kind in (BLITZ, RUNNING) and is_pressing):
        yield f"{on_the_bar(opponent, theirs, ours)}."
    if ours[BAR] and not (kind in (BLITZ, RUNNING) and not is_pressing):
        yield f"{on_the_bar(roller, ours, theirs)}."
    if (hits := ways_of(roll for roll, outcome in survey.outcomes.items() if outcome.play.hits)) >= _A_THREAT:
        yield f"{roller} hits{' another' if theirs[BAR] else ''} with {hits} rolls."
    if kind is not MIDDLE_GAME and back_checkers(ours) and len(row := prime(theirs, ours)) < 4:
        blocked = f", behind {len(row)} points in a row" if len(row) > 2 else ""
        yield f"{roller} still has {counted(back_checkers(ours), 'checker')} back{blocked}."
    if kind is not BLITZ and is_pressing and anchors(theirs):
        yield f"{opponent} is anchored on {roller}'s {BAR - anchors(theirs)[0]} point."
    if home_points(ours) != home_points(theirs):
        yield boards(position)


def how_the_market_goes(survey: RollSurvey) -> str | None:
    """Names what most of the market losers do, as in "hitting", if they have that in common."""
    weights = {roll: ways(roll) * (outcome.pass_next_turn or 0) for roll, outcome in survey.outcomes.items()}
    for name, idea in _WAYS_TO_LOSE_THE_MARKET.items():
        doing = sum(
            weights[roll]
            for roll, outcome in survey.outcomes.items()
            if idea.points(survey.position, outcome.play)
        )
        if survey.position.contact and doing > _MOSTLY * sum(weights.values()):
            return name
    return None
