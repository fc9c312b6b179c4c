"""Says why one play is better than another. Each sentence is left out where it would be small or doubtful."""

from pippish.backgammon import Analysis, CubeAction
from pippish.backgammon.cube import double_word, why_no_double
from pippish.backgammon.dice import roll_name, ways
from pippish.backgammon.why.comparison import Candidate, Comparison
from pippish.backgammon.why.trade import Part, Stake

from .blocks import Block, Code, Line, Note, Title
from .chances import source_of
from .deeds import what_it_does
from .figures import capitalised, counted, equity, joined, percent
from .plays import cost_title

_LEAST_WORTH = 0.0005  # A smaller part would be written as 0.000.
_SHARE_WORTH_SAYING = 0.2  # A lesser part must be this large beside the largest.
_LEAST_SHARE_OF_MARGIN = 0.25
_STAKES = {
    Stake.WINS: "wins",
    Stake.GAMMONS_WON: "gammons won",
    Stake.GAMMONS_LOST: "gammons lost",
    Stake.CUBE: "the cube",
}
_RESULTS = {
    Stake.WINS: "wins {} games",
    Stake.GAMMONS_WON: "wins {} gammons",
    Stake.GAMMONS_LOST: "loses {} gammons",
}


def why_forced(analysis: Analysis) -> list[Block]:
    assert analysis.ranking
    assert analysis.position.dice
    [only], roll = analysis.ranking.plays, roll_name(analysis.position.dice)
    if not only.play.moves:
        return [Title("No move"), Line(f"{analysis.position.names[0]} cannot play {roll}.")]
    return [Title(str(only.play)), Line(f"Every legal way to play {roll} leaves the same position.")]


def why_play(comparison: Comparison, analysis: Analysis) -> list[Block]:
    """Builds the whole explanation. Its sentences about "it" are about the worse of the two plays."""
    better, worse = comparison.better, comparison.worse
    reasons = [*_how_close(comparison), *_what_is_traded(comparison), *_cube_actions(comparison)]
    return [
        *_opening(comparison, analysis),
        Line(" ".join(reasons)),
        what_it_does(better, worse),
        what_it_does(worse, better),
        *_replies(comparison),
        Note(capitalised(" · ".join([*_parts(comparison), source_of(comparison.ranking)]))),
    ]


def _opening(comparison: Comparison, analysis: Analysis) -> list[Block]:
    ranking, better, worse = comparison.ranking, comparison.better, comparison.worse
    best = ranking.plays[0]
    if better.ranked != best:
        behind = f"{ranking.loss(better.ranked):.3f}"
        against = (
            Code(str(better.play)),
            f" is {behind} behind the best play, ",
            Code(str(best.play)),
            ". Beside the first:",
        )
        return [Note(against), Title(cost_title(worse.ranked, comparison.gap, ranking))]
    called = "That play" if worse.ranked in analysis.named else "The next best"
    title = cost_title(worse.ranked, comparison.gap, ranking, called=called)
    if analysis.named == (best,):
        return [Note((Code(str(best.play)), " is the best play. This is the next best:")), Title(title)]
    return [Title(title)]


def _how_close(comparison: Comparison) -> list[str]:
    if not comparison.is_close:
        return []
    roller, opponent = comparison.position.names
    win = comparison.better.ranked.chances.win
    if comparison.better.cube_action is comparison.worse.cube_action is CubeAction.DOUBLE_PASS:
        return [f"There is little in it, since {opponent} doubles {roller} out after either play."]
    if percent(win) in ("0.0%", "100.0%") and not _worth_saying(comparison):
        return [f"There is little in it, since {roller if win > 0.5 else opponent} wins either way."]
    return ["There is little in it."]


def _worth_saying(comparison: Comparison) -> list[Part]:
    """Returns the main part of the gap, and then any other that is large beside it and beside the margin."""
    largest = max(abs(part.worth) for part in comparison.parts)
    least = max(
        _SHARE_WORTH_SAYING * largest, _LEAST_SHARE_OF_MARGIN * comparison.ranking.error, _LEAST_WORTH
    )
    main, *others = comparison.parts
    notable = [part for part in others if abs(part.worth) >= least]
    return [main, *notable] if main.worth >= least or not comparison.is_close else notable


def _what_is_traded(comparison: Comparison) -> list[str]:
    parts = _worth_saying(comparison)
    results = [part for part in parts if part.stake is not Stake.CUBE]
    losses = _results([part for part in results if part.worth > 0])
    gains = _results([part for part in results if part.worth < 0])
    if (
        losses
        and not gains
        and all(part.stake is not Stake.WINS for part in parts)
        and _wins_as_often(comparison)
    ):
        gains.append("wins about as often")
    if losses and gains:
        sentences = [f"It {joined(losses)}, though it {joined(gains)}."]
    else:
        sentences = [f"It {joined(losses or gains)}."] if results else []
    if not comparison.is_close and parts[0].stake is Stake.CUBE:
        return [_how_the_cube_matters(comparison), *sentences]
    return sentences


def _results(parts: list[Part]) -> list[str]:
    """Words each part, and does not repeat a verb: "wins 2% fewer games and 1% fewer gammons"."""
    results = list(map(_result, parts))
    if len(results) == 2 and all(result.startswith("wins ") for result in results):
        return [f"{results[0]} and {results[1].removeprefix('wins ')}"]
    return results


def _wins_as_often(comparison: Comparison) -> bool:
    better, worse = comparison.better.ranked.chances.win, comparison.worse.ranked.chances.win
    return 0.05 < better < 0.95 and abs(better - worse) < 0.003


def _result(part: Part) -> str:
    size = abs(part.more_often)
    if part.stake is not Stake.WINS and size < _LEAST_WORTH / 10:
        return f"{'gains' if part.worth < 0 else 'costs'} {abs(part.worth):.3f} in backgammons"
    figure = f"{size:.1%}" if size >= 0.001 else f"{size:.2%}"
    return _RESULTS[part.stake].format(f"{figure} {'more' if part.more_often > 0 else 'fewer'}")


def _how_the_cube_matters(comparison: Comparison) -> str:
    position = comparison.position
    roller, opponent = position.names
    is_worse_with_no_cube = comparison.gap > comparison.parts[0].worth
    if not is_worse_with_no_cube or _cube_actions(comparison):
        return "It loses most in the cube's value."
    if why_no_double(position) or (comparison.worse.ranked.equity < 0 and comparison.worse.cube_action):
        return f"Above all, it gives {opponent} a stronger cube."
    return f"Above all, it gives {roller} a weaker cube."


def _cube_actions(comparison: Comparison) -> list[str]:
    """Describes the opponent's cube action after each play, if it is clear and the plays differ in it."""
    pair = comparison.worse, comparison.better
    if any(not each.cube_action or (each.reply and each.reply.is_close) for each in pair):
        return []
    after_worse, after_better = (_cube_action(comparison, each) for each in pair)
    if after_worse == after_better:
        return []
    opponent = comparison.position.names[1]
    return [f"{opponent} then {after_worse}, but otherwise {after_better}."]


def _cube_action(comparison: Comparison, candidate: Candidate) -> str:
    assert candidate.cube_action
    double = double_word(comparison.position)
    return {
        CubeAction.NO_DOUBLE: f"has no {double}",
        CubeAction.DOUBLE_TAKE: f"has a {double} and take",
        CubeAction.DOUBLE_PASS: "cashes",
        CubeAction.TOO_GOOD: f"is too good to {double}",
    }[candidate.cube_action]


def _replies(comparison: Comparison) -> list[Block]:
    replies, opponent = comparison.replies, comparison.position.names[1]
    if not replies or comparison.is_close:
        return []
    weightiest = joined(map(roll_name, replies.weightiest))
    if replies.make_most(replies.weightiest):
        verb = "make" if len(replies.weightiest) > 1 else "makes"
        return [Line(f"{opponent}'s {weightiest} {verb} most of the difference.")]
    if replies.make_most(replies.extra_hits):
        hits = counted(sum(map(ways, replies.extra_hits)), "extra hitting roll")
        return [Line(f"Most of the difference is in {opponent}'s {hits}.")]
    return [Line(f"It shows most after {opponent}'s {weightiest}.")]


def _parts(comparison: Comparison) -> list[str]:
    """Lists the parts from the worse play's side, so that they add up to what it loses."""
    parts = [part for part in comparison.parts if abs(part.worth) >= _LEAST_WORTH]
    if not parts:
        return []
    return [", ".join(f"{_STAKES[part.stake]} {equity(-part.worth)}" for part in parts)]


def comparison_alt_text(comparison: Comparison) -> str:
    better, worse = comparison.better.play, comparison.worse.play
    boards = f"Two boards: after {better} on the left, and after {worse} on the right."
    if not comparison.replies:
        return boards
    swings = "; ".join(
        f"{roll_name(roll)}: {equity(swing)}" for roll, swing in comparison.replies.swings.items()
    )
    return f"{boards} What the first play gains against each reply: {swings}."
