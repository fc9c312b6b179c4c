"""Answering an interaction: acknowledge it at once, and deliver when the work is done."""

from collections.abc import Awaitable, Sequence

import discord

from pippish.bot.connection.permissions import missing, sending_needs
from pippish.bot.errors import RefusalError
from pippish.render.words.markdown import as_plain_name

from .custom_ids import ShareErrorId
from .message import Card, draft, has_button

_ALREADY_ACKNOWLEDGED = 40060
_PRIVATE = "pippish.private"  # In an interaction's extras, once it has been acknowledged.
# There while its message still holds an earlier answer, which a refusal must not replace.
_KEEP = "pippish.keep"


async def _respond(interaction: discord.Interaction, response: Awaitable[object], *, private: bool) -> bool:
    """False if Discord says that it had a response already: discord.py retries after a 5xx that in fact worked."""
    accepted = True
    try:
        await response
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        accepted = False
    interaction.extras[_PRIVATE] = private  # `response.is_done()` stays false after that error.
    return accepted


async def acknowledge(interaction: discord.Interaction, *, private: bool) -> None:
    """Start a new reply. Call this before anything that can take time.

    Raises RefusalError where a button would post for a member who may not.
    """
    posts_for_them = not private and interaction.message and interaction.guild_id
    if posts_for_them and missing(interaction.permissions, sending_needs(interaction.channel)):
        raise RefusalError("You can't post in this channel, so I won't post here for you.")
    await _respond(interaction, interaction.response.defer(ephemeral=private, thinking=True), private=private)


async def acknowledge_in_place(interaction: discord.Interaction) -> None:
    """For a button: its own message will be replaced if that is private, and a private one made if not."""
    if interaction.message and interaction.message.flags.ephemeral:
        await acknowledge_to_replace(interaction)
    else:
        await acknowledge(interaction, private=True)


def is_on_a_review_page(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and has_button(interaction.message, ShareErrorId)


async def acknowledge_panel(interaction: discord.Interaction) -> None:
    """As `acknowledge_in_place`, but a page of a review is kept, since a panel has no way back to it."""
    if is_on_a_review_page(interaction):
        await acknowledge(interaction, private=True)
    else:
        await acknowledge_in_place(interaction)


async def acknowledge_to_replace(interaction: discord.Interaction) -> None:
    """For a button whose own message will be replaced, even for the whole channel. A refusal is still private."""
    await _respond(interaction, interaction.response.defer(), private=True)
    interaction.extras[_KEEP] = True


async def deliver(
    interaction: discord.Interaction, card: Card, *, notes: Sequence[str] = ()
) -> discord.InteractionMessage:
    """Fill in the acknowledged reply. An edit is safe for discord.py to retry, where a follow-up is not."""
    interaction.extras.pop(_KEEP, None)
    return await interaction.edit_original_response(**draft(card, notes).to_edit())


def shared_by(interaction: discord.Interaction) -> str:
    """The note under something private that a member has posted to the channel."""
    return f"-# Shared by {as_plain_name(interaction.user.display_name)}"


async def reply_at_once(interaction: discord.Interaction, card: Card) -> None:
    """A private reply that needs no work first."""
    response = interaction.response.send_message(**draft(card).to_send(), ephemeral=True)
    await _respond(interaction, response, private=True)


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
    if interaction.extras[_PRIVATE]:
        await interaction.edit_original_response(content=sentence, view=None, allowed_mentions=quiet)
        return
    # A public "thinking" cannot turn private. Until it is filled in, a follow-up would become it.
    await interaction.edit_original_response(content="…", allowed_mentions=quiet)
    await interaction.followup.send(sentence, ephemeral=True, allowed_mentions=quiet)
    await interaction.delete_original_response()
