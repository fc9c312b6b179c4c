"""A panel that a member has asked for in words, as it goes into the channel."""

from dataclasses import replace

from pippish.backgammon.evaluator import evaluator_for
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE

from ..shared.message import Card
from ..shared.spoilers import hides_verdict
from ..shared.subject import Subject
from .buttons import PANELS, main_row, offered, reveal_row

# The first panel that the position offers is shown.
_PANELS = {
    Asks.WHY: ["why"],
    Asks.ROLLS: ["rolls"],
    Asks.SCORES: ["scores"],
    Asks.ROLLOUT: ["deeper"],
    Asks.SHOTS: ["shots"],
    Asks.METHODS: ["compare", "working"],
    Asks.IDS: ["ids"],
}
_FROM_THE_BOARD_ALONE = ("shots", "ids")  # These need no engine, and give no verdict.


def long_job_name(asks: Asks) -> str | None:
    """Names the progress bar of a request that the engine would answer as a long job."""
    return PANELS[_PANELS[asks][0]].doing if asks in _PANELS else None


async def asked_card(subject: Subject, asks: Asks, replies: Replies) -> Card:
    """Work for the engine is left undone unless the subject has long patience, and the card then says so."""
    panel = next((panel for panel in _PANELS[asks] if panel in offered(subject)), None)
    if not panel:
        return Card(_why_not(subject, asks), buttons=main_row(subject))
    if PANELS[panel].spans_the_dice and (withheld := subject.disclosure.withheld_at_other_dice):
        return Card(withheld.sentence, buttons=main_row(subject))
    gives_a_verdict = panel not in _FROM_THE_BOARD_ALONE
    if gives_a_verdict and replies is Replies.REVEAL:
        return Card("Reveal shows it only to you.", buttons=reveal_row(subject, panel))
    if gives_a_verdict and evaluator_for(subject.position).is_engine and subject.patience < LONG_PATIENCE:
        return Card("", buttons=main_row(subject), awaits_verdict=True)
    show = PANELS[panel].show
    assert show
    is_hidden = hides_verdict(subject, replies) if gives_a_verdict else subject.spoilered
    card = await show(replace(subject, hidden=is_hidden))
    row = main_row(subject)
    return replace(card, buttons=[*(card.buttons or row[:1]), *row[1:]])


def _why_not(subject: Subject, asks: Asks) -> str:
    if asks is Asks.SHOTS:
        return "There is no contact, so there are no shots."
    if asks is Asks.METHODS:
        return "The counting methods are for races, and here there is still contact."
    if not subject.can_be_judged:
        return "That needs the engine, which is not running here."
    if asks is Asks.ROLLOUT:
        return "The race solver already follows every roll to the end, so a rollout would add nothing."
    return "That chart is for a position before the roll."
