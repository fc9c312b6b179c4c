"""/daily: the admins' commands for the daily puzzle."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from pippish.backgammon.puzzles import Kind, Level
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import NotYetError, RefusalError, UnreachableError
from pippish.bot.place import Place
from pippish.bot.quizzes.selection import queue_dailies
from pippish.bot.quizzes.times import read_time, read_zone, zone_names, zones_matching
from pippish.bot.records.schedule import LastPost, Schedule
from pippish.bot.store.duties import DutyKind
from pippish.bot.work.queue import OPERATOR
from pippish.render.words.figures import counted

from ..positions.reading import read_text
from ..shared.checks import admin_group, require_admin, require_bot_in_server
from ..shared.errors import guarded
from ..shared.feature import Feature, cog_of, now, place_in, place_of
from ..shared.message import Card
from ..shared.options import KINDS, LEVELS, ChannelId
from ..shared.responses import acknowledge, deliver
from .delivery import Courier, check_permissions
from .publisher import Publisher
from .status import describe_extras, describe_schedule

_MOST_PROBLEMS_SHOWN = 3
_HONOUR = (
    "-# While a puzzle is open I won't analyse it in this server. "
    "I can't stop DMs or other programs, so the standings still rest on honour."
)


class Daily(Feature, name="Pippish.Daily"):
    daily = admin_group("daily", "The daily puzzle")

    async def cog_load(self) -> None:
        await self.services.threads.run(zone_names, OPERATOR)  # It reads hundreds of files, once.

    @daily.command(description="Start the daily puzzle, or change all its settings")
    @app_commands.describe(
        channel="A text channel, a thread or a forum",
        time="The local time, such as 09:00 or 6:30pm",
        timezone="Start typing a city",
        kind="The kind of puzzle (default: cube action, mixed)",
        level="How close the decisions are (default: any)",
        role="A role to ping",
    )
    @app_commands.choices(kind=KINDS, level=LEVELS)
    @guarded
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: Transform[int, ChannelId],
        time: Range[str, 1, 20],
        timezone: Range[str, 1, 60],
        kind: str = Kind.CUBE.value,
        level: str | None = None,
        role: discord.Role | None = None,
    ) -> None:
        server = await _begin(interaction)
        if (minute := read_time(time)) is None:
            raise RefusalError("I can't read that time. Write it like `09:00`, `18:30` or `6:30pm`.")
        if not (zone := read_zone(timezone)):
            raise RefusalError(
                "I don't know that time zone. Type a city and pick from the list, such as `Europe/London`."
            )
        if Kind(kind).needs_engine:
            self.services.analyst.engine.require()
        schedule = Schedule(
            server,
            channel,
            minute,
            zone,
            Kind(kind),
            Level(level) if level else None,
            role.id if role else None,
        )
        await self._start(interaction, schedule)

    @setup.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=name, value=name) for name in zones_matching(typed)[:25]]

    @daily.command(description="The schedule, the next post, and any problem")
    @guarded
    async def status(self, interaction: discord.Interaction) -> None:
        await self._report(interaction, await _begin(interaction))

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
        server = await _begin(interaction)
        given = {DutyKind.THREAD: threads, DutyKind.RESULT: results, DutyKind.WEEK: weekly}
        choices = {kind: wanted for kind, wanted in given.items() if wanted is not None}
        await self.services.store.dailies.choose_extras(server, choices)
        await self._report(interaction, server)

    @daily.command(description="Queue positions of your own, to be posted before any generated ones")
    @app_commands.describe(position="The IDs of up to four positions")
    @guarded
    async def queue(self, interaction: discord.Interaction, position: str) -> None:
        server = await _begin(interaction)
        reading = read_text(position).or_refuse()
        await queue_dailies(
            self.services, place_of(interaction), [each.position for each in reading.positions]
        )
        await self._report(interaction, server, *reading.notes)

    @daily.command(description="Take the last queued position off the queue")
    @guarded
    async def unqueue(self, interaction: discord.Interaction) -> None:
        server = await _begin(interaction)
        if not (queued := await self.services.store.dailies.queue(server)):
            raise RefusalError("The queue is empty.")
        await self.services.store.dailies.dequeue_last(server)
        await self._report(interaction, server, f"Removed `{queued[-1].position.to_xgid()}`.")

    @daily.command(name="post-now", description="Post today's puzzle now, instead of at its time")
    @guarded
    async def post_now(self, interaction: discord.Interaction) -> None:
        server = await _begin(interaction)
        async with self.services.duties.line(server):
            schedule, last = await self._existing(server)
            if not schedule.owes_today(last, now()):
                raise RefusalError("Today's puzzle has already been posted.")
            await self._check(interaction, schedule)
            await self.services.store.dailies.save(replace(schedule, problem=None))
            is_posted = await cog_of(interaction, Publisher).post(schedule, now())
        await self._report(interaction, server, *(["Posted."] if is_posted else []))

    @daily.command(description="Stop posting, and keep the settings")
    @guarded
    async def pause(self, interaction: discord.Interaction) -> None:
        schedule, _ = await self._existing(await _begin(interaction))
        await self.services.store.dailies.save(replace(schedule, paused=True))
        await self._report(interaction, schedule.server)

    @daily.command(description="Start posting again after a pause or a problem")
    @guarded
    async def resume(self, interaction: discord.Interaction) -> None:
        schedule, _ = await self._existing(await _begin(interaction))
        await self._start(interaction, replace(schedule, paused=False, problem=None))

    @daily.command(description="Turn the daily puzzle off. The standings and the queue stay")
    @guarded
    async def off(self, interaction: discord.Interaction) -> None:
        server = await _begin(interaction)
        await self.services.store.dailies.turn_off(server)
        await self._report(interaction, server)

    async def _existing(self, server: int) -> tuple[Schedule, LastPost | None]:
        if found := await self.services.store.dailies.get(server):
            return found
        raise RefusalError("The daily puzzle is off. Start it with `/daily setup`.")

    async def _start(self, interaction: discord.Interaction, schedule: Schedule) -> None:
        await self._check(interaction, schedule)
        await self.services.store.dailies.save(schedule)
        self.services.duties.try_again_soon(schedule.server)
        await self._report(interaction, schedule.server)

    async def _check(self, interaction: discord.Interaction, schedule: Schedule) -> None:
        guild = require_bot_in_server(interaction)
        try:
            channel = await Courier(self.bot, self.services.pacer, guild.id).reach(schedule.channel)
            check_permissions(channel)
        except UnreachableError as error:
            raise RefusalError(f"Nothing was changed. {error}") from None
        if (await what_may_be_shown(self.services.store, place_in(channel))).withheld:
            raise RefusalError(
                f"{channel.mention} is in live-match mode, so I could not show solutions there."
            )
        role = guild.get_role(schedule.role) if schedule.role else None
        if role and role.is_default():
            raise RefusalError("I never ping everyone. Choose a role that members can opt in to.")
        if role and not role.mentionable:
            raise RefusalError(f"I can't ping {role.mention}. In its settings, let anyone mention it.")

    async def _is_live_match(self, schedule: Schedule) -> bool:
        place = Place(schedule.server, schedule.channel)
        with suppress(NotYetError, UnreachableError, *NETWORK_ERRORS):
            courier = Courier(self.bot, self.services.pacer, schedule.server)
            place = place_in(await courier.reach(schedule.channel))  # This finds a thread's parent too.
        return (await what_may_be_shown(self.services.store, place)).settings.live_match

    async def _report(self, interaction: discord.Interaction, server: int, *notes: str) -> None:
        dailies = self.services.store.dailies
        found, queued = await dailies.get(server), len(await dailies.queue(server))
        lines = list(notes)
        if found:
            lines += describe_schedule(*found, live_match=await self._is_live_match(found[0]))
        else:
            lines.append("The daily puzzle is **off**. Start it with `/daily setup`.")
        wanted = await self.services.store.dailies.extras_wanted(server)
        channel = self.bot.get_channel(found[0].channel) if found else None
        lines += describe_extras(wanted, channel)
        for problem in self.services.duties.problems(server)[:_MOST_PROBLEMS_SHOWN]:
            lines.append(f"⚠️ {problem} I keep trying, and `/daily resume` tries at once.")
        if queued:
            lines.append(f"Queued: {counted(queued, 'position')}.")
        if found:
            lines.append(_HONOUR)
        await deliver(interaction, Card("\n".join(lines)))


async def _begin(interaction: discord.Interaction) -> int:
    require_admin(interaction)
    await acknowledge(interaction, private=True)
    return place_of(interaction).server
