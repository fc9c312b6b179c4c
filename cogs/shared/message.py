"""A reply before it is a message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from .button import Button
from .custom_ids import CustomId

ROW = 5
_ON_A_PHONE = 3  # Buttons to a line.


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
    chart: Picture | None = None
    second_row: Sequence[Button] = ()


@dataclass(frozen=True, slots=True)
class Draft:
    """One message. Its files can be sent only once."""

    content: str
    files: list[discord.File]
    view: discord.ui.View

    def to_send(self) -> dict[str, Any]:
        return {"files": self.files, **self._common()}

    def to_edit(self) -> dict[str, Any]:
        return {"attachments": self.files, "embeds": [], **self._common()}  # An old reply may have some.

    def _common(self) -> dict[str, Any]:
        # A host bot has its own default for mentions, so every message says that it pings nobody.
        quiet = discord.AllowedMentions.none()
        return {"content": self.content, "view": self.view, "allowed_mentions": quiet}


def view_of(*rows: Sequence[Button]) -> discord.ui.View:
    """Clicks are routed by each button's ID, so nothing of the view is kept."""
    view = discord.ui.View(timeout=None)
    if len(rows) == 1 and len(rows[0]) > ROW:
        rows = tuple(rows[0][start : start + _ON_A_PHONE] for start in range(0, len(rows[0]), _ON_A_PHONE))
    for number, row in enumerate(rows):
        for button in row:
            button.row = number
            view.add_item(button)
    # discord.py ignores a stopped view. A tracked one could time out and kill its whole class of button.
    view.stop()
    return view


def draft(card: Card, notes: Sequence[str] = ()) -> Draft:
    pictures = {"chart.png": card.chart, "picture.png": card.picture}
    files = [picture.file(name) for name, picture in pictures.items() if picture]
    return Draft(
        "\n".join(filter(None, [card.text, *notes])),
        files,
        view_of(*filter(None, [card.buttons, card.second_row])),
    )


def button_ids(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each.custom_id for row in rows for each in row.children if each.custom_id]


def has_button(message: discord.Message, kind: type[CustomId]) -> bool:
    return any(re.fullmatch(kind.PATTERN, each) for each in button_ids(message))
