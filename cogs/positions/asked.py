"""A panel that a member has asked for in words, as it goes into the channel."""

import re
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.typed.talk.questions import Asks
from pippish.backgammon.typed.what_if import WhatIf
from pippish.bot.place import NO_SERVER
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE
from pippish.render.words.asked_figures import needs_a_verdict, of_the_board, of_the_verdict
from pippish.render.words.blocks import Folded, Line
from pippish.render.words.figures import capitalised, shortened
from pippish.render.words.markdown import markdown
from pippish.render.words.terminal import plain_text
from pippish.render.words.what_if import WHAT_IF, change_note, unused_note

from ..shared.boards import board_picture
from ..shared.message import Card
from ..shared.spoilers import hides_verdict
from ..shared.subject import Subject
from ..shared.verdicts import full_verdict
from .buttons import PANELS, OpenPanel, links, main_row, offered, reveal_row

# The first panel that the position offers is shown.
_PANELS = {
    Asks.WHY: ["why"],
    Asks.ROLLS: ["rolls"],
    Asks.SCORES: ["scores"],
    Asks.ROLLOUT: ["deeper"],
    Asks.SHOTS: ["shots"],
    Asks.METHODS: ["compare", "working"],
    Asks.IDS: ["ids"],
    Asks.PLAYS: ["play"],
    Asks.NEXT: ["next"],
    Asks.FLIPS: ["flips"],
    Asks.VOTE: ["vote"],
    Asks.SAVE: ["save"],
    Asks.PLAY_ON: ["game"],
}
_FROM_THE_BOARD_ALONE = ("shots", "ids", "vote", "save", "game")  # These give no verdict.
_PANELS_ABOUT = {
    "shots": r"hit|shot|blot|safe|loose",
    "scores": r"score|away|crawford|dmp|money|gammon",
    "flips": r"pip|race|lead|trail|ahead|behind",
    "board": r"checker|point|bar|anchor|prime|board|spare|builder|home|straggler",
}
_LONGEST_LABEL = 60
_ONE_FIGURE = 80  # Characters.


def long_job_name(asks: Asks) -> str | None:
    """Names the progress bar of a request that the engine would answer as a long job."""
    return next((PANELS[word].doing for word in _PANELS.get(asks, ()) if word in PANELS), None)


async def asked_card(subject: Subject, replies: Replies) -> Card:
    """Work for the engine is left undone unless the subject has long patience, and the card then says so."""
    asks = subject.request.asks
    if asks is Asks.COUNTS:
        return await _with_its_board(subject, await _figures_card(subject, replies))
    if not (word := _panel_for(subject, asks)):
        return Card(_why_not(subject, asks), buttons=main_row(subject))
    panel, gives_a_verdict = PANELS[word], word not in _FROM_THE_BOARD_ALONE
    if panel.spans_the_dice and (withheld := subject.disclosure.withheld_at_other_dice):
        return Card(withheld.sentence, buttons=main_row(subject))
    if gives_a_verdict and replies is Replies.REVEAL:
        return await _with_its_board(
            subject, Card("Reveal shows it only to you.", buttons=reveal_row(subject, word))
        )
    if gives_a_verdict and evaluator_for(subject.position).is_engine and subject.patience < LONG_PATIENCE:
        return await _with_its_board(subject, Card("", buttons=main_row(subject), awaits_verdict=True))
    is_hidden = hides_verdict(subject, replies) if gives_a_verdict else subject.spoilered
    show = panel.brief if is_hidden and panel.brief else panel.show
    assert show
    card, row = await show(replace(subject, hidden=is_hidden)), main_row(subject)
    if card.vote:
        return card
    onward = links(subject, word) if show is panel.brief else card.buttons or row[:1]
    return await _with_its_board(subject, replace(card, buttons=[*onward, *row[1:]]))


def _panel_for(subject: Subject, asks: Asks) -> str | None:
    can_be_shown = [*offered(subject), *(["next"] if subject.position.contact else [])]
    return next((word for word in _PANELS.get(asks, ()) if word in can_be_shown), None)


async def _with_its_board(subject: Subject, card: Card) -> Card:
    """A board that the channel has not seen is drawn, unless the answer's own picture shows it."""
    if subject.is_on_show or (card.picture and not card.picture.spoiler):
        return card
    return replace(card, picture=await board_picture(subject), chart=card.chart or card.picture)


async def _figures_card(subject: Subject, replies: Replies) -> Card:
    figures = subject.request.figures
    blocks = await subject.context.in_thread(partial(of_the_board, subject.position, figures))
    if needs_a_verdict(figures):
        if replies is Replies.REVEAL:
            return Card(
                markdown([*blocks, Line("Reveal shows it only to you.")]), buttons=reveal_row(subject)
            )
        lines = of_the_verdict(await full_verdict(subject), figures)
        blocks += (
            [Folded([line], _ONE_FIGURE) for line in lines[:3]] if hides_verdict(subject, replies) else lines
        )
    return Card(markdown(blocks), buttons=main_row(subject))


async def nearest_readings_card(changed: Subject, what_if: WhatIf) -> Card:
    """Names the words that could not be used, and offers the question without them, and the panels that are near it."""
    request, unchanged = (
        changed.request,
        await Subject.at(changed.context, what_if.before, spoilered=changed.spoilered),
    )
    readings = {}
    word = _panel_for(changed, request.nearest) or ("reveal" if "reveal" in offered(changed) else None)
    if word and not what_if.chosen_in and not any(each.is_picked for each in what_if.named):
        label = (
            plain_text([change_note(what_if, request.nearest)])
            .removeprefix(WHAT_IF)
            .removeprefix("You asked ")
        )
        readings[OpenPanel.of(changed, word)] = capitalised(
            shortened(f"just {label}".rstrip("."), _LONGEST_LABEL)
        )
    for word, pattern in _PANELS_ABOUT.items():
        if word in offered(unchanged) and re.search(pattern, " ".join(request.unused)):
            readings.setdefault(OpenPanel.of(unchanged, word), PANELS[word].label)
    buttons = [button.link(label, ButtonStyle.primary) for button, label in readings.items()]
    text = f"{unused_note(request.unused)}. Say it another way{', or choose the nearest' if buttons else ''}."
    return Card(text, buttons=buttons[:3], second_row=main_row(unchanged))


def _why_not(subject: Subject, asks: Asks) -> str:
    if asks in (Asks.SHOTS, Asks.NEXT):
        return "There is no contact, so there are no shots."
    if asks is Asks.METHODS:
        return "The counting methods are for races, and here there is still contact."
    if not subject.can_be_judged:
        return "That needs the engine, which is not running here."
    if asks is Asks.VOTE and subject.context.place.server == NO_SERVER:
        return "A vote needs a server's channel."
    return {
        Asks.ROLLOUT: "The race solver already follows every roll to the end, so a rollout would add nothing.",
        Asks.ROLLS: "That chart is for a position before the roll.",
        Asks.SCORES: "That chart is for a position before the roll.",
        Asks.PLAYS: "Give the dice as well, as in `top plays for 6-1`.",
    }.get(asks, "There is no decision to make in that position.")
