"""The one kind of button. A view that mixed in a plain one would, on timing out, kill all the others."""

import re
from typing import Any, Self

import discord
from discord import ButtonStyle

from .custom_ids import CustomId


class Button(discord.ui.DynamicItem[discord.ui.Button[Any]], template="(?!)"):
    """A subclass gives its ID's pattern as `template`, and reads the ID in a `@guarded` callback.

    Reading it any earlier would put a fault in the ID beyond the error handler's reach.
    """

    def __init__(
        self, custom_id: CustomId | str, label: str = "", style: ButtonStyle = ButtonStyle.secondary
    ) -> None:
        super().__init__(discord.ui.Button(custom_id=str(custom_id), label=label, style=style))

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(match.string)


class Link(Button, template="pippish:.+"):
    """Any button, as it is sent. A click goes to the class whose pattern its ID matches, so never register this."""
