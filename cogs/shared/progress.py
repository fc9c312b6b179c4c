"""Shows a long job's progress in a message, with a Cancel button."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from pippish.backgammon.phrases import counted
from pippish.bot.errors import RefusalError
from pippish.bot.jobs.long_jobs import JobKind, LongJob, Progress
from pippish.bot.logs import log_once
from pippish.bot.services import Services
from pippish.bot.store.duties import DutyKind
from pippish.render.words.blocks import Code, Line
from pippish.render.words.figures import progress_bar
from pippish.render.words.markdown import markdown

from .button import Button
from .feature import place_of, services_of
from .message import Card
from .responses import acknowledge_to_replace, deliver

T = TypeVar("T")

_SECONDS_BETWEEN_EDITS = 2.5
_SECONDS_AFTER_A_FAILED_EDIT = 600


class ProgressMessage:
    """Makes its edits in a task of its own, so that a slow one holds up no work."""

    def __init__(self, job: LongJob, doing: str, show: Callable[[Line], Awaitable[None]]) -> None:
        self._job, self._doing, self._show = job, doing, show
        self._is_stale = False
        self._wait = 0.0
        self._editing = asyncio.Lock()
        self._editor: asyncio.Task[None] | None = None

    async def run(self, services: Services, work: Callable[[Progress], Awaitable[T]]) -> T:
        """Runs the job. When this returns or raises, no edit is still on its way to overwrite the outcome."""
        self._job.on_change = self._note_change
        try:
            return await services.long_jobs.run(self._job, work)
        except asyncio.CancelledError:  # The bot is stopping, and must not wait for a slow edit.
            if self._editor:
                self._editor.cancel()
            raise
        finally:
            if self._editor:
                async with self._editing:
                    self._editor.cancel()

    def _note_change(self) -> None:
        self._is_stale = True
        if not self._editor or self._editor.done():
            self._editor = asyncio.create_task(self._edit_while_stale())

    async def _edit_while_stale(self) -> None:
        while self._is_stale:
            await asyncio.sleep(self._wait)
            self._is_stale = False
            self._wait = _SECONDS_BETWEEN_EDITS
            try:
                async with self._editing:
                    await self._show(self._status())
            except Exception as error:
                log_once("Showing a job's progress", error)
                self._wait = _SECONDS_AFTER_A_FAILED_EDIT

    def _status(self) -> Line:
        if self._job.ahead:
            return Line(f"Waiting its turn, with {counted(self._job.ahead, 'other')} ahead.")
        return Line((f"{self._doing}… ", Code(progress_bar(self._job.share)), f" {self._job.share:.0%}"))


def progress_card(status: Line) -> Card:
    return Card(markdown([status]), buttons=[Cancel().link("Cancel")])


async def with_progress(
    interaction: discord.Interaction,
    doing: str,
    work: Callable[[Progress], Awaitable[T]],
    kind: JobKind = JobKind.SEARCH,
) -> T:
    """Runs a long job in an acknowledged interaction's reply. Raises StoppedError if the job is cancelled."""
    job = LongJob(place_of(interaction), kind)

    async def show(status: Line) -> None:
        message = await deliver(interaction, progress_card(status))
        job.message = message.id

    return await ProgressMessage(job, doing, show).run(services_of(interaction), work)


async def cancel_job(interaction: discord.Interaction) -> bool:
    """Stops the job that the clicked message shows, and says whether there was one. The job rewrites its message."""
    await acknowledge_to_replace(interaction)
    assert interaction.message
    services, message = services_of(interaction), interaction.message.id
    # After a restart or a failure, a review is owed for a while before it has a job.
    duty = await services.store.duties.find(DutyKind.REVIEW, place_of(interaction).server, message)
    askers = [job.place.member for job in services.long_jobs if job.message == message]
    askers += [duty.member] if duty else []
    if set(askers) - {interaction.user.id} and not interaction.permissions.manage_messages:
        raise RefusalError("Only the member who asked for this can cancel it.")
    if duty:
        await services.store.duties.finish(duty)
    await services.long_jobs.stop(lambda job: job.message == message)
    return bool(askers)


class Cancel(Button, word="cancel"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        if not await cancel_job(interaction):
            raise RefusalError("That has already stopped.")
