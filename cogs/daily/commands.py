"""/daily: the admins' commands for the daily puzzle."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from pippish.backgammon.puzzles import Level
from pippish.bot.errors import RefusalError
from pippish.bot.models.schedule import LastPost, Schedule
from pippish.bot.practice.selection import queue_dailies
from pippish.bot.practice.zones import zones_matching
from pippish.bot.store.duties import DutyKind

from ..positions.reading import read_text
from ..shared.button import LONGEST_MENU
from ..shared.checks import admin_group
from ..shared.errors import guarded
from ..shared.feature import Feature, cog_of, context_of, now
from ..shared.options import LEVELS, ChannelId, suggest_kinds
from .publisher import Publisher
from .queue import LONGEST_CAPTION, LONGEST_COMMENT, own_words, show_queue
from .setting_up import MIX, MIX_NAME, begin, check, report, set_up, start
from .status import WEEKDAYS

_ANY_LEVEL = "any"
_WEEKDAYS = [Choice(name=name, value=name) for name in WEEKDAYS]
_DISCUSSIONS = (
    "A position there is too close for the engine to call, so it will go out as an unmarked discussion."
)
_MARKS = [
    Choice(name="At once, in private", value="at-once"),
    Choice(name="At the close", value="at-the-close"),
]


class Daily(Feature, name="Pippish.Daily"):
    daily = admin_group("daily", "Run the daily puzzle")

    @daily.command(
        description="Start the daily puzzle, or change it. Options that you leave out stay as they are"
    )
    @app_commands.describe(
        channel="A text channel, a thread or a forum (at first: this one)",
        time="The local time, such as 09:00 or 6:30pm",
        timezone="A city, a country or a zone",
        kind="The kind of puzzle, or a mix. Type for more (at first: race cubes)",
        weekday="Use that kind on this day alone",
        level="How close the decisions are (at first: any)",
        role="A role to ping",
        no_role="Stop pinging a role",
        marks="When members learn whether they were right (at first: at once)",
    )
    @app_commands.choices(
        weekday=_WEEKDAYS, level=[*LEVELS, Choice(name="Any", value=_ANY_LEVEL)], marks=_MARKS
    )
    @guarded
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: Transform[int, ChannelId] | None = None,
        time: Range[str, 1, 20] | None = None,
        timezone: Range[str, 1, 60] | None = None,
        kind: str | None = None,
        weekday: str | None = None,
        level: str | None = None,
        role: discord.Role | None = None,
        no_role: bool = False,
        marks: str | None = None,
    ) -> None:
        changes: dict[str, object] = {"channel": channel} if channel else {}
        if weekday and kind in (None, MIX):
            raise RefusalError("Give the one `kind` for that day as well.")
        if level:
            changes["level"] = None if level == _ANY_LEVEL else Level(level)
        if role or no_role:
            changes["role"] = role.id if role else None
        if marks:
            changes["marks_at_once"] = marks == "at-once"
        await set_up(
            interaction, time, timezone, kind, WEEKDAYS.index(weekday) if weekday else None, **changes
        )

    @setup.autocomplete("kind")
    async def _suggest_kinds(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        mix = [Choice(name=MIX_NAME, value=MIX)] if typed.casefold() in MIX_NAME.casefold() else []
        return [*mix, *await suggest_kinds(interaction, typed)][:LONGEST_MENU]

    @setup.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        zones = await context_of(interaction).in_thread(partial(zones_matching, typed))
        return [Choice(name=name, value=name) for name in zones[:LONGEST_MENU]]

    @daily.command(description="See the schedule, the next post and any problem, and change nothing")
    @guarded
    async def status(self, interaction: discord.Interaction) -> None:
        await begin(interaction)
        await report(interaction)

    @daily.command(description="Choose what follows each daily. All are on at first")
    @app_commands.describe(
        threads="Give each daily a thread",
        results="Post the solution, the vote, who was right and the streaks",
        weekly="Name the week's best, each Monday",
    )
    @guarded
    async def extras(
        self,
        interaction: discord.Interaction,
        threads: bool | None = None,
        results: bool | None = None,
        weekly: bool | None = None,
    ) -> None:
        server = await begin(interaction)
        given = {DutyKind.THREAD: threads, DutyKind.RESULT: results, DutyKind.WEEK: weekly}
        choices = {kind: wanted for kind, wanted in given.items() if wanted is not None}
        await self.services.store.dailies.choose_extras(server, choices)
        await report(interaction)

    @daily.command(
        description="Queue positions of your own as dailies. Alone, it lists the queue for you to change"
    )
    @app_commands.describe(
        position="The IDs of up to four positions",
        caption="A line of your own, above the question",
        explanation="Your own explanation, shown with the solution",
    )
    @guarded
    async def queue(
        self,
        interaction: discord.Interaction,
        position: str | None = None,
        caption: Range[str, 1, LONGEST_CAPTION] | None = None,
        explanation: Range[str, 1, LONGEST_COMMENT] | None = None,
    ) -> None:
        await begin(interaction)
        if not position and not (caption or explanation):
            await show_queue(interaction)
            return
        reading = read_text(position or "").or_refuse()
        positions = [each.position for each in reading.positions]
        too_close = await queue_dailies(context_of(interaction), positions, *own_words(caption, explanation))
        await report(interaction, *reading.notes, *([_DISCUSSIONS] if too_close else []))

    @daily.command(name="post-now", description="Post today's puzzle now, instead of at its time")
    @guarded
    async def post_now(self, interaction: discord.Interaction) -> None:
        server = await begin(interaction)
        async with self.services.duties.line(server):
            schedule, last = await self._existing(server)
            if not schedule.owes_today(last, now()):
                raise RefusalError("Today's puzzle has already been posted.")
            await check(interaction, schedule)
            await self.services.store.dailies.save(replace(schedule, problem=None))
            is_posted = await cog_of(interaction, Publisher).post(schedule, now())
        await report(interaction, *(["Posted."] if is_posted else []))

    @daily.command(description="Stop for a while, and keep the settings. /daily off forgets them")
    @guarded
    async def pause(self, interaction: discord.Interaction) -> None:
        schedule, _ = await self._existing(await begin(interaction))
        await self.services.store.dailies.save(replace(schedule, paused=True))
        await report(interaction)

    @daily.command(description="Start again after /daily pause, or after a problem that needs you")
    @guarded
    async def resume(self, interaction: discord.Interaction) -> None:
        schedule, _ = await self._existing(await begin(interaction))
        await start(interaction, replace(schedule, paused=False, problem=None))

    @daily.command(
        description="Stop for good. The standings and the queue stay. For a break, use /daily pause"
    )
    @guarded
    async def off(self, interaction: discord.Interaction) -> None:
        server = await begin(interaction)
        await self.services.store.dailies.turn_off(server)
        await report(interaction)

    async def _existing(self, server: int) -> tuple[Schedule, LastPost | None]:
        if found := await self.services.store.dailies.get(server):
            return found
        raise RefusalError("The daily puzzle is off. Start it with `/daily setup`.")
