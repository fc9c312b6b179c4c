"""What each button under a position shows."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from pippish.backgammon import Analysis, Position
from pippish.render.charts.grids import rolls_png, scores_png
from pippish.render.words import describe, surveys
from pippish.render.words.answer import answer, answer_in_depth
from pippish.render.words.blocks import GAP, Line, Note, Prose
from pippish.render.words.compare import comparison
from pippish.render.words.contact import dice_odds, hitting_rolls, race_lead
from pippish.render.words.markdown import markdown
from pippish.render.words.working import checked_working

from ..shared.custom_ids import PanelName
from ..shared.message import Card, Picture
from ..shared.subject import Subject
from .reply import has_verdict
from .rows import main_row, menu

_PLAYS_WITH_SHOTS = 18


async def _answer(subject: Subject) -> Card:
    analysis = await subject.analyse_promptly()
    buttons = main_row(subject, has_verdict=has_verdict(analysis))
    return Card(markdown(answer(analysis)), await subject.board(), buttons)


async def _swapped(subject: Subject) -> Card:
    card = await _answer(subject)
    return replace(
        card, text=markdown([Note(f"Read as: {describe.turn(subject.position)}"), Prose(card.text)])
    )


async def _more(subject: Subject) -> Card:
    introduction = describe.introduction(subject.position, show_pips=not subject.disclosure.withheld)
    return Card(markdown(introduction), await subject.board(), menu(subject))


async def _working(subject: Subject) -> Card:
    analysis = await subject.analyse_without_engine()
    assert analysis.counts
    return Card(markdown(checked_working(analysis, analysis.counts)))


async def _judged(subject: Subject) -> Card:
    return await in_depth(subject, await subject.analyse())


async def in_depth(subject: Subject, analysis: Analysis) -> Card:
    """The answer with every ranked play, and the best one drawn."""
    best = analysis.ranking.plays[0].play if analysis.ranking else None
    return Card(markdown(answer_in_depth(analysis)), await subject.board(play=best))


async def _deeper(subject: Subject) -> Card:
    analyst = subject.services.analyst
    return await in_depth(
        subject, await analyst.roll_out(subject.position, subject.requester, subject.progress)
    )


async def _rolls(subject: Subject) -> Card:
    survey = await subject.services.analyst.survey_rolls(subject.position, subject.requester)
    png = await subject.services.threads.run(partial(rolls_png, survey), subject.requester)
    chart = Picture(png, surveys.rolls_alt_text(survey), subject.spoilered)
    return Card(markdown(surveys.rolls_caption(survey)), chart=chart)


async def _scores(subject: Subject) -> Card:
    survey = await subject.services.analyst.survey_scores(
        subject.position, subject.requester, subject.progress
    )
    png = await subject.services.threads.run(partial(scores_png, survey), subject.requester)
    chart = Picture(png, surveys.scores_alt_text(survey), subject.spoilered)
    return Card(markdown(surveys.scores_caption(survey)), chart=chart)


async def _compare(subject: Subject) -> Card:
    analysis = await subject.analyse_without_engine()
    assert analysis.counts
    assert analysis.solution
    return Card(markdown(comparison(analysis, analysis.counts, analysis.solution)))


async def _shots(subject: Subject) -> Card:
    position, contact = subject.position, (await subject.analyse_without_engine()).contact
    assert contact
    odds = dice_odds(position, contact, plays=_PLAYS_WITH_SHOTS)
    return Card(markdown([Line(race_lead(position)), *odds, GAP, *hitting_rolls(position, contact.shots[0])]))


async def _ids(subject: Subject) -> Card:
    return Card(markdown(describe.ids(subject.position, spoiler=subject.spoilered)))


async def _flip(subject: Subject) -> Card:
    return Card(f"From {subject.position.names[1]}'s side of the board.", await subject.board(flipped=True))


def _unchanged(position: Position) -> Position:
    return position


def _with_the_other_side_on_roll(position: Position) -> Position:
    return replace(position.turned(), offer=position.offer, dice=position.dice)


@dataclass(frozen=True)
class Panel:
    show: Callable[[Subject], Awaitable[Card]]
    about: Callable[[Position], Position] = _unchanged  # The position shown, from the one in the button.
    gives_help: bool = True  # Whether it says more than the board does.
    doing: str | None = None


PANELS = {
    PanelName.REVEAL: Panel(_answer),
    PanelName.MORE: Panel(_more, gives_help=False),
    PanelName.WORKING: Panel(_working),
    PanelName.BEST_PLAY: Panel(_judged),
    PanelName.ROLLS: Panel(_rolls, doing="Charting"),
    PanelName.SCORES: Panel(_scores, doing="Charting"),
    PanelName.DEEPER: Panel(_deeper, doing="Rolling out"),
    PanelName.SWAP: Panel(_swapped, about=_with_the_other_side_on_roll),
    PanelName.COMPARE: Panel(_compare),
    PanelName.SHOTS: Panel(_shots),
    PanelName.ENGINE: Panel(_judged),
    PanelName.IDS: Panel(_ids, gives_help=False),
    PanelName.FLIP: Panel(_flip, gives_help=False),
}
