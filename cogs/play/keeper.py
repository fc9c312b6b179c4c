"""Keeps every table going by itself: its posts, its clock, the club's votes and the review at the end."""

from contextlib import suppress
from dataclasses import replace
from math import inf

import discord
from discord.ext import commands

from pippish.backgammon.position import Colour
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.context import Context
from pippish.bot.errors import GoneError, RefusalError
from pippish.bot.models.tables import TURN, WARNING, Ending, GameTable, Sitter
from pippish.bot.place import Place
from pippish.bot.play.aftermath import review_table
from pippish.bot.play.tables import let_the_bot_move
from pippish.bot.play.votes import close_vote
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.work.queue import Lane
from pippish.render.words.figures import shortened

from ..matches.summaries import summary_card
from ..matches.view import ReviewView
from ..shared.feature import now
from ..shared.message import Card
from ..shared.owed_posts import Poster, owed_to_channel
from ..shared.sender import Channel
from .buttons import ShowTable
from .cards import opening_card, table_card


class TableKeeper(Poster, name="Pippish.TableKeeper"):
    _disconnected_at = inf

    async def cog_load(self) -> None:
        self.services.duties.register(DutyKind.TABLE, self._attend, at_once=8)
        self.services.duties.register(DutyKind.TABLE_REVIEW, self._review, at_once=1)

    def _context(self, table: GameTable, lane: Lane = Lane.ASKED) -> Context:
        parent = table.channel if table.venue != table.channel else None
        return Context.at(self.services, Place(table.server, table.venue, parent), lane)

    async def _attend(self, duty: Duty, time: float) -> float | None:
        if not (table := await self.services.store.game_tables.get(duty.subject)):
            return None
        if not table.ending:
            table = await self._moved_on(table, time)
        if not table.is_private:
            table = await self._posted(table, duty, time)
        if table.ending:
            return None
        if table.is_the_clubs and table.has_begun:
            return table.vote_closes_at(time)
        return (
            await self._watch_the_clock(table, duty, time)
            if table.is_between_members and table.has_begun
            else table.deadline
        )

    async def _moved_on(self, table: GameTable, time: float) -> GameTable:
        store, context = self.services.store, self._context(table)
        if gone := [colour for colour in Colour if table.seats[colour.seat].sitter is Sitter.FORGOTTEN]:
            return await store.game_tables.save(table.ended(Ending.FORGOTTEN, gone[0]), time)
        is_vote_over = table.is_the_clubs and time >= table.vote_closes_at(table.turn_began_at)
        if (
            is_vote_over
            and (ballots := await store.ballots.now_at(table))
            and time >= table.vote_closes_at(ballots[0].cast_at)
        ):
            table = await close_vote(context, table, ballots, time)
        if not table.ending and time >= table.deadline:
            if (
                table.is_between_members
                and table.has_begun
                and (not table.message or table.shown != table.step)
            ):
                return await store.game_tables.save(
                    replace(table, turn_began_at=time), time
                )  # They have not seen the turn.
            ended = (
                table.ended(Ending.OUT_OF_TIME, table.referee.to_act)
                if table.is_between_members
                else table.ended(Ending.IDLE)
            )
            return await store.game_tables.save(ended, time)
        if (
            table.is_between_members
            and table.to_act
            and table.to_act.member
            and await self.sender.has_left(table.server, table.to_act.member)
        ):
            return await store.game_tables.save(table.ended(Ending.LEFT, table.referee.to_act), time)
        return await let_the_bot_move(context, table, lambda: max(time, now()))

    async def _posted(self, table: GameTable, duty: Duty, time: float) -> GameTable:
        """Posts the turn or the end. If the thread has gone, the game ends and its channel is told."""
        tables = self.services.store.game_tables
        if not table.has_begun:
            with owed_to_channel("A challenge is waiting to be marked as over."):
                if table.ending and table.first_message:
                    await self.sender.edit(table.channel, table.first_message, opening_card(table))
            return table
        try:
            venue = await self._venue(table)
        except GoneError:
            if not table.ending:
                table = await tables.save(table.ended(Ending.THREAD_DELETED), time)
            try:
                venue = await self.sender.reach(table.server, table.channel)
            except GoneError:
                await self._tell_by_dm(table, duty)
                return table
        if table.message and table.shown == table.step + bool(table.ending):
            return table
        with owed_to_channel("A game is waiting for its next post."):
            post = await self.post_once(duty, venue, await table_card(self._context(table), table))
            earlier, table = table.message, await tables.note_shown(table, post.id)
            if earlier and earlier != post.id:
                with suppress(*NETWORK_ERRORS):
                    await self.sender.remove_buttons(venue.id, earlier)
        return table

    async def _venue(self, table: GameTable) -> Channel:
        if table.is_between_members and not table.message and table.first_message and not table.ending:
            channel = await self.sender.reach(table.server, table.channel)
            assert isinstance(channel, discord.TextChannel)
            try:
                await self.sender.start_thread(
                    channel, table.first_message, shortened(" v ".join(table.names), 100)
                )
            except discord.NotFound:
                raise GoneError from None
        return await self.sender.reach(table.server, table.venue)

    async def _tell_by_dm(self, table: GameTable, duty: Duty) -> None:
        card = Card(
            "A match of yours has ended, and its channel has been deleted.",
            buttons=[ShowTable(table.id, "end").link("See how it ended")],
        )
        for member in table.members:
            with suppress(discord.Forbidden):
                await self.sender.tell(member, card, nonce=table.id, unless_since=duty.due_at)

    async def _watch_the_clock(self, table: GameTable, duty: Duty, time: float) -> float:
        """It looks in once a day, to see whether the player is still in the server."""
        assert table.to_act
        if time < table.deadline - WARNING:
            return min(time + TURN, table.deadline - WARNING)
        if not table.is_warned:
            member = table.to_act.member or 0
            text = f"⏰ <@{member}>, you lose this match on time <t:{table.deadline:.0f}:R>."
            card = Card(
                text, buttons=[ShowTable(table.id, f"warning-{table.step}").link("My turn")], pings=[member]
            )
            with owed_to_channel("A warning is waiting to be posted."):
                await self.post_once(duty, await self._venue(table), card)
            await self.services.store.game_tables.note_warning(table.id)
        return table.deadline

    async def _review(self, duty: Duty, time: float) -> None:
        if not (table := await self.services.store.game_tables.get(duty.subject)):
            return
        context = self._context(table, Lane.UNASKED)
        review = await review_table(context, table, time)
        if review and not table.is_private:
            with owed_to_channel("A game's review is waiting to be posted."), suppress(RefusalError):
                card = await summary_card(await ReviewView.at(context, review), private=False)
                await self.post_once(duty, await self.sender.reach(table.server, table.venue), card)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._look_at_tables_in(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._look_at_tables_in(channel.guild.id, channel.id)

    async def _look_at_tables_in(self, server: int, channel: int) -> None:
        for table in await self.services.store.game_tables.running_in(server, channel):
            await self.services.store.duties.owe(DutyKind.TABLE, server, table, now())
            self.services.duties.start_tick(now(), server)

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self._disconnected_at = min(self._disconnected_at, now())

    @commands.Cog.listener("on_resumed")
    @commands.Cog.listener("on_ready")
    async def on_connected(self) -> None:
        lost, self._disconnected_at = now() - self._disconnected_at, inf
        if lost > 0:
            await self.services.store.game_tables.give_back(lost, now())
