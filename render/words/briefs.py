"""What a spoken question gets under spoilers: three bars at most, each of one size. A button has the rest."""

from pippish.backgammon import Analysis
from pippish.backgammon.cube import action_name
from pippish.backgammon.methods.verdict import MethodName
from pippish.backgammon.why.comparison import Comparison
from pippish.backgammon.why.flips import Flips

from .blocks import GAP, Block, Folded, Line, Spoiler, Title
from .cube import cube_title
from .flips import flip_line
from .hidden import hidden_verdict
from .plays import play_title
from .why_cube import main_cube_reason
from .why_play import main_reason

_A_SENTENCE, _A_FLIP = 110, 56  # Characters.
_FLIPS_SHOWN = 3


def why_in_brief(analysis: Analysis, comparison: Comparison | None) -> list[Block]:
    if analysis.ranking:
        title = play_title(analysis, analysis.ranking)
        reason = main_reason(comparison) if comparison else Line("It is the only play.")
    else:
        assert analysis.solution
        title, reason = cube_title(analysis, analysis.solution), main_cube_reason(analysis)
    return [Spoiler([Title(title)]), Folded([reason], _A_SENTENCE)]


def flips_in_brief(found: Flips) -> list[Block]:
    lines = [flip_line(flip) for flip in found.flips]
    lines += [
        Line("Nothing else near it flips it." if lines else "Nothing near it flips it."),
        *[GAP] * _FLIPS_SHOWN,
    ]
    return [Folded([line], _A_FLIP) for line in lines[:_FLIPS_SHOWN]]


def method_in_brief(analysis: Analysis, method: MethodName | None) -> list[Block]:
    """Gives the count that was asked about, or else the route's, over the true answer."""
    counts, position = analysis.counts, analysis.position
    assert counts
    if not analysis.solution or analysis.take_point is None:
        return hidden_verdict(analysis)
    verdict = next((each for each in counts.verdicts if each.name == method), counts.by_the_route)
    says = f"{verdict.title}: {action_name(verdict.action(position.owner), position)}"
    truth = f"Solver: {cube_title(analysis, analysis.solution).lower()}"
    return [Folded([Line(bar)], _A_FLIP) for bar in (says, truth)]
