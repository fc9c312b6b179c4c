"""A reply before it is a message."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from .button import Button

ROW = 5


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
