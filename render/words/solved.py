"""The solver's or the engine's answer to the question that a position asks."""

from pippish.backgammon import (
    Analysis,
    Basis,
    Chances,
    CubeAction,
    Offer,
    Owner,
    Position,
    RankedPlay,
    Ranking,
    Solution,
)
from pippish.backgammon.cube import Question, action_name, double_word, question_of

from .blocks import Block, Code, Headline, Line, Plays, Table
from .figures import BASIS, counted, equity, percent

_LEAST_SHOWN = 0.0005  # Of an equity or a chance.


def headline(position: Position, solution: Solution, *, source: str | None = None) -> Headline:
    if question_of(position) is Question.NO_CUBE:
        title = f"Equity {equity(solution.no_double)}"
    elif position.offer:
        title = _answer_to_double(position, solution)
    else:
        title = _cube_action(position, solution)
    return Headline(title, [_wins(position, solution.chances, solution)], source)


def cube_decision(analysis: Analysis, solution: Solution) -> list[Block]:
    position = analysis.solved_as
    blocks = [headline(position, solution), *_gammons(position, solution.chances, solution.basis)]
    if question_of(position) is Question.NO_CUBE:
        return blocks
    blocks.append(_equities(position, solution))
    if position.offer:
        blocks += _offer_notes(position, solution)
    if analysis.take_point is not None:
        blocks.append(_take_point(position, analysis.take_point))
    return blocks


def cubeless_chances(position: Position, solution: Solution) -> list[Block]:
    wins = Line(f"Cubeless: {_wins(position, solution.chances, solution)}")
    return [wins, *_gammons(position, solution.chances, solution.basis)]


def best_plays(analysis: Analysis, ranking: Ranking, *, most: int) -> list[Block]:
    position, best = analysis.position, ranking.plays[0]
    rows = [(str(each.play), play_figures(analysis, ranking, each)) for each in ranking.plays[:most]]
    return [
        Headline(Code(str(best.play)), [_wins(position, best.chances, ranking)]),
        *_gammons(position, best.chances, ranking.basis),
        Plays(rows, numbered=True),
    ]


def play_figures(analysis: Analysis, ranking: Ranking, ranked: RankedPlay) -> str:
    """The best play's equity or what another loses, and in contact the shots that it leaves."""
    is_best = ranked == ranking.plays[0]
    figures = equity(ranked.equity) if is_best else _loss(ranking.loss(ranked), ranking.error)
    if analysis.contact:
        figures += f" · {counted(analysis.contact.shots_after(ranked.play), 'shot')}"
    return figures


def _loss(loss: float, error: float) -> str:
    if loss >= _LEAST_SHOWN:
        return f"loses {loss:.3f} (too close to call)" if loss <= error else f"loses {loss:.3f}"
    if error:
        return "about as good"
    return f"loses {loss:.4f}" if round(loss, 4) else "as good"


def _wins(position: Position, chances: Chances, judged: Solution | Ranking) -> str:
    if judged.basis is Basis.ENGINE:
        return f"{BASIS[judged.basis]}, bgsage {judged.plies}-ply"
    return f"{position.names[0]} wins {percent(chances.win)} ({BASIS[judged.basis]})"


def _gammons(position: Position, chances: Chances, basis: Basis) -> list[Block]:
    """An engine's chances in full. In a race, only the gammons, and only where there are any."""
    blocks: list[Block] = []
    for name, seen in zip(position.names, (chances, chances.turned()), strict=True):
        gammon, backgammon = seen.gammon[0], seen.backgammon[0]
        if basis is Basis.ENGINE:
            blocks.append(Line(f"{name}: {seen.win:.1%} wins, {gammon:.1%} G, {backgammon:.1%} BG"))
        elif backgammon >= _LEAST_SHOWN:
            blocks.append(Line(f"{name} wins a gammon {percent(gammon)}, a backgammon {percent(backgammon)}"))
        elif gammon >= _LEAST_SHOWN:
            blocks.append(Line(f"{name} wins a gammon {percent(gammon)}"))
    return blocks


def _undecided(solution: Solution) -> str:
    return "Too close to call" if solution.error else "Optional"


def _cube_action(position: Position, solution: Solution) -> str:
    double = double_word(position)
    if solution.doubling_is_close:
        alternative = "hold" if solution.action.takes else "play on"
        return f"{_undecided(solution)}: {double} or {alternative}; {_take_or_pass(solution)}"
    if solution.taking_is_close and solution.action.doubles:
        return f"{double.capitalize()}. {_undecided(solution)}: take or pass"
    if solution.is_beaver and solution.action is CubeAction.NO_DOUBLE:
        return f"No {double}, {_beaver(solution)}"
    return action_name(solution.action, position).capitalize()


def _answer_to_double(position: Position, solution: Solution) -> str:
    if solution.taking_is_close:
        return f"{_undecided(solution)}: take or pass"
    reply = _beaver(solution) if solution.is_beaver else _take_or_pass(solution)
    return f"{position.names[1]} should {reply}"


def _take_or_pass(solution: Solution) -> str:
    if solution.taking_is_close:
        return "take or pass"
    return "take" if solution.action.takes else "pass"


def _beaver(solution: Solution) -> str:
    return "take or beaver" if solution.beavering_is_close else "beaver"


def _equities(position: Position, solution: Solution) -> Table:
    """In XG's order, each with its distance from the best. A spoiler shows a line's length, so all have one form."""
    double, taken = double_word(position), "beaver" if solution.is_beaver else "take"
    equities = {
        f"No {double}": solution.no_double,
        f"{double.capitalize()}/{taken}": 1 - solution.taking_gain,
        f"{double.capitalize()}/pass": 1.0,
    }
    return Table(
        [(label, f"{equity(each)} ({equity(each - solution.equity)})") for label, each in equities.items()]
    )


def _offer_notes(position: Position, solution: Solution) -> list[Block]:
    roller, opponent = position.names
    notes = []
    if not solution.action.doubles and not solution.doubling_is_close:
        loss = solution.doubling_loss(doubles=True)
        notes.append(f"{roller}'s {double_word(position)} gave up {loss:.3f}.")
    if position.offer is not Offer.DOUBLE and not solution.beavering_is_close:
        beaver, raccoon = ("right", "wrong") if solution.taker_is_favourite else ("wrong", "right")
        note = f"{opponent}'s beaver was {beaver}"
        if position.offer is Offer.RACCOON:
            note += f", and {roller}'s raccoon {raccoon}"
        notes.append(f"{note}.")
    if position.owner is Owner.CENTRE and solution.chances.win < 0.5:
        notes.append(
            f"{roller} is the underdog, so this ID may be reversed. If {opponent} doubled, swap sides."
        )
    return [Line(note) for note in notes]


def _take_point(position: Position, take_point: float) -> Line:
    return Line(f"{position.names[1]}'s take point: {percent(take_point)} (recubes and gammons included)")
