"""A reply before it is a message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from math import ceil
from typing import Any

import discord

_LONGEST_ROW, _MOST_ROWS = 5, 5
_ROW_ON_A_PHONE = 3
_STILL_THINKING = "-# The engine is still thinking, and its verdict will appear here."

Row = Sequence[discord.ui.DynamicItem[Any]]


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt_text: str
    spoiler: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    contents: bytes


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    picture: Picture | None = None
    buttons: Row = ()
    chart: Picture | None = None
    second_row: Row = ()
    menus: Row = ()  # Each has a row to itself, between the two rows of buttons.
    awaits_verdict: bool = False  # It should be made again with more patience, and edited in.
    vote: int | None = None  # It asks this stored vote, which must be told where it has been posted.
    role: int | None = None  # It ends with a mention of this role, which only a new message pings.
    pings: Sequence[int] = ()  # A new message pings these members, whom its text mentions.
    document: Document | None = None

    def with_notes(self, *notes: str) -> "Card":
        return replace(self, text="\n".join(filter(None, [self.text, *notes])))

    @property
    def first_button(self) -> str:
        """Returns the ID of the first button or menu, by which a post that may have been sent is found again."""
        return next((each.custom_id for each in (*self.buttons, *self.menus, *self.second_row)), "")

    def to_send(self, file_kind: type[discord.File] = discord.File) -> dict[str, Any]:
        """Returns the arguments that send this card. Their files can be sent only once."""
        pictures = {"chart.png": self.chart, "picture.png": self.picture}
        files = [
            file_kind(BytesIO(picture.png), name, spoiler=picture.spoiler, description=picture.alt_text)
            for name, picture in pictures.items()
            if picture
        ]
        if self.document:
            files.append(file_kind(BytesIO(self.document.contents), self.document.name))
        return {"files": files, **self.without_pictures()}

    def to_edit(self) -> dict[str, Any]:
        arguments = self.to_send()
        return {"attachments": arguments.pop("files"), **arguments}

    def without_pictures(self) -> dict[str, Any]:
        # A host bot has its own default for mentions, and an edit rebuilds them, so every message names its own.
        mentions, notes = discord.AllowedMentions.none(), [_STILL_THINKING] if self.awaits_verdict else []
        if self.pings:
            mentions.users = [discord.Object(member) for member in self.pings]
        if self.role:
            mentions.roles = [discord.Object(self.role)]
            notes.append(f"<@&{self.role}>")
        return {"content": self.with_notes(*notes).text, "view": self._view(), "allowed_mentions": mentions}

    def _view(self) -> discord.ui.View:
        rows = [self.buttons, *([menu] for menu in self.menus), self.second_row]
        if len(self.buttons) > _LONGEST_ROW:
            free_rows = _MOST_ROWS - len(self.menus) - bool(self.second_row)
            width = max(_ROW_ON_A_PHONE, ceil(len(self.buttons) / free_rows))
            rows[:1] = [self.buttons[start : start + width] for start in range(0, len(self.buttons), width)]
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, rows)):
            for button in row:
                button.row = number
                view.add_item(button)
        # discord.py ignores a stopped view. A tracked one could time out and kill every button.
        view.stop()
        return view


def button_ids(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each.custom_id for row in rows for each in row.children if each.custom_id]
