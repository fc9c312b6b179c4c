"""Keeps the post of a daily or a vote up to date: its count of answers, and then its solution."""

import asyncio
from dataclasses import replace

import discord

from pippish.bot.disclosure import gives_away, open_dailies_given_away
from pippish.bot.errors import NotYetError
from pippish.bot.models.puzzles import Mode, ServedPuzzle
from pippish.bot.models.schedule import Status
from pippish.bot.store.duties import Duty, DutyKind
from pippish.render.words.markdown import markdown

from ..practice.answers import answer_buttons
from ..practice.results import subject_of
from ..practice.wording import open_status, question_blocks
from ..shared.message import Card
from ..shared.owed_posts import Poster, owed_to_channel
from .outcomes import closed_card

_HOUR = 60 * 60


class Closer(Poster, name="Pippish.Closer"):
    """Edits are duties of their own, so that one which Discord limits holds up no post."""

    async def cog_load(self) -> None:
        duties = self.services.duties
        duties.register(DutyKind.CLOSE_DAILY, self._close, in_order=True)
        duties.register(DutyKind.CLOSE_VOTE, self._close)
        duties.register(DutyKind.SOLUTION, self._show_solution, at_once=20)
        duties.register(DutyKind.TALLY, self._show_tally, gives_up_after=0)

    async def _show_tally(self, duty: Duty, time: float) -> None:
        """Says how many have answered. It takes its turn with the solution, so that it never overwrites that."""
        store = self.services.store
        async with self._turn_to_edit(duty):
            served = await store.puzzles.get(duty.server, duty.subject)
            if not served or not served.is_open or not served.channel:
                return
            with owed_to_channel("A count of answers is waiting."):
                channel = await self.sender.reach(duty.server, served.channel)
                # A published announcement allows three edits an hour, and the solution will need one.
                if channel.type is discord.ChannelType.news and time > (served.closes_at or 0) - _HOUR:
                    return
                blocks = question_blocks(
                    served, open_status(served, len(await store.puzzles.votes(served.id)))
                )
                await self._edit(served, Card(markdown(blocks), buttons=answer_buttons(served)))

    async def _close(self, duty: Duty, time: float) -> float | None:
        """Marks the answers at once, and owes the solution as soon as that gives nothing away."""
        store = self.services.store
        if not (served := await store.puzzles.get(duty.server, duty.subject)):
            return None
        if served.is_open:
            await store.puzzles.close(served.id, time)
        if later_dailies := await open_dailies_given_away(store, duty.server, served.puzzle.position):
            return max(daily.closes_at or time for daily in later_dailies)
        if await self._gives_away_the_next(served, time):
            return time
        if served.message or await adopt(self, served):
            await store.duties.owe(DutyKind.SOLUTION, duty.server, served.id, served.closes_at or time)
            if served.mode is Mode.DAILY:
                await store.duties.owe(DutyKind.RESULT, duty.server, served.id, served.closes_at or time)
            self.services.duties.start_tick(time, duty.server)
        return None

    async def _gives_away_the_next(self, served: ServedPuzzle, time: float) -> bool:
        """A daily closes just before the next goes out, which an admin may have given the same position."""
        dailies = self.services.store.dailies
        queued, found = await dailies.queue(served.server), await dailies.get(served.server)
        if not queued or not found or not gives_away(queued[0].position, served.puzzle):
            return False
        schedule, last = found
        return schedule.status(last, time) is Status.DUE

    async def _show_solution(self, duty: Duty, time: float) -> None:
        store = self.services.store
        if not (served := await store.puzzles.get(duty.server, duty.subject)) or not served.channel:
            return
        with owed_to_channel(f"A solution is waiting in <#{served.channel}>."):
            channel = await self.sender.reach(duty.server, served.channel)
            subject = await subject_of(self.context_in(channel), served)
            if not subject.disclosure.withheld or not duty.attempts:  # A post that waits says so only once.
                card = await closed_card(subject, channel.guild, served)
                async with self._turn_to_edit(duty):
                    await self._edit(served, card)
            if subject.disclosure.withheld:
                if not duty.attempts:
                    await store.duties.note_attempt(duty, channel.id, time)
                raise NotYetError

    def _turn_to_edit(self, duty: Duty) -> asyncio.Lock:
        return self.services.duties.line(("post of puzzle", duty.subject))

    async def _edit(self, served: ServedPuzzle, card: Card) -> None:
        """The post keeps its picture, and a daily its role's mention."""
        if served.mode is Mode.DAILY and (found := await self.services.store.dailies.get(served.server)):
            card = replace(card, role=found[0].role)
        if served.channel and served.message:
            await self.sender.edit(served.channel, served.message, card, keeps_pictures=True)


async def adopt(poster: Poster, served: ServedPuzzle) -> bool:
    """Looks for a post whose sending was never recorded. If it is there, this records it and returns True."""
    assert served.channel
    first_button = answer_buttons(served)[0].custom_id
    if post := await poster.sender.find(served.server, served.channel, first_button, served.served_at):
        await poster.services.store.puzzles.note_sent(served.id, post.channel.id, post.id)
    return post is not None
