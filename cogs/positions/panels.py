"""Declares each button under a position: its word, its label, when it is offered and what it shows."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from pippish.backgammon import Analysis, Owner, Position
from pippish.backgammon.cube import Question, question_of
from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.why.flips import Flips, can_flip
from pippish.render.charts.grids import rolls_png, scores_png
from pippish.render.words import describe, surveys
from pippish.render.words.answer import answer, answer_in_depth
from pippish.render.words.blocks import GAP, Folded, Line, Note
from pippish.render.words.briefs import flips_in_brief, method_in_brief
from pippish.render.words.compare import comparison
from pippish.render.words.contact import (
    blots_next_turn,
    dice_odds,
    hitting_rolls,
    plays_worth_a_look,
    race_lead,
)
from pippish.render.words.flips import flips_in_words
from pippish.render.words.markdown import markdown
from pippish.render.words.working import checked_working

from ..shared.boards import answer_picture, board_picture
from ..shared.message import Card
from ..shared.spoilers import as_lines, as_prose
from ..shared.subject import Subject
from ..shared.verdicts import full_verdict, prompt_verdict
from .buttons import PANELS, OpenPanel, Panel, links, main_row, offered
from .editor import edit_card
from .forms import PlayForm, WhatIfForm
from .why import why_brief, why_card

_PLAYS_WITH_SHOTS = 10
_A_PLAYS_BLOTS = 56  # Characters.


async def _answer(subject: Subject) -> Card:
    analysis = await prompt_verdict(subject)
    buttons = main_row(subject, has_verdict=analysis.has_verdict)
    return Card(markdown(answer(analysis, spoiler=subject.hidden)), await board_picture(subject), buttons)


async def _swapped(subject: Subject) -> Card:
    card = await _answer(subject)
    return replace(
        card, text=f"{markdown([Note(f'Read as: {describe.turn(subject.position)}')])}\n{card.text}"
    )


async def _more(subject: Subject) -> Card:
    introduction = describe.introduction(subject.position, show_pips=not subject.disclosure.withheld)
    panels = offered(subject)
    if subject.origin:  # Its own page is the answer.
        buttons = [subject.origin.back(), *links(subject, *(each for each in panels if each != "reveal"))]
    else:
        buttons = links(subject, *panels)
    return Card(markdown(introduction), await board_picture(subject), buttons)


async def _working(subject: Subject) -> Card:
    analysis = await full_verdict(subject)
    assert analysis.counts
    return Card(as_lines(subject, checked_working(analysis, analysis.counts)))


async def _judged(subject: Subject) -> Card:
    return await _in_depth(subject, await full_verdict(subject))


async def _deeper(subject: Subject) -> Card:
    analyst = subject.context.analyst
    return await _in_depth(
        subject,
        await analyst.roll_out(subject.position, subject.context.requester, subject.progress, subject.plays),
    )


async def _in_depth(subject: Subject, analysis: Analysis) -> Card:
    if subject.hidden:
        return Card(markdown(answer(analysis, spoiler=True)))
    best = analysis.ranking.plays[0].play if analysis.ranking else None
    return Card(
        markdown(await subject.context.in_thread(partial(answer_in_depth, analysis))),
        await board_picture(subject, play=best),
    )


async def _rolls(subject: Subject) -> Card:
    survey = await subject.context.analyst.survey_rolls(subject.position, subject.context.requester)
    chart = await answer_picture(subject, partial(rolls_png, survey), surveys.rolls_alt_text(survey))
    return Card(
        as_prose(subject, surveys.rolls_caption(survey)), buttons=links(subject, "by-roll"), chart=chart
    )


async def _best_plays(subject: Subject) -> Card:
    survey = await subject.context.analyst.survey_rolls(subject.position, subject.context.requester)
    return Card(as_lines(subject, surveys.best_plays_by_roll(survey)), buttons=links(subject, "rolls"))


async def _scores(subject: Subject) -> Card:
    analyst = subject.context.analyst
    survey = await analyst.survey_scores(subject.position, subject.context.requester, subject.progress)
    chart = await answer_picture(subject, partial(scores_png, survey), surveys.scores_alt_text(survey))
    return Card(as_lines(subject, surveys.scores_caption(survey)), chart=chart)


async def _compare(subject: Subject) -> Card:
    analysis = await full_verdict(subject)
    assert analysis.counts
    assert analysis.solution
    return Card(as_lines(subject, comparison(analysis, analysis.counts, analysis.solution)))


async def _shots(subject: Subject) -> Card:
    position = subject.position
    contact = (
        await subject.context.analyst.analyse_without_engine(position, subject.context.requester)
    ).contact
    assert contact
    odds = await subject.context.in_thread(partial(dice_odds, position, contact, plays=_PLAYS_WITH_SHOTS))
    return Card(
        as_lines(
            subject, [Line(race_lead(position)), *odds, GAP, *hitting_rolls(position, contact.shots[0])]
        ),
        buttons=links(subject, "next"),
    )


async def _next_turn(subject: Subject) -> Card:
    context, position = subject.context, subject.position
    if position.dice and subject.can_be_judged:
        analysis = await full_verdict(subject)
    else:
        analysis = await context.analyst.analyse_without_engine(position, context.requester)
    plays = plays_worth_a_look(analysis)
    if subject.hidden:  # In this order they do not say which is best, but only that it is among them.
        plays.sort(key=str)
    blocks = await context.in_thread(partial(blots_next_turn, position, plays))
    if subject.hidden:
        return Card(
            markdown([blocks[0], *(Folded([row], _A_PLAYS_BLOTS) for row in blocks[1:-1]), *blocks[1:][-1:]])
        )
    return Card(markdown(blocks))


async def _flips(subject: Subject) -> Card:
    found = await _flips_of(subject)
    opened = [
        replace(
            subject, position=flip.analysis.position, plays=tuple(each.play for each in flip.analysis.named)
        )
        for flip in found.flips
    ]
    buttons = [OpenPanel.of(each, "reveal").link(str(number)) for number, each in enumerate(opened, start=1)]
    return Card(as_prose(subject, flips_in_words(found)), second_row=buttons)


async def _flips_in_brief(subject: Subject) -> Card:
    return Card(markdown(flips_in_brief(await _flips_of(subject))))


async def _flips_of(subject: Subject) -> Flips:
    """Leaves out any that is an open puzzle."""
    context = subject.context
    found = await context.analyst.find_flips(await full_verdict(subject), context.requester)
    is_withheld = await context.open_questions()
    return found._replace(flips=[flip for flip in found.flips if not is_withheld(flip.analysis.position)][:5])


async def _method_in_brief(subject: Subject) -> Card:
    return Card(markdown(method_in_brief(await full_verdict(subject), subject.request.method)))


def _chart_alone(show: Callable[[Subject], Awaitable[Card]]) -> Callable[[Subject], Awaitable[Card]]:
    async def brief(subject: Subject) -> Card:
        return replace(await show(subject), text="")

    return brief


async def _ids(subject: Subject) -> Card:
    return Card(markdown(describe.ids(subject.position, spoiler=subject.spoilered)))


async def _flip(subject: Subject) -> Card:
    return Card(
        f"From {subject.position.names[1]}'s side of the board.", await board_picture(subject, flipped=True)
    )


def _has_plays(subject: Subject) -> bool:
    return subject.can_be_judged and subject.position.dice is not None


def _has_charts(subject: Subject) -> bool:
    return subject.can_be_judged and subject.position.dice is None


def _has_race_cube(subject: Subject) -> bool:
    return subject.position.is_race and question_of(subject.position) in (Question.DOUBLE, Question.TAKE)


def _has_rollout(subject: Subject) -> bool:
    return subject.can_be_judged and evaluator_for(subject.position).roll_out is not None


def _may_be_reversed(subject: Subject) -> bool:
    position = subject.position
    return position.offer is not None and position.owner is Owner.CENTRE and not subject.judged


def _with_the_other_side_on_roll(position: Position) -> Position:
    return replace(position.turned(), offer=position.offer, dice=position.dice)


# The most wanted come first.
PANELS |= {
    "reveal": Panel("Answer", lambda subject: subject.can_be_judged, _answer, leads_back=False),
    "why": Panel("Why", lambda subject: subject.can_be_judged, why_card, why_brief),
    "flips": Panel(
        "What flips it",
        lambda subject: subject.can_be_judged and can_flip(subject.position),
        _flips,
        _flips_in_brief,
        doing="Searching",
    ),
    "play": Panel("Show play", _has_plays, _judged),
    "try": Panel("Try a play", _has_plays, form=PlayForm),
    "working": Panel(
        "Working", lambda subject: subject.position.is_race, _working, _method_in_brief, spans_the_dice=True
    ),
    "compare": Panel("Compare methods", _has_race_cube, _compare, _method_in_brief),
    "rolls": Panel("Rolls", _has_charts, _rolls, _chart_alone(_rolls)),
    "scores": Panel("Scores", _has_charts, _scores, _chart_alone(_scores), doing="Charting"),
    "deeper": Panel("Deeper", _has_rollout, _deeper, doing="Rolling out"),
    "shots": Panel("Shots", lambda subject: subject.position.contact, _shots),
    "swap": Panel(
        "Swap sides", _may_be_reversed, _swapped, leads_back=False, about=_with_the_other_side_on_roll
    ),
    "what-if": Panel("What if", lambda _: True, form=WhatIfForm),
    "board": Panel("Edit board", lambda _: True, edit_card, leads_back=False, may_be_shared=False),
    "flip": Panel("Flip", lambda _: True, _flip, gives_help=False),
    "ids": Panel("IDs", lambda _: True, _ids, gives_help=False),
    "by-roll": Panel("By roll", lambda _: False, _best_plays, spans_the_dice=True),
    "next": Panel("Next turn", lambda _: False, _next_turn),
    "engine": Panel("Engine", lambda _: False, _judged),
    "more": Panel("More", lambda _: False, _more, gives_help=False, leads_back=False, may_be_shared=False),
}
