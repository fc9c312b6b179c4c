"""The solver's or the engine's answer to the question that a position asks."""

from pippish.backgammon import match_table
from pippish.backgammon.cube import CubeAction, Question, action_name, double_word, question_of, why_no_double
from pippish.backgammon.engine import CUBE_PLIES, PLAY_PLIES
from pippish.backgammon.position import Offer, Owner, Position
from pippish.backgammon.shots import shots_left_by
from pippish.backgammon.solution import Basis, Chances, RankedPlay, Ranking, Solution

from .figures import BASIS, chances_lines, counted, equity, percent


def headline(position: Position, solution: Solution) -> str:
    wins = _wins(position, solution.chances, solution.basis, CUBE_PLIES)
    if question_of(position) is Question.NO_CUBE:
        return f"**Equity {equity(solution.no_double)}** · {wins}"
    verdict = _answer_to_double(position, solution) if position.offer else _cube_action(position, solution)
    return f"**{verdict}** · {wins}"


def _wins(position: Position, chances: Chances, basis: Basis, plies: int) -> str:
    if basis is Basis.ENGINE:
        return f"{BASIS[basis]}, bgsage {plies}-ply"
    return f"{position.names[0]} wins {percent(chances.win)} ({BASIS[basis]})"


def cube_lines(position: Position, solution: Solution) -> list[str]:
    lines = [headline(position, solution), *chances_lines(position, solution.chances, solution.basis)]
    if question_of(position) is Question.NO_CUBE:
        return lines
    notes = _offer_notes(position, solution) if position.offer else []
    return [*lines, *_equities(position, solution), *notes, *_take_point(position)]


def wins_lines(position: Position, solution: Solution) -> list[str]:
    chances, basis = solution.chances, solution.basis
    return [
        f"Cubeless: {_wins(position, chances, basis, CUBE_PLIES)}",
        *chances_lines(position, chances, basis),
    ]


def no_cube_line(position: Position) -> str:
    return f"No cube decision: {why_no_double(position)}."


def _undecided(solution: Solution) -> str:
    return "Too close to call" if solution.error else "Optional"


def _cube_action(position: Position, solution: Solution) -> str:
    double = double_word(position)
    reply = "take or pass" if solution.taking_is_close else "take" if solution.action.takes else "pass"
    if solution.doubling_is_close:
        return (
            f"{_undecided(solution)}: {double} or {'hold' if solution.action.takes else 'play on'}; {reply}"
        )
    if solution.taking_is_close and solution.action.doubles:
        return f"{double.capitalize()}. {_undecided(solution)}: take or pass"
    if solution.is_beaver and solution.action is CubeAction.NO_DOUBLE:
        return f"No {double}, {'beaver' if _clear_beaver(solution) else 'take or beaver'}"
    return action_name(solution.action, position).capitalize()


def _answer_to_double(position: Position, solution: Solution) -> str:
    if solution.taking_is_close:
        return f"{_undecided(solution)}: take or pass"
    if solution.is_beaver:
        return f"{position.names[1]} should {'beaver' if _clear_beaver(solution) else 'take or beaver'}"
    return f"{position.names[1]} should {'take' if solution.action.takes else 'pass'}"


def _clear_beaver(solution: Solution) -> bool:
    return (solution.double_take or 0) < -solution.error


def _equities(position: Position, solution: Solution) -> list[str]:
    """In XG's order, each with its distance from the best. A spoiler shows a line's length, so all have one form."""
    double = double_word(position)
    rows = {
        f"No {double}": solution.no_double,
        f"{double.capitalize()}/{'beaver' if solution.is_beaver else 'take'}": 1 - solution.taking_gain,
        f"{double.capitalize()}/pass": 1.0,
    }
    return [f"{label}: {equity(value)} ({equity(value - solution.equity)})" for label, value in rows.items()]


def _offer_notes(position: Position, solution: Solution) -> list[str]:
    roller, opponent = position.names
    notes = []
    if not solution.action.doubles and not solution.doubling_is_close:
        notes.append(
            f"{roller}'s {double_word(position)} gave up {solution.doubling_loss(doubles=True):.3f}."
        )
    if position.offer is not Offer.DOUBLE and abs(taken := solution.double_take or 0) > solution.error:
        raccoon = f", and {roller}'s raccoon {'wrong' if taken < 0 else 'right'}" * (
            position.offer is Offer.RACCOON
        )
        notes.append(f"{opponent}'s beaver was {'right' if taken < 0 else 'wrong'}{raccoon}.")
    if position.owner is Owner.CENTRE and solution.chances.win < 0.5:
        notes.append(
            f"{roller} is the underdog, so this ID may be reversed. If {opponent} doubled, swap sides."
        )
    return notes


def _take_point(position: Position) -> list[str]:
    if not position.away:
        return []
    automatic = match_table.redoubles_at_once(position.away, position.cube)
    cube = "with the automatic redouble" if automatic else "dead cube"
    point = match_table.take_point(position.away, position.cube)
    return [f"{position.names[1]}'s take point: {percent(point)} ({cube}, no gammons)"]


def play_lines(position: Position, ranking: Ranking, *, most: int) -> list[str]:
    best = ranking.plays[0]
    lines = [
        f"**`{best.play}`** · {_wins(position, best.chances, ranking.basis, PLAY_PLIES)}",
        *chances_lines(position, best.chances, ranking.basis),
    ]
    return lines + [
        f"{n}. {ranked_play(position, ranking, each)}" for n, each in enumerate(ranking.plays[:most], start=1)
    ]


def ranked_play(position: Position, ranking: Ranking, ranked: RankedPlay) -> str:
    figure = (
        equity(ranked.equity)
        if ranked is ranking.plays[0]
        else _loss_note(ranking.loss(ranked), ranking.error)
    )
    leaves = f" · {counted(shots_left_by(ranked.play), 'shot')}" if position.contact else ""
    return f"`{ranked.play}` {figure}{leaves}"


def _loss_note(loss: float, error: float) -> str:
    if loss < (0.0005 if error else 0.00005):
        return "about as good" if error else "as good"
    return f"loses {loss:.{3 if loss >= 0.0005 else 4}f}" + " (too close to call)" * (loss <= error)
