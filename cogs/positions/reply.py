"""The reply to the positions in a post or a command: a card for each."""

from pippish.bot.place import Place
from pippish.bot.services import Services
from pippish.bot.settings import Replies
from pippish.bot.work.queue import Lane
from pippish.render.words.answer import answer
from pippish.render.words.blocks import Line
from pippish.render.words.describe import introduction
from pippish.render.words.markdown import markdown

from ..shared.button import Button
from ..shared.custom_ids import PanelId, PanelName
from ..shared.message import ROW, Card
from ..shared.subject import Subject
from .buttons import panel_buttons, share_button
from .message_reader import Reading
from .panels import BOARD_PANELS, panels_for
from .typed_play import cost_of_play


async def automatic_reply(
    services: Services, place: Place, reading: Reading, stale_at: float | None
) -> list[Card]:
    """For a paste, whose verdict is shown as the channel has chosen."""
    cards = []
    for position, spoilered in reading.positions:
        subject = await Subject.at(
            services, place, position, spoilered=spoilered, lane=Lane.UNASKED, stale_at=stale_at
        )
        replies = subject.disclosure.settings.replies
        buttons = _buttons(subject, reading, behind_reveal=replies is Replies.REVEAL)
        cards.append(Card(await _text(subject, replies), await subject.board(), buttons))
    return cards


async def asked_reply(
    services: Services, place: Place, reading: Reading, *, private: bool, play: str | None = None
) -> list[Card]:
    """For a command, whose verdict is in the open. `play` is a typed play to cost."""
    cards = []
    for position, spoilered in reading.positions:
        subject = await Subject.at(services, place, position, spoilered=spoilered)
        text = await cost_of_play(subject, play) if play else await _text(subject, Replies.OPEN)
        buttons = _buttons(subject, reading, with_share=private and not play)  # Share's ID holds no play.
        cards.append(Card(text, await subject.board(), buttons))
    return cards


async def _text(subject: Subject, replies: Replies) -> str:
    if withheld := subject.disclosure.withheld:
        return markdown([*introduction(subject.position, show_pips=False), Line(withheld.sentence)])
    if replies is Replies.REVEAL:
        return markdown(introduction(subject.position))
    spoiler = subject.spoilered or replies is not Replies.OPEN
    return markdown(answer(await subject.analyse(), spoiler=spoiler))


def _buttons(
    subject: Subject, reading: Reading, *, behind_reveal: bool = False, with_share: bool = False
) -> list[Button]:
    position, spoilered = subject.position, subject.spoilered
    last = panel_buttons(position, BOARD_PANELS, spoilered=spoilered)
    if subject.disclosure.withheld:
        return last
    if with_share:
        last.append(share_button(PanelId(PanelName.REVEAL, position, spoilered)))
    helpful = [PanelName.REVEAL] if behind_reveal else panels_for(position)
    if len(reading.positions) > 1:  # Each then has only one row.
        helpful = helpful[: ROW - len(last)]
    return panel_buttons(position, helpful, spoilered=spoilered) + last
