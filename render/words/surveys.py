"""Captions and alt text for the charts of rolls and scores."""

from collections import defaultdict

from pippish.backgammon.cube import action_name
from pippish.backgammon.dice import roll_name
from pippish.backgammon.surveys import RollSurvey, ScoreSurvey

from .blocks import Block, Bold, Line, Note
from .chances import source_of
from .figures import BASIS


def rolls_caption(survey: RollSurvey) -> list[Block]:
    title = Bold(f"Where each roll leaves {survey.position.names[0]}")
    blocks: list[Block] = [Line((title, f" ({BASIS[survey.basis]})"))]
    if survey.has_cube:
        blocks += _market(survey)
    if survey.beyond_table:
        blocks.append(Line("This score is beyond the match table, so the chart is for money."))
    return blocks


def _market(survey: RollSurvey) -> list[Block]:
    opponent = survey.position.names[1]
    blocks: list[Block] = [
        Line(f"After both sides roll, a double would be a pass {survey.market_lost:.0%} of the time.")
    ]
    if survey.market_losers:
        dark = f"Dark: the {survey.market_losers} in 36 that lose the market to most of {opponent}'s replies."
        others = f" The others may lose it if {opponent} rolls badly." if survey.market_losers < 36 else ""
        blocks.append(Note(dark + others))
    return blocks


def rolls_alt_text(survey: RollSurvey) -> str:
    gammons, cells = survey.only_the_gammon_matters, []
    for roll, outcome in survey.outcomes.items():
        cell = f"{roll_name(roll)}: {outcome.gammon_lost if gammons else outcome.win:.0%}"
        cells.append(f"{cell}, market loser" if outcome.loses_market else cell)
    return f"{'Gammon losses' if gammons else 'Winning chances'} after each roll. {'; '.join(cells)}"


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
