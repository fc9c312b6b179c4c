"""Says why a cube action is right: first the board, then the taker's side of it, and then the doubler's."""

from pippish.backgammon import Analysis, CubeAction, Owner, Position, Solution
from pippish.backgammon.cube import double_word, has_free_drop, why_no_double
from pippish.backgammon.dice import roll_name, ways
from pippish.backgammon.ideas.kinds import kind_in_words
from pippish.backgammon.phrases import joined
from pippish.backgammon.surveys import RollSurvey
from pippish.backgammon.take_point import TakePointParts
from pippish.backgammon.why.cube_features import what_makes_it

from .blocks import Block, Line, Note, Title
from .chances import source_of
from .cube import cube_title
from .figures import capitalised, equity, percent, whole_percent
from .surveys import market_losers

_LEAST_PART = 0.003  # A smaller part of a take point is of no use at the board.
_LARGE_PART = 0.025
_FREE_DROP = "{taker} has a free drop, since {doubler} needs as many wins after a pass as before it."
_LEAST_GAMMON = 0.001
_LEAST_GAIN = 0.001
_HOPELESS, _NEARLY_ALWAYS = 0.95, 0.9
_FEW_LOSERS = 0.2


def why_cube(analysis: Analysis, survey: RollSurvey) -> list[Block]:
    position, solution = analysis.solved_as, analysis.solution
    assert solution
    source = Note(f"{capitalised(source_of(solution))}{', for money' if analysis.beyond_table else ''}")
    title = Title(cube_title(analysis, solution))
    on_the_board = [Line(" ".join(what_makes_it(survey)))] if position.contact else []
    if reason := why_no_double(analysis.position):
        return [
            title,
            *on_the_board,
            Line(f"There is no cube decision: {reason}."),
            _best_and_worst(survey),
            source,
        ]
    assert analysis.take_point is not None
    assert analysis.take_point_parts
    parts = analysis.take_point_parts
    if position.contact:
        take: list[Block] = [
            Line(
                " ".join(
                    [
                        _the_take(position, solution, analysis.take_point),
                        *_main_cause(position, solution, parts),
                    ]
                )
            )
        ]
    else:
        take = [
            Line(_the_take(position, solution, analysis.take_point)),
            *_what_moves_it(position, solution, parts),
        ]
    return [title, *on_the_board, *take, Line(" ".join(_the_double(position, solution, survey))), source]


def main_cube_reason(analysis: Analysis) -> Line:
    position = analysis.solved_as
    if position.contact or not analysis.solution or analysis.take_point is None:
        return Line(kind_in_words(position))
    return Line(_the_take(position, analysis.solution, analysis.take_point))


def _main_cause(position: Position, solution: Solution, parts: TakePointParts) -> list[str]:
    """Names the one thing that takes the take point far from the usual one."""
    doubler, taker = position.names
    if has_free_drop(position):
        return [_FREE_DROP.format(taker=taker, doubler=doubler)]
    beyond_usual = parts.score + parts.gammons + parts.recube + parts.rest
    if not 0.5 <= solution.chances.win <= _HOPELESS or abs(beyond_usual) < _LARGE_PART:
        return []
    if beyond_usual > 0 and parts.gammons >= max(parts.score, _LARGE_PART):
        return [f"That is so high because {doubler} wins {percent(solution.chances.gammon[0])} gammons."]
    if position.away and parts.score * beyond_usual > 0:
        return [
            f"The score {'raises' if beyond_usual > 0 else 'lowers'} that from the usual {parts.usual:.0%}."
        ]
    return []


def _best_and_worst(survey: RollSurvey) -> Line:
    roller, rolls = survey.position.names[0], list(survey.outcomes)
    best, worst = survey.outcomes[rolls[0]].equity, survey.outcomes[rolls[-1]].equity
    if equity(best) == equity(worst):
        return Line(f"Every roll leaves {roller} at {equity(best)}.")
    ends = f"from {equity(best)} after {roll_name(rolls[0])} to {equity(worst)} after {roll_name(rolls[-1])}"
    return Line(f"{roller}'s equity runs {ends}.")


def _the_take(position: Position, solution: Solution, needed: float) -> str:
    taker = position.names[1]
    chances = f"{taker} wins {percent(1 - solution.chances.win)} and needs {percent(needed)}"
    if solution.taking_is_close:
        return f"{chances}, so there is little in the take."
    if solution.is_beaver and not solution.beavering_is_close:
        return f"{chances}. Holding the cube, {taker} is the favourite, so can beaver."
    wrong = "passing" if solution.action.takes else "taking"
    return f"{chances}, so {wrong} loses {abs(solution.taking_gain):.3f}."


def _what_moves_it(position: Position, solution: Solution, parts: TakePointParts) -> list[Block]:
    """Explains how the take point differs from the usual one, the largest cause first."""
    doubler, taker = position.names
    if has_free_drop(position):
        return [Line(_FREE_DROP.format(taker=taker, doubler=doubler))]
    has_recube = not position.away or position.away[1] > 2 * position.cube
    recube = "no useful" if parts.has_no_recube else "a weak" if parts.recube > 0 else "a strong"
    causes = {"the score": parts.score, "gammons": parts.gammons, f"{recube} recube": parts.recube}
    changes = [
        f"{'add' if size > 0 else 'take off'} {100 * abs(size):.1f} for {cause}"
        for cause, size in [*sorted(causes.items(), key=lambda each: -abs(each[1])), ("the rest", parts.rest)]
        if abs(size) >= _LEAST_PART
    ]
    if not changes or not 0.5 <= solution.chances.win <= _HOPELESS:  # Only a close take needs the reasons.
        return []
    sentences = [f"From the usual take point of {percent(parts.usual)}, {joined(changes)}."]
    doublers, takers = solution.chances.gammon
    if parts.gammons > 0.01:
        sentences.append(f"{doubler} wins {percent(doublers)} gammons.")
    elif parts.gammons < -0.01:
        sentences.append(f"{taker} wins {percent(takers)} gammons.")
    if position.away and position.away[0] <= 2 * position.cube and has_recube:
        sentences.append(f"{taker} would redouble at once.")
    elif not has_recube:
        sentences.append(f"{taker} would have no recube.")
    return [Line(" ".join(sentences))]


def _the_double(position: Position, solution: Solution, survey: RollSurvey) -> list[str]:
    doubler, double = position.names[0], double_word(position)
    if solution.doubles_at_once:
        return [f"Losing this game loses {doubler} the match anyway, so the {double} risks nothing."]
    if all(abs(abs(each.equity) - 1) < _LEAST_GAIN for each in survey.outcomes.values()):
        winners = sum(ways(roll) for roll, each in survey.outcomes.items() if each.equity > 0)
        if 0 < winners < 36:
            doubling = f"doubling {'gains' if solution.doubling_gain >= 0 else 'loses'}"
            settled = f"This roll settles the game: {winners} of the 36 win for {doubler}"
            return [f"{settled}, so {doubling} {abs(solution.doubling_gain):.3f}."]
    if not solution.action.takes:
        return _cash_or_play_on(position, solution, survey)
    gain, doubling = solution.doubling_gain, f"{double[:-1]}ing"
    if solution.doubling_is_close:
        verdict = f"There is little between {doubling} and waiting."
    elif gain > 0:
        verdict = f"{doubling.capitalize()} gains {gain:.3f}."
    else:
        verdict = f"Waiting is better by {-gain:.3f}."
    if not survey.has_market:  # Another judge made this a take, so its market is in doubt.
        return [verdict]
    if gain > 0 or solution.doubling_is_close:
        return [verdict, market_losers(survey)]
    return [verdict, *_why_wait(position, solution, survey)]


def _why_wait(position: Position, solution: Solution, survey: RollSurvey) -> list[str]:
    doubler, taker = position.names
    if solution.chances.win < 0.5:
        return [f"{doubler} is the underdog, so a double raises the stakes for {taker}."]
    sentences = [market_losers(survey, are_few=survey.pass_next_turn < _FEW_LOSERS)]
    if position.owner is Owner.ROLLER:
        sentences.append(f"Holding the cube also keeps {taker} from doubling.")
    return sentences


def _cash_or_play_on(position: Position, solution: Solution, survey: RollSurvey) -> list[str]:
    doubler, gammons = position.names[0], solution.chances.gammon[0]
    if solution.jacoby and gammons >= _LEAST_GAMMON:
        return ["Under the Jacoby rule a gammon needs a turned cube, so there is nothing to play on for."]
    if gammons < _LEAST_GAMMON:
        return [_why_cash_now(doubler, solution, survey)]
    if solution.doubling_is_close:
        verdict = "There is little between cashing and playing on"
    elif solution.action is CubeAction.TOO_GOOD:
        verdict = f"Playing on gains {-solution.doubling_gain:.3f} over cashing"
    else:
        verdict = f"Cashing gains {solution.doubling_gain:.3f} over playing on"
    stakes = (
        f"{doubler} wins {percent(gammons)} gammons and loses {percent(1 - solution.chances.win)} of games"
    )
    if not survey.pass_next_turn:
        return [f"{verdict}: {stakes}."]
    return [
        f"{verdict}: {stakes}.",
        f"Next turn it is still a pass {whole_percent(survey.pass_next_turn)} of the time.",
    ]


def _why_cash_now(doubler: str, solution: Solution, survey: RollSurvey) -> str:
    if solution.doubling_gain <= max(solution.error, _LEAST_GAIN):
        return f"Waiting would risk next to nothing, but {doubler} has no gammon to play on for."
    waiting = f"Waiting loses {solution.doubling_gain:.3f}"
    if survey.pass_next_turn > _NEARLY_ALWAYS:
        return f"{waiting}, and there is no gammon to play on for."
    still = whole_percent(survey.pass_next_turn)
    return f"{waiting}, since {doubler} can still cash next turn only {still} of the time."
