"""The fields of forms."""

import discord
from discord.ui import TextInput

Field = TextInput[discord.ui.Modal]


def optional_field(label: str, example: str) -> Field:
    return TextInput(label=label, placeholder=example, required=False, max_length=100)
