"""Says why one play is better than another. Each sentence is left out where it would be small or doubtful."""

from pippish.backgammon import Analysis, CubeAction
from pippish.backgammon.cube import double_word
from pippish.backgammon.dice import roll_name
from pippish.backgammon.phrases import joined
from pippish.backgammon.position import Position
from pippish.backgammon.why.comparison import Candidate, Comparison
from pippish.backgammon.why.reasons import About
from pippish.backgammon.why.trade import Part, Stake

from .blocks import Block, Code, Line, Note, Title
from .chances import source_of
from .deeds import what_it_does
from .figures import capitalised, equity, percent
from .plays import cost_title

_LEAST_WORTH = 0.0005  # A smaller part would be written as 0.000.
_SHARE_WORTH_SAYING = 0.2  # A lesser part must be this large beside the largest.
_LEAST_SHARE_OF_MARGIN = 0.25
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
    """Says what each play does, with the reasons that are about it, and only then what is won and lost."""
    said = {about: [each.sentence for each in comparison.reasons if each.about is about] for about in About}
    said[About.WORSE] += _cube_actions(comparison)
    summing_up = [*said[About.POSITION], *_how_close(comparison), *_what_is_traded(comparison)]
    return [
        *_opening(comparison, analysis),
        what_it_does(comparison.better, comparison.worse, *said[About.BETTER]),
        what_it_does(comparison.worse, comparison.better, *said[About.WORSE]),
        *([Line(" ".join(summing_up))] if summing_up else []),
        Note(capitalised(source_of(comparison.ranking))),
    ]


def main_reason(comparison: Comparison) -> Line:
    """Gives the weightiest reason alone, beside the play that it is about."""
    better, worse = comparison.better, comparison.worse
    if not comparison.reasons:
        return what_it_does(better, worse)
    about, sentence, _ = comparison.reasons[0]
    return (
        what_it_does(worse, better, sentence)
        if about is About.WORSE
        else what_it_does(better, worse, sentence)
    )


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
    is_worth_saying = main.worth >= (least if comparison.is_close else _LEAST_WORTH)
    return [main, *notable] if is_worth_saying else []


def _what_is_traded(comparison: Comparison) -> list[str]:
    parts = _worth_saying(comparison)
    losses = _results([part for part in parts if part.worth > 0])
    gains = _results([part for part in parts if part.worth < 0])
    if not losses:
        return []
    if not gains and all(part.stake is not Stake.WINS for part in parts) and _wins_as_often(comparison):
        gains.append("wins about as often")
    though = f", though it {joined(gains)}" if gains else ""
    return [f"The second {joined(losses)}{though}.", *_at_this_score(comparison.position, parts[0].stake)]


def _at_this_score(position: Position, stake: Stake) -> list[str]:
    if not position.away or stake is Stake.WINS:
        return []
    seat = int(stake is Stake.GAMMONS_LOST)
    wins_the_match = position.cube < position.away[seat] <= 2 * position.cube
    return [f"A gammon wins {position.names[seat]} the match."] if wins_the_match else []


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


def comparison_alt_text(comparison: Comparison) -> str:
    better, worse = comparison.better.play, comparison.worse.play
    boards = f"Two boards: after {better} on the left, and after {worse} on the right."
    if not comparison.replies:
        return boards
    swings = "; ".join(
        f"{roll_name(roll)}: {equity(swing)}" for roll, swing in comparison.replies.swings.items()
    )
    return f"{boards} What the first play gains against each reply: {swings}."
