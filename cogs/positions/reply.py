"""The reply to the positions in a post or a command."""

from dataclasses import replace
from functools import partial

from pippish.bot.disclosure import Place, Replies, what_may_be_shown
from pippish.bot.services import Services
from pippish.bot.work.queue import Lane, Workers
from pippish.render.words.answer import answer_to, opening_lines

from ..shared.message import ROW, Card
from .buttons import BOARD_PANELS, buttons, panels_for, share_button
from .message_reader import Reading
from .panels import Subject


async def cards_for(
    reading: Reading, place: Place, services: Services, *, automatic: bool = False, private: bool = False
) -> list[Card]:
    """A member who asks gets the verdict in the open. An automatic reply follows the channel's setting."""
    cards = []
    for found in reading.found:
        assert found.position
        showing = await what_may_be_shown(services, place, found.position)
        subject = Subject(found.position, showing, found.spoilered)
        replies = showing.replies if automatic else Replies.OPEN
        if replies is Replies.OFF or (replies is Replies.OPEN and found.spoilered):
            replies = Replies.SPOILER
        card = await _card(
            subject, replies, services.workers, place.server, Lane.UNASKED if automatic else Lane.ASKED
        )
        helpful = (
            []
            if showing.withheld
            else ["reveal"]
            if replies is Replies.REVEAL
            else panels_for(found.position)
        )
        last = buttons(subject, BOARD_PANELS) + [share_button(subject, "reveal")] * (
            private and not showing.withheld
        )
        if len(reading.found) > 1:
            helpful = helpful[: ROW - len(last)]
        cards.append(replace(card, buttons=buttons(subject, helpful) + last))
    return cards


async def _card(subject: Subject, replies: Replies, workers: Workers, server: int, lane: Lane) -> Card:
    position = subject.position
    if withheld := subject.showing.withheld:
        text = "\n".join([*opening_lines(position, show_pips=False), withheld])
    elif replies is Replies.REVEAL:
        text = "\n".join(opening_lines(position))
    else:
        run = workers.solve if position.is_race else workers.run
        answer = await run(partial(answer_to, position), server=server, lane=lane)
        text = answer.markdown(spoiler=replies is Replies.SPOILER)
    return Card(text, await workers.run(subject.board, server=server, lane=lane))
