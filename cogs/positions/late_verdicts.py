"""Keeps the promise of a reply that went out before its verdict, even if the bot restarts meanwhile."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from pippish.backgammon.ids.play_code import position_code, read_position_code
from pippish.backgammon.typed.follow_up import Request
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.connection.faults import may_pass
from pippish.bot.context import Context
from pippish.bot.errors import EngineError
from pippish.bot.place import Place
from pippish.bot.settings import Replies
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.store.servers import DAY
from pippish.bot.work.queue import Lane

from ..shared.feature import now
from ..shared.message import Card
from ..shared.owed_posts import Poster
from .asked import asked_card
from .buttons import main_row
from .reading import Posted, Reading
from .reply import change_heading, reply_card, subjects_of


@asynccontextmanager
async def verdict_owed(
    context: Context, message: int, reading: Reading, replies: Replies
) -> AsyncIterator[None]:
    """Wrap the wait for a verdict, and its edit, in this. If the block does not end well, a duty takes over."""
    duties, first = context.store.duties, reading.positions[0]
    details = {
        "place": [context.place.channel, context.place.parent],
        "positions": [
            (position_code(each.position, each.plays), each.spoilered) for each in reading.positions
        ],
        "asks": reading.asks,
        "is_on_show": reading.is_on_show,
        "replies": replies,
        "heading": change_heading(reading.what_if, reading.request, first.spoilered)
        if reading.what_if
        else "",
        "notes": reading.notes,
    }
    async with context.services.duties.line_for(DutyKind.VERDICT, context.place.server, message):
        with suppress(sqlite3.Error):  # The verdict must not be lost for want of its safeguard.
            await duties.owe(
                DutyKind.VERDICT, context.place.server, message, now(), context.place.member, **details
            )
        yield
        with suppress(sqlite3.Error):
            await duties.drop(DutyKind.VERDICT, context.place.server, message)


class LateVerdicts(Poster, name="Pippish.LateVerdicts"):
    async def cog_load(self) -> None:
        self.services.duties.register(DutyKind.VERDICT, self._edit_in, at_once=2, gives_up_after=DAY)

    async def _edit_in(self, duty: Duty, _: float) -> None:
        channel, parent = duty.details["place"]
        card = await self._card(
            Context.at(self.services, Place(duty.server, channel, parent, duty.member), Lane.UNASKED), duty
        )
        card = replace(card, text=f"{duty.details['heading']}\n{card.text}".strip()).with_notes(
            *duty.details["notes"]
        )
        if not await self.services.store.duties.find(duty.kind, duty.server, duty.subject):
            return  # The post has been edited meanwhile.
        try:
            await self.sender.edit(
                channel, duty.subject, card, keeps_pictures=duty.details["asks"] == Asks.VERDICT
            )
        except discord.HTTPException as error:
            if may_pass(error):
                raise

    async def _card(self, context: Context, duty: Duty) -> Card:
        positions = []
        for code, spoilered in duty.details["positions"]:
            position, plays = read_position_code(code)
            positions.append(Posted(position, spoilered, plays))
        subjects = await subjects_of(context, Reading(tuple(positions)))
        asks, replies = Asks(duty.details["asks"]), Replies(duty.details["replies"])
        try:
            if asks is Asks.VERDICT or subjects[0].disclosure.withheld:
                return await reply_card(subjects, replies)
            subject = replace(subjects[0], request=Request(asks), is_on_show=duty.details["is_on_show"])
            return await asked_card(subject.in_a_long_job(lambda _: None), replies)
        except EngineError as error:
            return Card(str(error), buttons=main_row(subjects[0]))
