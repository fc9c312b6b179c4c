"""What each button under a position shows."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import discord

from pippish.backgammon import Owner, Position
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.solution import MOST_RANKED
from pippish.render.charts.grids import rolls_png, scores_png
from pippish.render.words import describe, surveys
from pippish.render.words.answer import answer
from pippish.render.words.blocks import GAP
from pippish.render.words.compare import comparison
from pippish.render.words.contact import dice_odds, hitting_rolls
from pippish.render.words.markdown import markdown
from pippish.render.words.working import checked_working

from ..shared.custom_ids import PanelName
from ..shared.message import Card, Picture
from ..shared.subject import Subject
from .typed_play import PlayForm

_PLAYS_WITH_SHOTS = 18


async def _reveal(subject: Subject) -> Card:
    return Card(markdown(answer(await subject.analyse())), await subject.board())


async def _working(subject: Subject) -> Card:
    analysis = await subject.analyse()
    assert analysis.counts
    return Card(markdown(checked_working(analysis, analysis.counts)))


async def _in_depth(subject: Subject) -> Card:
    """The answer with every ranked play, and the best one drawn."""
    analysis = await subject.analyse(engine=True)
    text = markdown(answer(analysis, plays=MOST_RANKED))
    if not analysis.ranking:
        return Card(text)
    return Card(text, await subject.board(play=analysis.ranking.plays[0].play))


async def _rolls(subject: Subject) -> Card:
    survey = await subject.services.analyst.survey_rolls(subject.position, subject.requester)
    png = await subject.services.threads.run(partial(rolls_png, survey), subject.requester)
    chart = Picture(png, surveys.rolls_alt_text(survey), subject.spoilered)
    return Card(markdown(surveys.rolls_caption(survey)), chart)


async def _scores(subject: Subject) -> Card:
    survey = await subject.services.analyst.survey_scores(subject.position, subject.requester)
    png = await subject.services.threads.run(partial(scores_png, survey), subject.requester)
    chart = Picture(png, surveys.scores_alt_text(survey), subject.spoilered)
    return Card(markdown(surveys.scores_caption(survey)), chart)


async def _compare(subject: Subject) -> Card:
    analysis = await subject.analyse()
    assert analysis.counts
    assert analysis.solution
    return Card(markdown(comparison(analysis, analysis.counts, analysis.solution)))


async def _shots(subject: Subject) -> Card:
    position, contact = subject.position, (await subject.analyse()).contact
    assert contact
    odds = dice_odds(position, contact, plays=_PLAYS_WITH_SHOTS)
    return Card(markdown([*odds, GAP, *hitting_rolls(position, contact.shots[0])]))


async def _ids(subject: Subject) -> Card:
    return Card(markdown(describe.ids(subject.position, spoiler=subject.spoilered)))


async def _flip(subject: Subject) -> Card:
    return Card(f"From {subject.position.names[1]}'s side of the board.", await subject.board(flipped=True))


def _unchanged(position: Position) -> Position:
    return position


def _doubled_by_the_other_side(position: Position) -> Position:
    return replace(position.turned(), offer=position.offer)


@dataclass(frozen=True)
class Panel:
    label: str
    show: Callable[[Subject], Awaitable[Card]]
    about: Callable[[Position], Position] = _unchanged  # The position shown, from the one in the button.
    gives_help: bool = True  # Whether it says more than the board does.
    is_full_answer: bool = False  # Whether it comes with its position's own buttons.


@dataclass(frozen=True)
class Form:
    """A button that asks the member something first."""

    label: str
    modal: Callable[[Position], discord.ui.Modal]


PANELS: dict[PanelName, Panel | Form] = {
    PanelName.REVEAL: Panel("Reveal", _reveal, is_full_answer=True),
    PanelName.WORKING: Panel("Working", _working),
    PanelName.BEST_PLAY: Panel("Best play", _in_depth),
    PanelName.ROLLS: Panel("Rolls", _rolls),
    PanelName.SCORES: Panel("Scores", _scores),
    PanelName.SWAP: Panel("Swap sides", _reveal, about=_doubled_by_the_other_side, is_full_answer=True),
    PanelName.COMPARE: Panel("Compare methods", _compare),
    PanelName.SHOTS: Panel("Shots", _shots),
    PanelName.ENGINE: Panel("Engine", _in_depth),
    PanelName.TRY_A_PLAY: Form("Try a play", PlayForm),
    PanelName.IDS: Panel("IDs", _ids, gives_help=False),
    PanelName.FLIP: Panel("Flip", _flip, gives_help=False),
}
BOARD_PANELS = (PanelName.FLIP, PanelName.IDS)


def panels_for(position: Position) -> list[PanelName]:
    """The helpful panels, most wanted first. They depend on the question, and never on its answer."""
    question = question_of(position)
    if question is Question.FINISHED:
        return []
    if question is Question.PLAY and position.contact:
        return [PanelName.ENGINE, PanelName.SHOTS, PanelName.TRY_A_PLAY]
    if question is Question.PLAY:
        return [PanelName.BEST_PLAY, PanelName.TRY_A_PLAY, PanelName.WORKING]

    if position.contact:
        panels = [PanelName.ENGINE, PanelName.SHOTS]
    elif question is Question.NO_CUBE:
        panels = [PanelName.WORKING, PanelName.ROLLS, PanelName.SCORES]
    else:
        panels = [PanelName.WORKING, PanelName.COMPARE, PanelName.ROLLS, PanelName.SCORES]
    if position.offer and position.owner is Owner.CENTRE:
        panels.insert(1, PanelName.SWAP)
    return panels
