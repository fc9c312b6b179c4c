"""Captions and alt text for the charts of rolls and scores."""

from collections import defaultdict

from pippish.backgammon.cube import action_name
from pippish.backgammon.dice import ways
from pippish.backgammon.position import Dice, Position
from pippish.backgammon.solution import Basis, Solution
from pippish.backgammon.solver.surveys import RollOutcome, only_the_gammon_matters

from .figures import BASIS, roll_name


def rolls_caption(position: Position, basis: Basis, outcomes: dict[Dice, RollOutcome]) -> str:
    lines = [f"**Where each roll leaves {position.names[0]}** ({BASIS[basis]})"]
    if outcomes[1, 1].pass_next_turn is not None:
        losers = sum(ways(roll) for roll, outcome in outcomes.items() if outcome.loses_market)
        sequences = sum(ways(roll) * (outcome.pass_next_turn or 0) for roll, outcome in outcomes.items()) / 36
        lines += [
            f"Market losers: {losers} of 36. They end the game, or leave a pass after most replies.",
            f"Counting every reply, the market is lost {sequences:.0%} of the time.",
        ]
    return "\n".join(lines)


def rolls_alt_text(outcomes: dict[Dice, RollOutcome]) -> str:
    gammons = only_the_gammon_matters(outcomes)
    return f"{'Gammon losses' if gammons else 'Winning chances'} after each roll. " + "; ".join(
        f"{roll_name(roll)}: {each.gammon_lost if gammons else each.win:.0%}{', market loser' * each.loses_market}"
        for roll, each in outcomes.items()
    )


def scores_caption(position: Position, solutions: dict[tuple[int, int], Solution]) -> str:
    return f"**{position.names[0]}'s cube action at each score** ({BASIS[solutions[2, 2].basis]})"


def scores_alt_text(position: Position, solutions: dict[tuple[int, int], Solution]) -> str:
    scores = defaultdict(list)
    for (ours, theirs), solution in solutions.items():
        action = "dead cube" if solution.double_take is None else action_name(solution.action, position)
        scores[action].append(f"{ours}-{theirs}")
    listed = (f"{action.capitalize()}: {', '.join(each)}." for action, each in scores.items())
    return " ".join([f"Cube action by points needed, {position.names[0]}'s first.", *listed])
