"""Answering an interaction: acknowledge it at once, and deliver when the work is done."""

from collections.abc import Sequence

import discord

from .message import Card, draft

_ALREADY_ACKNOWLEDGED = 40060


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
