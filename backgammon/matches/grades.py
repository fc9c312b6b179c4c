"""Works out what each decision lost, and whether it counts towards a PR by XG's rule."""

from dataclasses import dataclass

from ..analysis import Analysis, as_solved
from ..game import Action, Turn
from ..plays import Play, legal_plays
from ..solution import Ranking, Solution
from ..solver import rank_plays, solve

LEAST_AT_STAKE = 0.0001
_FAR_FROM_A_DOUBLE = 0.2


@dataclass(frozen=True, slots=True)
class Grade:
    turn: Turn
    loss: float
    counts: bool
    judged: Solution | Ranking | None = None  # It is None where a glance shows that there was no decision.

    @property
    def best(self) -> Play | Action:
        if isinstance(self.judged, Ranking):
            return self.judged.plays[0].play
        assert self.judged
        equities = cube_equities(self.turn, self.judged)
        return max(equities, key=equities.__getitem__)

    @property
    def equity(self) -> float | None:
        """Returns the roller's equity after a play or an answer to a double, and None after any other decision."""
        if isinstance(self.judged, Ranking):
            return self.judged.plays[0].equity - self.loss
        if self.judged and self.turn.action.answers_a_double:
            return -cube_equities(self.turn, self.judged)[self.turn.action]
        return None


def grade_race(turn: Turn) -> Grade:
    position = as_solved(turn.position)
    if not position.dice:
        return grade_cube(turn, solve(position))
    ranking = rank_plays(position, position.dice, including=turn.plays)
    best = ranking.plays[0]
    # A ranking holds only the first few plays. While the game is open, the rest are surely worse.
    is_open = any(
        LEAST_AT_STAKE < each < 1 - LEAST_AT_STAKE for each in (best.chances.win, *best.chances.gammon)
    )
    has_more = (
        is_open and abs(best.equity) != 1 and len(legal_plays(position, position.dice)) > len(ranking.plays)
    )
    return grade_play(turn, ranking, at_stake=has_more or ranking.loss(ranking.plays[-1]) >= LEAST_AT_STAKE)


def loss_in(analysis: Analysis, turn: Turn) -> float:
    """Returns what a choice loses. The analysis must include any play that was made."""
    if analysis.ranking:
        return grade_play(turn, analysis.ranking, at_stake=True).loss
    assert analysis.solution
    return grade_cube(turn, analysis.solution).loss


def grade_play(turn: Turn, ranking: Ranking, *, at_stake: bool) -> Grade:
    """Grades a play. The ranking must include the play that was made."""
    made = next(each for each in ranking.plays if each.play == turn.play)
    return Grade(turn, ranking.loss(made), at_stake, ranking)


def grade_cube(turn: Turn, solution: Solution) -> Grade:
    equities = cube_equities(turn, solution)
    return Grade(turn, max(equities.values()) - equities[turn.action], cube_counts(turn, solution), solution)


def cube_counts(turn: Turn, solution: Solution) -> bool:
    if turn.action is not Action.NO_DOUBLE:
        return True
    return solution.no_double > 0 and -solution.doubling_gain < _FAR_FROM_A_DOUBLE


def cube_equities(turn: Turn, solution: Solution) -> dict[Action, float]:
    """Returns the equity of each cube action that this turn's player could have chosen, from their own side."""
    assert solution.double_take is not None
    if not turn.action.answers_a_double:
        return {
            Action.NO_DOUBLE: solution.no_double,
            Action.DOUBLE: solution.no_double + solution.doubling_gain,
        }
    answers = {Action.TAKE: -solution.double_take, Action.PASS: -1.0}
    if solution.beavers or turn.action is Action.BEAVER:
        answers[Action.BEAVER] = -2 * solution.double_take
    return answers
