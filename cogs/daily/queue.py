"""The admins' queue of dailies: its list, and each entry's page."""

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import TextInput

from pippish.bot.errors import RefusalError
from pippish.bot.store.dailies import Queued
from pippish.render.words.blocks import Block, Bold, Code, Line, Name, Note
from pippish.render.words.describe import turn
from pippish.render.words.markdown import as_plain_name, markdown

from ..shared.boards import board_picture
from ..shared.button import Button, chosen
from ..shared.checks import require_admin
from ..shared.errors import guarded
from ..shared.feature import context_of, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver, open_form
from ..shared.subject import Subject

LONGEST_CAPTION, LONGEST_COMMENT = 100, 400
_ROOM_ONCE_ESCAPED = 560
_PAGE = 10


def own_words(caption: str | None, comment: str | None) -> tuple[str | None, str | None]:
    """Raises RefusalError if they would not fit in a post beside the solution."""
    caption, comment = (" ".join((text or "").split()) for text in (caption, comment))
    if len(as_plain_name(caption + comment)) > _ROOM_ONCE_ESCAPED:
        raise RefusalError("That has too much punctuation to fit beside the solution. Please shorten it.")
    return caption or None, comment or None


def _what_it_is(entry: Queued) -> str:
    return "{} · {} v {} pips".format(turn(entry.position), *entry.position.pips)


async def show_queue(interaction: discord.Interaction, page: int = 0) -> None:
    if not (queued := await services_of(interaction).store.dailies.queue(place_of(interaction).server)):
        await deliver(interaction, Card("The queue is empty. Add to it with `/daily queue position:`."))
        return
    page = min(page, (len(queued) - 1) // _PAGE)
    shown = dict(list(enumerate(queued, start=1))[page * _PAGE : (page + 1) * _PAGE])
    blocks: list[Block] = [Line(Bold(f"The queue: {len(queued)} to come"))]
    for place, entry in shown.items():
        blocks.append(Line((f"#{place} ", Name(entry.caption[:40]) if entry.caption else _what_it_is(entry))))
    options = [
        SelectOption(label=f"#{place} {_what_it_is(entry)}", description=entry.caption, value=str(entry.id))
        for place, entry in shown.items()
    ]
    row = [ShowQueue(page - 1).link("Previous")] if page else []
    if max(shown) < len(queued):
        row.append(ShowQueue(page + 1).link("Next"))
    menu = ShowEntry(page).menu("Open one, to caption or remove it", options)
    await deliver(interaction, Card(markdown(blocks), menus=[menu], second_row=row))


async def _entry(interaction: discord.Interaction, entry_id: int) -> Queued:
    queued = await services_of(interaction).store.dailies.queue(place_of(interaction).server)
    if entry := next((each for each in queued if each.id == entry_id), None):
        return entry
    raise RefusalError("That position is no longer in the queue.")


async def _show_entry(interaction: discord.Interaction, entry_id: int, page: int) -> None:
    entry = await _entry(interaction, entry_id)
    subject = await Subject.at(context_of(interaction), entry.position)
    blocks: list[Block] = [Line(Bold(Name(entry.caption))) if entry.caption else Note("It has no caption.")]
    blocks += [Line(Name(entry.comment)) if entry.comment else Note("It has no explanation of yours.")]
    named = entry.id, page, entry.position.to_xgid().removeprefix("XGID=")
    buttons = [
        Reword(*named).link("Caption and explanation", ButtonStyle.primary),
        RemoveEntry(*named).link("Remove", ButtonStyle.danger),
        ShowQueue(page).link("Back"),
    ]
    text = markdown([*blocks, Line(Code(entry.position.to_xgid()))])
    await deliver(interaction, Card(text, await board_picture(subject), buttons))


class ShowQueue(Button, word="queue"):
    page: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        await show_queue(interaction, self.page)


class ShowEntry(Button, word="queued"):
    page: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        await _show_entry(interaction, int(chosen(interaction)), self.page)


class EntryButton(Button, word="entry"):
    entry: int
    page: int
    xgid: str  # An entry's number may be used again once it has left the queue.

    async def find(self, interaction: discord.Interaction) -> Queued:
        require_admin(interaction)
        entry = await _entry(interaction, self.entry)
        if not entry.position.to_xgid().endswith(self.xgid):
            raise RefusalError("That position is no longer in the queue.")
        return entry


class RemoveEntry(EntryButton, word="unqueue"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        entry = await self.find(interaction)
        await services_of(interaction).store.dailies.dequeue(place_of(interaction).server, entry.id)
        await show_queue(interaction, self.page)


class Reword(EntryButton, word="reword"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await open_form(interaction, WordsForm(self, await self.find(interaction)))


class WordsForm(discord.ui.Modal, title="Your own words"):
    def __init__(self, button: Reword, entry: Queued) -> None:
        super().__init__(timeout=600)
        self._button = button
        self._caption = TextInput[WordsForm](
            label="Caption, above the question",
            default=entry.caption,
            required=False,
            max_length=LONGEST_CAPTION,
        )
        self._comment = TextInput[WordsForm](
            label="Explanation, shown with the solution",
            style=discord.TextStyle.paragraph,
            default=entry.comment,
            required=False,
            max_length=LONGEST_COMMENT,
        )
        self.add_item(self._caption).add_item(self._comment)

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        entry, words = (
            await self._button.find(interaction),
            own_words(self._caption.value, self._comment.value),
        )
        await services_of(interaction).store.dailies.reword(place_of(interaction).server, entry.id, *words)
        await _show_entry(interaction, entry.id, self._button.page)
