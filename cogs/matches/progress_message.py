"""The message that shows a review's progress and then its summary, however long that takes."""

import asyncio
import time
from dataclasses import replace

import discord

from pippish.bot.connection.faults import may_pass
from pippish.bot.connection.pacer import Pacer
from pippish.bot.place import NO_SERVER
from pippish.bot.store.reviews import Request

from ..shared.errors import NETWORK_ERRORS, log_once
from ..shared.feature import now
from ..shared.message import Card, draft
from ..shared.responses import deliver

_TOKEN_LASTS = 14 * 60  # Seconds, with a minute to spare.
# Seconds between edits. One without the interaction counts against Discord's limit.
_WITH_A_TOKEN, _WITHOUT_ONE = 2.5, 15
_WAITS_AFTER_FAULTS = (5, 30, 120, 600)


class ProgressMessage:
    def __init__(
        self, bot: discord.Client, pacer: Pacer, request: Request, interaction: discord.Interaction | None
    ) -> None:
        """There is no interaction after a restart."""
        self._bot, self._pacer, self._request, self._interaction = bot, pacer, request, interaction
        self._asked_at, self._next_edit = now(), 0.0

    async def update(self, card: Card, *, at_once: bool = False) -> None:
        """It is skipped if it comes too soon after the last, or cannot be shown."""
        if not at_once and time.monotonic() < self._next_edit:
            return
        self._next_edit = time.monotonic() + (_WITH_A_TOKEN if self._live_interaction else _WITHOUT_ONE)
        try:
            await self._edit(card)
        except NETWORK_ERRORS as error:
            log_once("Showing a review's progress", error)
            self._next_edit = time.monotonic() + _WAITS_AFTER_FAULTS[-1]

    async def finish(self, card: Card) -> None:
        """By DM, where the message can no longer be edited. It outlasts a short outage, and never raises."""
        for wait in _WAITS_AFTER_FAULTS:
            try:
                if not await self._edit(card):
                    await self._send_privately(card)
                return
            except NETWORK_ERRORS as error:
                log_once("Delivering a review", error)
                if not isinstance(error, discord.HTTPException) or may_pass(error):
                    await asyncio.sleep(wait)
                elif isinstance(error, discord.Forbidden) and card.picture:
                    card = replace(card, picture=None)  # The channel may not allow files.
                else:
                    return

    @property
    def _live_interaction(self) -> discord.Interaction | None:
        return self._interaction if now() - self._asked_at < _TOKEN_LASTS else None

    async def _edit(self, card: Card) -> bool:
        """False for a private message whose interaction has ended, or one in a place that the bot is not in."""
        place = self._request.place
        if interaction := self._live_interaction:
            await deliver(interaction, card)
            return True
        if self._request.private or (place.server != NO_SERVER and not self._bot.get_guild(place.server)):
            return False
        message = self._bot.get_partial_messageable(place.channel).get_partial_message(self._request.message)
        try:
            async with self._pacer.request():
                await message.edit(**draft(card).to_edit())
        except (discord.Forbidden, discord.NotFound):
            if place.server != NO_SERVER:
                raise
            return False  # A conversation between members, where only their commands reach.
        return True

    async def _send_privately(self, card: Card) -> None:
        assert self._request.place.member
        async with self._pacer.request():
            channel = await self._bot.create_dm(discord.Object(self._request.place.member))
        async with self._pacer.request():
            await channel.send(**draft(card).to_send(), nonce=self._request.message)
