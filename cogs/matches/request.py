"""A request for a review, and the ways to reach the member who made it, however long the review takes."""

from dataclasses import replace
from http import HTTPStatus

import discord

from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.pacer import Pacer
from pippish.bot.errors import GoneError
from pippish.bot.logs import log_once
from pippish.bot.place import NO_SERVER, Place
from pippish.bot.store.duties import Duty

from ..shared.feature import now
from ..shared.message import Card, own_post_with, posts_since
from ..shared.responses import deliver

_TOKEN_LASTS = 14 * 60  # Seconds, with a minute to spare.
_DELETED = (10003, 10008)  # These mean an unknown channel and an unknown message.


class Request:
    """Each method raises an error that may pass, so that its duty is tried again."""

    def __init__(
        self, bot: discord.Client, pacer: Pacer, duty: Duty, interaction: discord.Interaction | None
    ) -> None:
        """There is no interaction after a restart."""
        self._bot, self._pacer, self._interaction = bot, pacer, interaction
        self.duty = duty
        self.private = bool(duty.details["private"])
        self.place = Place(duty.server, duty.details["channel"], duty.details["parent"], duty.member)

    @property
    def may_end_by_dm(self) -> bool:
        """A command works even in a channel that the bot cannot view, but its interaction soon ends."""
        return self.private or bool(self._interaction and not self._interaction.app_permissions.view_channel)

    async def edit(self, card: Card) -> bool:
        """Says whether the request's message could be edited. Raises GoneError if it has been deleted."""
        if self._interaction and now() - self.duty.due_at < _TOKEN_LASTS:
            try:
                await deliver(self._interaction, card)
                return True
            except discord.HTTPException as error:
                if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise
        in_a_server = self.place.server != NO_SERVER
        if self.private or (in_a_server and not self._bot.get_guild(self.place.server)):
            return False
        try:
            async with self._pacer.request():
                channel = self._bot.get_partial_messageable(self.place.channel)
                await channel.get_partial_message(self.duty.subject).edit(**card.to_edit())
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            if in_a_server and error.code in _DELETED:  # Elsewhere it may be a conversation between members.
                raise GoneError from None
            return False
        return True

    async def finish(self, card: Card) -> None:
        """Shows the outcome in the request's message or, where that cannot be edited, sends it by DM."""
        if await self.edit(card):
            return
        if card.picture and await self.edit(replace(card, picture=None)):  # The channel may not allow files.
            return
        try:
            await self._send_privately(card)
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            log_once("Sending a review by DM", error)

    async def _send_privately(self, card: Card) -> None:
        assert self.place.member
        async with self._pacer.request():
            channel = await self._bot.create_dm(discord.Object(self.place.member))
        async with self._pacer.request():  # A crash or a restore may have lost the record of an earlier one.
            posts = await posts_since(channel, self.duty.due_at)
        if own_post_with(
            [*card.buttons, *card.menus, *card.second_row],
            (post for post in posts if post.content == card.text),
            self._bot.user,
        ):
            return
        async with self._pacer.request():
            await channel.send(**card.to_send(), nonce=self.duty.subject)
