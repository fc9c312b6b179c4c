"""Captions and alt text for the charts of rolls and scores."""

from collections import defaultdict

from pippish.backgammon import Basis
from pippish.backgammon.cube import action_name
from pippish.backgammon.dice import roll_name
from pippish.backgammon.phrases import joined
from pippish.backgammon.surveys import RollSurvey, ScoreSurvey
from pippish.backgammon.why.cube_features import how_the_market_goes

from .blocks import Block, Bold, Columns, Line, Note
from .chances import source_of
from .figures import BASIS, equity, whole_percent

_LOSERS_NAMED = 3


def rolls_caption(survey: RollSurvey) -> list[Block]:
    title = Bold(f"{survey.position.names[0]}'s equity after each roll")
    blocks: list[Block] = [Line((title, f" ({BASIS[survey.solution.basis]})"))]
    if survey.has_market:
        blocks.append(Line(market_losers(survey)))
    elif survey.solution.double_take is not None:
        blocks.append(Line("It is a pass already, so there is no market to lose."))
    if survey.beyond_table:
        blocks.append(Line("This score is beyond the match table, so the chart is for money."))
    return blocks


def market_losers(survey: RollSurvey, *, are_few: bool = False) -> str:
    if not survey.market_losers:
        return "No roll and reply loses the market."
    how_often = f"{'only ' if are_few else ''}{whole_percent(survey.pass_next_turn)}"
    shares = [survey.outcomes[roll].pass_next_turn or 0 for roll in survey.market_losers]
    if way := how_the_market_goes(survey):
        which = f", mostly by {way}"
    elif len(shares) <= _LOSERS_NAMED:
        which = f", after {joined(map(roll_name, survey.market_losers))}"
    elif shares[0] > shares[_LOSERS_NAMED]:  # Otherwise too many rolls are alike to name a few.
        surest = [
            roll
            for roll, share in zip(survey.market_losers, shares, strict=True)
            if share > shares[_LOSERS_NAMED]
        ]
        which = f", above all after {joined(map(roll_name, surest))}"
    else:
        which = ""
    return f"A roll and its reply lose the market {how_often} of the time{which}."


def best_plays_by_roll(survey: RollSurvey) -> list[Block]:
    rows = [
        (f"{high}{low} {each.play}", equity(each.equity)) for (high, low), each in survey.outcomes.items()
    ]
    title = Bold(f"{survey.position.names[0]}'s best play of each roll")
    blocks: list[Block] = [Line((title, f" ({BASIS[survey.solution.basis]})")), Columns(rows)]
    if survey.solution.basis is Basis.ENGINE:
        blocks.append(Note("These are picked at a glance. Ask about a roll for a full search."))
    return blocks


def rolls_alt_text(survey: RollSurvey) -> str:
    cells = (f"{roll_name(roll)}: {equity(outcome.equity)}" for roll, outcome in survey.outcomes.items())
    return f"{survey.position.names[0]}'s equity after each roll, best first. {'; '.join(cells)}."


def scores_caption(survey: ScoreSurvey) -> list[Block]:
    title = Bold(f"{survey.position.names[0]}'s cube action at each score")
    margin = "Under each action is its margin: what the nearest wrong decision, by either player, would lose."
    return [Line((title, f" ({source_of(survey.solutions[2, 2])})")), Note(margin)]


def scores_alt_text(survey: ScoreSurvey) -> str:
    position, scores = survey.position, defaultdict(list)
    for (ours, theirs), solution in survey.solutions.items():
        action = "dead cube" if solution.double_take is None else action_name(solution.action, position)
        if solution.double_take is not None and solution.is_close:
            action += ", but too close to call"
        scores[action].append(f"{ours}-{theirs}")
    listed = (f"{action.capitalize()}: {', '.join(each)}." for action, each in scores.items())
    return " ".join([f"Cube action by points needed, {position.names[0]}'s first.", *listed])
