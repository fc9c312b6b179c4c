"""Buttons. Each holds its whole state in its custom ID, and so outlives a restart."""

import re
from collections.abc import Callable, Coroutine
from dataclasses import astuple, dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

import discord
from discord import ButtonStyle, SelectOption

from pippish.bot.errors import RefusalError

from .errors import guarded

LONGEST_MENU = 25
_UNKNOWN = (
    "That button is from an older version of me. Paste the position again, or use the same command again: "
    "`/quiz` goes on where you left off."
)

_KINDS: dict[str, type["Button"]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Button:
    """A subclass declares one kind of button: its word, its fields, and what a press does.

    Its ID is `pippish`, the word and the fields, joined by colons. A field is an int, a StrEnum or text,
    and only the last may hold a colon or be empty. The one kind with no word gets the IDs that no other claims.
    """

    WORD: ClassVar[str]

    def __init_subclass__(cls, *, word: str) -> None:
        assert word not in _KINDS
        cls.WORD = word
        _KINDS[word] = dataclass(frozen=True)(cls)

    async def pressed(self, interaction: discord.Interaction) -> None:
        raise NotImplementedError

    @classmethod
    def on_press(cls, handler: Callable[[Self, discord.Interaction], Coroutine[Any, Any, None]]) -> None:
        """Decorates what a press does, for a button that is declared apart so that two pages can lead to each other."""
        cls.pressed = handler  # type: ignore[assignment]

    def link(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False
    ) -> "Link":
        return Link(discord.ui.Button(custom_id=self._custom_id, label=label, style=style, disabled=disabled))

    def menu(self, placeholder: str, options: list[SelectOption]) -> "Link":
        """Makes a list to choose from. A choice counts as a press, and `chosen` gives its value."""
        return Link(discord.ui.Select(custom_id=self._custom_id, placeholder=placeholder, options=options))

    def member_menu(self, placeholder: str) -> "Link":
        """Makes a list of the server's members. `chosen_member` gives the choice."""
        return Link(discord.ui.UserSelect(custom_id=self._custom_id, placeholder=placeholder))

    @property
    def _custom_id(self) -> str:
        return ":".join(filter(None, map(str, ["pippish", self.WORD, *astuple(self)])))


def chosen(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    return str(data["values"][0])


class Person(NamedTuple):
    id: int
    display_name: str
    bot: bool


def chosen_member(interaction: discord.Interaction) -> Person:
    data: Any = interaction.data
    member, resolved = chosen(interaction), data["resolved"]
    user, nickname = resolved["users"][member], resolved.get("members", {}).get(member, {}).get("nick")
    return Person(int(member), nickname or user.get("global_name") or user["username"], bool(user.get("bot")))


def read_button(custom_id: str) -> Button | None:
    """Returns None for an ID that this release does not post."""
    state = custom_id.removeprefix("pippish:")
    word, _, after_word = state.partition(":")
    kind = _KINDS.get(word, _KINDS[""])
    types: list[Any] = [field.type for field in fields(kind)]
    parts = (after_word if kind.WORD else state).split(":", len(types) - 1)
    try:
        return kind(*(read(part) for read, part in zip(types, parts, strict=False)))
    except (TypeError, ValueError):
        return None


class Link(discord.ui.DynamicItem[discord.ui.Item[Any]], template="pippish:.+"):
    """A button or a menu, as discord.py sends it and hears it pressed.

    Send no other kind of item. A view with a plain one would, on timing out, kill every button.
    """

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(item)

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        if not (button := read_button(self.custom_id)):
            raise RefusalError(_UNKNOWN)
        await button.pressed(interaction)
