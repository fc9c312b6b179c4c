"""The solver's or the engine's answer before the roll."""

from pippish.backgammon import Analysis, CubeAction, Offer, Owner, Position, Solution
from pippish.backgammon.cube import Question, action_name, double_word, question_of
from pippish.backgammon.game import Action

from .blocks import Block, Columns, Line, Title, headline
from .chances import chances_line, chances_table, has_gammons, source_of, wins
from .figures import equity, percent


def cube_title(analysis: Analysis, solution: Solution) -> str:
    position = analysis.solved_as
    if question_of(analysis.position) is Question.NO_CUBE:
        return wins(position, solution.chances)
    if position.offer:
        return f"{position.names[1]} should {_answer_to_double(solution)}"
    return _cube_action(position, solution)


def cost_of_action(analysis: Analysis, chosen: Action) -> str | None:
    """Says in a title's width what a cube action loses. Returns None where there is no such decision."""
    solution = analysis.solution
    if not solution or analysis.take_point is None:
        return None
    if chosen.answers_a_double:
        loss, name = (
            solution.taking_loss(takes=chosen is not Action.PASS),
            "Passing" if chosen is Action.PASS else "Taking",
        )
    else:
        loss, doubling = (
            solution.doubling_loss(doubles=chosen is Action.DOUBLE),
            f"{double_word(analysis.position)[:-1]}ing",
        )
        name = doubling.capitalize() if chosen is Action.DOUBLE else f"Not {doubling}"
    return f"{name} loses {loss:.3f}" if round(loss, 3) else f"{name} is right"


def verdict_line(analysis: Analysis, solution: Solution, *, source: str) -> Line:
    """Returns the verdict in one line, to set beside a formula's."""
    position = analysis.solved_as
    details = chances_line(position, solution.chances, solution, close=is_close(position, solution))
    return Line((f"{source}: ", headline(cube_title(analysis, solution), [str(details.text)]).text))


def cube_decision(analysis: Analysis, solution: Solution) -> list[Block]:
    position = analysis.solved_as
    if question_of(analysis.position) is Question.NO_CUBE:
        return _prospects(analysis, solution)
    blocks: list[Block] = [
        Title(cube_title(analysis, solution)),
        equities_table(position, solution),
        *chances_table(position, solution.chances, solution, close=is_close(position, solution)),
        *take_point_line(analysis),
    ]
    if position.offer:
        blocks.append(Line(_on_the_double(position, solution)))
    if position.offer in (Offer.BEAVER, Offer.RACCOON):
        blocks.append(Line(_on_the_beaver(position, solution)))
    return blocks


def take_point_line(analysis: Analysis) -> list[Block]:
    if analysis.take_point is None:
        return []
    return [Line(f"{analysis.position.names[1]} needs {percent(analysis.take_point)} to take.")]


def _prospects(analysis: Analysis, solution: Solution) -> list[Block]:
    position, chances = analysis.position, solution.chances
    figures = [] if analysis.beyond_table else [f"Equity {equity(solution.no_double)}"]
    if not has_gammons(chances):
        return [Title(wins(position, chances)), Line(" · ".join([*figures, source_of(solution)]))]
    return [Title(wins(position, chances)), *map(Line, figures), *chances_table(position, chances, solution)]


def is_close(position: Position, solution: Solution) -> bool:
    if position.offer:
        return solution.taking_is_close or solution.may_take_or_beaver
    # A double that cannot lose is not close, and its title says whether the take is.
    return solution.is_close and not solution.doubles_at_once


def _cube_action(position: Position, solution: Solution) -> str:
    double, answer = double_word(position), _answer_to_double(solution)
    in_brief = answer.replace(" or ", "/")
    if solution.doubles_at_once:
        return f"{double.capitalize()} at once; {in_brief}"
    if solution.doubling_is_close:
        alternative = "hold" if solution.action.takes or solution.taking_is_close else "play on"
        between = "/" if solution.may_take_or_beaver else " or "  # The title must fit its line.
        return f"{double.capitalize()}{between}{alternative}; {in_brief}"
    if not (solution.taking_is_close or solution.may_take_or_beaver or solution.is_beaver):
        return action_name(solution.action, position).capitalize()
    doubling = double.capitalize() if solution.action.doubles else f"No {double}"
    return f"{doubling}{';' if solution.taking_is_close else ','} {answer}"


def _answer_to_double(solution: Solution) -> str:
    if solution.taking_is_close:
        return "take or pass"
    if solution.may_take_or_beaver:
        return "take or beaver"
    if solution.is_beaver:
        return "beaver"
    return "take" if solution.action.takes else "pass"


def equities_table(position: Position, solution: Solution) -> Columns:
    """Lists the three cube equities in XG's order, each with its distance from the best."""
    answer = "beaver" if solution.is_beaver else "take"
    double = "Double" if position.owner is Owner.CENTRE or solution.is_beaver else "Redouble"
    held = not solution.action.doubles
    choices = [
        (f"No {double_word(position)}", solution.no_double, held),
        (f"{double}/{answer}", 1 - solution.taking_gain, solution.action is CubeAction.DOUBLE_TAKE),
        (f"{double}/pass", 1.0, solution.action is CubeAction.DOUBLE_PASS),
    ]
    return Columns(
        [
            (label, equity(worth), "best" if best else equity(worth - solution.equity))
            for label, worth, best in choices
        ]
    )


def _on_the_double(position: Position, solution: Solution) -> str:
    roller, double = position.names[0], double_word(position)
    if solution.doubling_is_close:
        return f"{roller}'s {double} was borderline."
    if solution.action.doubles:
        return f"{roller}'s {double} was right."
    if may_be_reversed(position, solution):
        return f"{roller} is the underdog: the ID may be reversed. See More → Swap sides."
    return f"{roller}'s {double} gave up {solution.doubling_loss(doubles=True):.3f}."


def may_be_reversed(position: Position, solution: Solution) -> bool:
    """A first double by the underdog is more often an ID that names the wrong side."""
    is_first_double = position.offer is not None and position.owner is Owner.CENTRE
    return is_first_double and solution.chances.win < 0.5 and not solution.action.doubles


def _on_the_beaver(position: Position, solution: Solution) -> str:
    roller, opponent = position.names
    if solution.beavering_is_close:
        return f"{opponent}'s beaver was borderline."
    beaver, raccoon = ("right", "wrong") if solution.taker_is_favourite else ("wrong", "right")
    if position.offer is Offer.RACCOON:
        return f"{opponent}'s beaver was {beaver}, and {roller}'s raccoon {raccoon}."
    return f"{opponent}'s beaver was {beaver}."
