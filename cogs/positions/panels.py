"""What each button under a position shows. These run on a worker thread."""

from dataclasses import dataclass, replace
from typing import Any

from pippish.backgammon import Analysis, Position, analyse
from pippish.backgammon.analysis import Counts, as_solved
from pippish.backgammon.solver import survey_rolls, survey_scores
from pippish.backgammon.solver.ranking import SHORTLIST
from pippish.backgammon.solver.surveys import chart_game
from pippish.bot.disclosure import Showing
from pippish.render import alt_text, board_png
from pippish.render.charts.grids import rolls_png, scores_png
from pippish.render.words import surveys
from pippish.render.words.answer import answer
from pippish.render.words.compare import check_lines, comparison_lines
from pippish.render.words.contact import dice_lines, hitting_rolls_lines
from pippish.render.words.formula import working_lines

from ..shared.message import Card, Picture

_PLAYS_WITH_SHOTS = 18


@dataclass(frozen=True, slots=True)
class Subject:
    """A position, and how it may be shown here."""

    position: Position
    showing: Showing
    spoilered: bool = False

    def board(self, *, show_pips: bool = True, **options: Any) -> Picture:
        """Takes `board_png`'s options."""
        show_pips = show_pips and not self.showing.withheld
        style: dict[str, Any] = {"theme": self.showing.theme, "home_on_left": self.showing.home_on_left}
        png = board_png(self.position, show_pips=show_pips, **style, **options)
        return Picture(png, alt_text(self.position, show_pips=show_pips), self.spoilered)


def reveal(subject: Subject) -> Card:
    return Card(answer(analyse(subject.position)).markdown(), subject.board())


def working(subject: Subject) -> Card:
    analysis = analyse(subject.position)
    return Card(
        "\n".join([*working_lines(subject.position, Counts(subject.position)), *check_lines(analysis)])
    )


def flip(subject: Subject) -> Card:
    return Card(f"From {subject.position.names[1]}'s side of the board.", subject.board(flipped=True))


def best_play(subject: Subject) -> Card:
    return in_depth(subject, analyse(subject.position))


def in_depth(subject: Subject, analysis: Analysis) -> Card:
    """The answer with every play on the shortlist, and the best one drawn."""
    best = analysis.ranking.plays[0].play if analysis.ranking else None
    return Card(answer(analysis, plays=SHORTLIST).markdown(), subject.board(play=best) if best else None)


def rolls(subject: Subject) -> Card:
    game = as_solved(subject.position)
    basis, outcomes = survey_rolls(game)
    chart = Picture(rolls_png(game, outcomes), surveys.rolls_alt_text(outcomes), subject.spoilered)
    for_money = "\nThis score is beyond the match table, so the chart is for money." * (
        game.away != subject.position.away
    )
    return Card(surveys.rolls_caption(game, basis, outcomes) + for_money, chart)


def scores(subject: Subject) -> Card:
    game = chart_game(subject.position)
    solutions = survey_scores(game)
    chart = Picture(scores_png(game, solutions), surveys.scores_alt_text(game, solutions), subject.spoilered)
    return Card(surveys.scores_caption(game, solutions), chart)


def compare(subject: Subject) -> Card:
    analysis = analyse(subject.position)
    assert analysis.counts
    assert analysis.solution
    return Card("\n".join(comparison_lines(analysis, analysis.counts, analysis.solution)))


def shots(subject: Subject) -> Card:
    lines = [
        *dice_lines(subject.position, plays=_PLAYS_WITH_SHOTS),
        "",
        *hitting_rolls_lines(subject.position),
    ]
    return Card("\n".join(lines))


def ids(subject: Subject) -> Card:
    position = replace(subject.position, named_taker=False)
    lines = (f"`{each}`" for each in (position.to_xgid(), position.to_gnubg_id()))
    return Card("\n".join(f"||{line}||" if subject.spoilered else line for line in lines))
