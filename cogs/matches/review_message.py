"""The message that shows a review, and the other ways to reach its member, however long the review takes."""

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
from ..shared.message import Card
from ..shared.responses import deliver
from ..shared.sender import Sender

_TOKEN_LASTS = 14 * 60  # Seconds, with a minute to spare.
_DELETED = (10003, 10008)  # These mean an unknown channel and an unknown message.


class ReviewMessage:
    """Each method raises an error that may pass, so that its duty is tried again."""

    def __init__(
        self, bot: discord.Client, pacer: Pacer, duty: Duty, interaction: discord.Interaction | None
    ) -> None:
        """There is no interaction after a restart."""
        self._bot, self._interaction = bot, interaction
        self._sender = Sender(bot, pacer)
        self.duty = duty
        self.private = bool(duty.details["private"])
        self.place = Place(duty.server, duty.details["channel"], duty.details["parent"], duty.member)

    @property
    def may_end_by_dm(self) -> bool:
        """A command works even in a channel that the bot cannot view, but its interaction soon ends."""
        return self.private or bool(self._interaction and not self._interaction.app_permissions.view_channel)

    async def edit(self, card: Card) -> bool:
        """Says whether the message could be edited. Raises GoneError if it has been deleted."""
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
            await self._sender.edit(self.place.channel, self.duty.subject, card)
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            if in_a_server and error.code in _DELETED:  # Elsewhere it may be a conversation between members.
                raise GoneError from None
            return False
        return True

    async def finish(self, card: Card) -> None:
        """Shows the outcome in the message or, where that cannot be edited, sends it by DM."""
        if await self.edit(card):
            return
        if card.picture and await self.edit(replace(card, picture=None)):  # The channel may not allow files.
            return
        assert self.place.member
        try:  # A crash or a restore may have lost the record of an earlier DM.
            await self._sender.tell(
                self.place.member, card, nonce=self.duty.subject, unless_since=self.duty.due_at
            )
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            log_once("Sending a review by DM", error)
