"""Answering an interaction: acknowledge it at once, and deliver when the work is done."""

from collections.abc import Awaitable
from typing import Any

import discord

from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.errors import RefusalError
from pippish.render.words.markdown import as_plain_name

from .message import Card

_ALREADY_ACKNOWLEDGED = 40060
_PRIVATE = "pippish.private"  # An interaction's extras have this once it is acknowledged.
# They have this while its message still holds an earlier answer, which a refusal must not replace.
_KEEP = "pippish.keep"
_FOLLOW_UP = "pippish.follow-up"  # They have this, a message, where the reply is not the first response.


async def _respond(interaction: discord.Interaction, response: Awaitable[object], *, private: bool) -> bool:
    """Returns False if Discord had a response already, since discord.py retries after a 5xx that worked."""
    accepted = True
    try:
        await response
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        accepted = False
    interaction.extras[_PRIVATE] = private  # `response.is_done()` stays false after that error.
    return accepted


def require_right_to_post(interaction: discord.Interaction) -> None:
    posts_for_them = interaction.message and interaction.guild_id
    if posts_for_them and missing(interaction.permissions, sending_needs(interaction.channel)):
        raise RefusalError("You can't post in this channel, so I won't post here for you.")


async def acknowledge(interaction: discord.Interaction, *, private: bool) -> None:
    """Starts a new reply. Call this before anything that can take time.

    Raises RefusalError where a button would post for a member who may not.
    """
    if not private:
        require_right_to_post(interaction)
    if (
        interaction.message
        and interaction.type is discord.InteractionType.component
        and "values" in (interaction.data or {})
    ):
        await _reset_menu_and_follow_up(interaction, interaction.message, private=private)
    else:
        await _respond(
            interaction, interaction.response.defer(ephemeral=private, thinking=True), private=private
        )


async def _reset_menu_and_follow_up(
    interaction: discord.Interaction, message: discord.Message, *, private: bool
) -> None:
    """A menu ignores the same choice a second time, until its message has been edited."""
    same_buttons = discord.ui.View.from_message(message, timeout=None)
    same_buttons.stop()
    for item in same_buttons.children:
        item.id = None  # Discord numbers them itself.
    await _respond(interaction, interaction.response.edit_message(view=same_buttons), private=private)
    interaction.extras[_KEEP] = True
    interaction.extras[_FOLLOW_UP] = await interaction.followup.send(
        "…", ephemeral=private, wait=True, allowed_mentions=discord.AllowedMentions.none()
    )
    del interaction.extras[_KEEP]


async def acknowledge_in_place(interaction: discord.Interaction) -> None:
    """Prepares to replace a button's own message if that is private, and otherwise starts a private reply."""
    if interaction.message and interaction.message.flags.ephemeral:
        await acknowledge_to_replace(interaction)
    else:
        await acknowledge(interaction, private=True)


async def acknowledge_to_replace(interaction: discord.Interaction) -> None:
    """Prepares to replace a button's own message, even a public one. A refusal is still private."""
    await _respond(interaction, interaction.response.defer(), private=True)
    interaction.extras[_KEEP] = True


async def deliver(interaction: discord.Interaction, card: Card) -> discord.Message:
    """Fills in the acknowledged reply. An edit is safe for discord.py to retry, where a follow-up is not."""
    interaction.extras.pop(_KEEP, None)
    return await _edit_reply(interaction, **card.to_edit())


async def _edit_reply(interaction: discord.Interaction, **arguments: Any) -> discord.Message:
    follow_up: discord.WebhookMessage | None = interaction.extras.get(_FOLLOW_UP)
    return await (follow_up.edit if follow_up else interaction.edit_original_response)(**arguments)


def shared_by(interaction: discord.Interaction) -> str:
    """Returns the note that goes under what a member has shared with the channel."""
    return f"-# Shared by {as_plain_name(interaction.user.display_name)}"


async def reply_at_once(interaction: discord.Interaction, card: Card) -> None:
    """Sends a private reply that needs no work first."""
    response = interaction.response.send_message(**card.to_send(), ephemeral=True)
    await _respond(interaction, response, private=True)


async def post_with_pings(interaction: discord.Interaction, card: Card) -> discord.Message:
    """Only a new message pings, so this is the first response or, if there has been one, a follow-up."""
    if _PRIVATE in interaction.extras:
        await deliver(interaction, Card("I have posted it in the channel."))
        return await interaction.followup.send(**card.to_send(), wait=True)
    await _respond(interaction, interaction.response.send_message(**card.to_send()), private=False)
    interaction.extras[_KEEP] = True
    return await interaction.original_response()


async def open_form(interaction: discord.Interaction, form: discord.ui.Modal) -> None:
    await _respond(interaction, interaction.response.send_modal(form), private=True)


async def refuse(interaction: discord.Interaction, sentence: str) -> None:
    """Tells the member privately, however far the reply had got."""
    quiet = discord.AllowedMentions.none()
    if _PRIVATE not in interaction.extras:
        response = interaction.response.send_message(sentence, ephemeral=True, allowed_mentions=quiet)
        if await _respond(interaction, response, private=True):
            return
    if _KEEP in interaction.extras:
        await interaction.followup.send(sentence, ephemeral=True, allowed_mentions=quiet)
        return
    if interaction.extras[_PRIVATE] or _FOLLOW_UP in interaction.extras:
        await _edit_reply(interaction, content=sentence, view=None, allowed_mentions=quiet)
        return
    # A public "thinking" cannot turn private. Until it is filled in, a follow-up would become it.
    await interaction.edit_original_response(content="…", allowed_mentions=quiet)
    await interaction.followup.send(sentence, ephemeral=True, allowed_mentions=quiet)
    await interaction.delete_original_response()
