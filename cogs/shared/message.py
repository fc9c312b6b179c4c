"""A reply before it is a message, and how it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

Button = discord.ui.DynamicItem[discord.ui.Button[Any]]
ROW = 5
_ALREADY_ACKNOWLEDGED = 40060


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt_text: str
    spoiler: bool = False

    def file(self, name: str = "picture.png", kind: type[discord.File] = discord.File) -> discord.File:
        return kind(BytesIO(self.png), name, spoiler=self.spoiler, description=self.alt_text)


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    picture: Picture | None = None
    buttons: Sequence[Button] = ()


@dataclass(frozen=True, slots=True)
class Draft:
    """One message. Its files can be sent only once."""

    content: str
    files: list[discord.File]
    embeds: list[discord.Embed]
    view: discord.ui.View

    def to_send(self) -> dict[str, Any]:
        return {"files": self.files, **self._common()}

    def to_edit(self) -> dict[str, Any]:
        return {"attachments": self.files, **self._common()}

    def _common(self) -> dict[str, Any]:
        # A host bot has its own default for mentions, so every message says that it pings nobody.
        quiet = discord.AllowedMentions.none()
        return {"content": self.content, "embeds": self.embeds, "view": self.view, "allowed_mentions": quiet}


def view_of(*rows: Sequence[Button]) -> discord.ui.View:
    """Clicks are routed by each button's ID, so nothing of the view is kept."""
    view = discord.ui.View(timeout=None)
    if len(rows) == 1 and len(rows[0]) > ROW:
        rows = (rows[0][:3], rows[0][3:])  # A phone fits about three to a line.
    for number, row in enumerate(rows):
        for button in row:
            button.row = number
            view.add_item(button)
    # discord.py ignores a stopped view. A tracked one could time out and kill its whole class of button.
    view.stop()
    return view


def draft(cards: Sequence[Card], notes: Sequence[str] = ()) -> Draft:
    """One card is plain text above its picture. Several get an embed and a row of buttons each."""
    if len(cards) <= 1:
        text = "\n".join([*(card.text for card in cards), *notes])
        files = [card.picture.file() for card in cards if card.picture]
        return Draft(text, files, [], view_of(*(card.buttons for card in cards)))
    files, embeds = [], []
    for number, card in enumerate(cards, start=1):
        embeds.append(discord.Embed(title=f"Position {number}", description=card.text))
        if card.picture:
            files.append(card.picture.file(f"position-{number}.png"))
            if not card.picture.spoiler:  # An embed would show it unblurred.
                embeds[-1].set_image(url=f"attachment://{files[-1].filename}")
        for button in card.buttons:
            button.item.label = f"{number} · {button.item.label}"
    return Draft("\n".join(notes), files, embeds, view_of(*(card.buttons for card in cards)))


async def acknowledge(interaction: discord.Interaction, *, private: bool) -> None:
    """Start a new reply. Call this before anything that can take time."""
    interaction.extras["private"] = private
    try:
        await interaction.response.defer(ephemeral=private, thinking=True)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:  # discord.py retried after a 5xx that had in fact worked.
            raise


async def acknowledge_in_place(interaction: discord.Interaction) -> None:
    """For a button: its own message will be replaced if that is private, and a private one made if not."""
    if interaction.message and interaction.message.flags.ephemeral:
        interaction.extras["private"] = True
        await interaction.response.defer()
    else:
        await acknowledge(interaction, private=True)


async def deliver(
    interaction: discord.Interaction, *cards: Card, notes: Sequence[str] = ()
) -> discord.InteractionMessage:
    """Fill in the acknowledged reply. An edit is safe for discord.py to retry, where a follow-up is not."""
    return await interaction.edit_original_response(**draft(cards, notes).to_edit())


async def reply_at_once(interaction: discord.Interaction, card: Card, *, private: bool = True) -> None:
    await interaction.response.send_message(**draft([card]).to_send(), ephemeral=private)
