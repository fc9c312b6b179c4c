"""A verdict under spoilers: a title and two bars, which have one width whatever they say."""

from pippish.backgammon import Analysis, Counts, CubeAction, Owner, Ranking, Solution
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.pasted import PastedAnalysis

from .blocks import CODE_SPACE, LONGEST_TITLE, PHONE_WIDTH, Block, Code, Line, Spoiler, Title
from .chances import wins
from .cube import cube_title, is_close, may_be_reversed
from .figures import equity, percent
from .pasted import credit, leads, paste_agrees, pasted_verdict
from .plays import cost_title, play_title


def hidden_verdict(
    analysis: Analysis,
    was: str | None = None,
    *,
    cost: str | None = None,
    pasted: PastedAnalysis | None = None,
) -> list[Block]:
    """Returns nothing where there is no verdict. `was`, the verdict before a change, or a paste takes a spare bar."""
    if analysis.ranking:
        title, bars = play_title(analysis, analysis.ranking), _of_plays(analysis, analysis.ranking)
    elif analysis.solution:
        title, bars = cube_title(analysis, analysis.solution), _of_the_cube(analysis, analysis.solution)
    else:
        return []
    if cost:
        title, bars[0] = cost, title
    if pasted and (theirs := pasted_verdict(pasted, analysis)):
        if leads(pasted, analysis) and not cost and not analysis.named:
            own = (
                "My estimate agrees"
                if paste_agrees(pasted, analysis)
                else _first_that_fits(f"But I say {title}", f"I say {title}")
            )
            title, bars = _first_that_fits(theirs)[:LONGEST_TITLE], ["That is the pasted rollout", own]
        elif paste_agrees(pasted, analysis):
            bars[-1] = _first_that_fits(f"{credit(pasted)} agrees")
        else:
            bars[-1] = _first_that_fits(f"But XG says {theirs}", f"XG: {theirs}")
    if was and len(analysis.named) < 2:
        bars[-1] = _first_that_fits(f"Before: {was}", f"Was {was}")
    return [Spoiler([Title(title), *(Line(Code(bar.ljust(PHONE_WIDTH, CODE_SPACE))) for bar in bars)])]


def _first_that_fits(*wordings: str) -> str:
    fitting = (wording for wording in wordings if len(wording) <= PHONE_WIDTH)
    return next(fitting, f"{wordings[-1][: PHONE_WIDTH - 1]}…")


def _of_plays(analysis: Analysis, ranking: Ranking) -> list[str]:
    best, *others = ranking.plays
    headed = analysis.included or best
    if headed != best:
        lead = "As good" if ranking.loss(headed) <= ranking.error else "Best"
        rival = _first_that_fits(f"{lead}: {best.play}", str(best.play))
    elif others:
        second = next((each for each in analysis.named if each != best), others[0])
        cost = cost_title(second, ranking.loss(second), ranking, called="The other play")
        is_close = ranking.loss(second) <= ranking.error
        rival = _first_that_fits(f"Close: {cost}", f"Close: {second.play}") if is_close else cost
    else:
        rival = "It is the only play"
    costs = [
        cost_title(each, ranking.loss(each), ranking, called="Another play") for each in analysis.named[1:]
    ]
    if len(costs) == 2:
        return costs
    if headed != best and costs and best not in analysis.named:
        return [*costs, rival]
    return [rival, wins(analysis.position, headed.chances)]


def _of_the_cube(analysis: Analysis, solution: Solution) -> list[str]:
    position = analysis.solved_as
    if analysis.take_point is None:
        gammons = "Gammons {:.1%} won, {:.1%} lost".format(*solution.chances.gammon)
        standing = f"{'Money equity' if analysis.beyond_table else 'Equity'} {equity(solution.no_double)}"
        return [standing, _first_that_fits(gammons, gammons.replace("Gammons", "G"))]
    if may_be_reversed(position, solution):
        return ["The ID may be reversed:", "see More → Swap sides"]
    if analysis.counts:
        return [_margin(analysis, solution), _formulas(analysis, analysis.counts)]
    has, needs = percent(1 - solution.chances.win), percent(analysis.take_point)
    taker = position.names[1]
    return [
        _margin(analysis, solution),
        _first_that_fits(f"{taker} has {has}, needs {needs}", f"{taker} has {has}"),
    ]


def _margin(analysis: Analysis, solution: Solution) -> str:
    """Says what the nearest wrong decision loses."""
    if is_close(analysis.solved_as, solution):
        return "Too close to call" if solution.error else "It is a tie"
    if question_of(analysis.position) is Question.TAKE or solution.action is CubeAction.DOUBLE_PASS:
        return f"{'Passing' if solution.action.takes else 'Taking'} loses {abs(solution.taking_gain):.3f}"
    if solution.doubles_at_once:
        return "Doubling risks nothing"
    doubling = "Doubling" if analysis.position.owner is Owner.CENTRE else "Redoubling"
    return f"{doubling} {'gains' if solution.action.doubles else 'loses'} {abs(solution.doubling_gain):.3f}"


def _formulas(analysis: Analysis, counts: Counts) -> str:
    """Says whether the chosen formula and the route are right. One that loses nothing counts as right."""
    route, formula = counts.by_the_route, counts.verdict
    route_costs, formula_costs = analysis.cost_by(route), analysis.cost_by(formula)
    if route == formula or analysis.position.away:
        return f"{route.title} errs, losing {route_costs:.3f}" if route_costs else f"{route.title} is right"
    if bool(route_costs) == bool(formula_costs):
        return f"{formula.title}, {route.title} {'err' if route_costs else 'right'}"
    wrong, right = (route, formula) if route_costs else (formula, route)
    return f"{wrong.title} errs, {right.title} OK"
