"""Starts or changes a server's daily, from the command or from one form, and says how it then stands."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import SelectOption
from discord.ui import ChannelSelect, Label, Select, TextInput

from pippish.backgammon.phrases import counted
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import NotYetError, RefusalError, UnreachableError
from pippish.bot.models.schedule import A_MIX, Schedule
from pippish.bot.place import Place
from pippish.bot.practice.times import read_time
from pippish.bot.practice.zones import read_zone, zones_matching
from pippish.bot.work.queue import Requester
from pippish.render.words.puzzles import KIND_NAMES, MAIN_KINDS

from ..shared.button import Button
from ..shared.checks import require_admin, require_bot_in_server
from ..shared.errors import guarded
from ..shared.feature import cog_of, place_in, place_of, services_of
from ..shared.message import Card
from ..shared.options import ChannelId, read_kind
from ..shared.responses import acknowledge, deliver, open_form
from ..shared.sender import Sender, require_room_to_post
from .publisher import Publisher
from .status import describe_extras, describe_schedule

MIX, MIX_NAME = "mix", "A mix: races and contact, by weekday"
_MOST_PROBLEMS_SHOWN = 3
_HONOUR = (
    "-# While a puzzle is open I won't analyse it in this server. "
    "I can't stop DMs or other programs, so the standings still rest on honour."
)
_LARGE_ROLE = "⚠️ In a forum or a thread, Discord may not ping a role of more than about 250 members."
_KEEPER = "-# If it ever stops, I will send you one DM. I keep your ID for that, until `/daily off` or `/forget-me`."


async def begin(interaction: discord.Interaction) -> int:
    """Acknowledges an admin, and returns their server."""
    require_admin(interaction)
    await acknowledge(interaction, private=True)
    return place_of(interaction).server


async def set_up(
    interaction: discord.Interaction,
    time: str | None,
    timezone: str | None,
    kind: str | None,
    weekday: int | None = None,
    **changes: Any,
) -> None:
    """`changes` are fields of the schedule. Whatever is not given stays as it was."""
    server, services = await begin(interaction), services_of(interaction)
    if time:
        changes["minute"] = _minute(time)
    if timezone:
        changes["zone"] = await services.threads.run(
            partial(_zone, timezone), Requester.at(place_of(interaction))
        )
    if found := await services.store.dailies.get(server):
        schedule = replace(found[0], problem=None, **changes)
    elif time and timezone:
        changes = {"channel": interaction.channel_id, "marks_at_once": True} | changes
        schedule = Schedule(server, **changes)
    else:
        raise RefusalError("A new daily needs a `time` and a `timezone`.")
    if kind:
        schedule = _with_kind(schedule, kind, weekday)
    if any(each.needs_engine for each in schedule.by_weekday or [schedule.kind]):
        services.analyst.engine.require()
    await start(interaction, schedule, keeper=interaction.user.id)


def _with_kind(schedule: Schedule, typed: str, weekday: int | None) -> Schedule:
    if typed.casefold() in (MIX, MIX_NAME.casefold()):
        return replace(schedule, by_weekday=A_MIX)
    if weekday is None:
        return replace(schedule, kind=read_kind(typed), by_weekday=())
    return schedule.with_kind_on(weekday, read_kind(typed))


def _minute(text: str) -> int:
    if (minute := read_time(text)) is None:
        raise RefusalError("I can't read that time. Write it like `09:00`, `18:30` or `6:30pm`.")
    return minute


def _zone(text: str) -> str:
    if zone := read_zone(text):
        return zone
    if likely := zones_matching(text)[:4]:
        raise RefusalError(f"I am not sure which time zone that is. Did you mean `{'` or `'.join(likely)}`?")
    raise RefusalError("I don't know that time zone. Give a large city near you, such as `London`.")


async def start(interaction: discord.Interaction, schedule: Schedule, *, keeper: int | None = None) -> None:
    await check(interaction, schedule)
    await services_of(interaction).store.dailies.save(schedule, keeper=keeper)
    services_of(interaction).duties.try_again_soon(schedule.server)
    await report(interaction, last=_KEEPER if keeper else "")


async def check(interaction: discord.Interaction, schedule: Schedule) -> None:
    services = services_of(interaction)
    guild = require_bot_in_server(interaction)
    try:
        channel = await Sender.of(interaction).reach(guild.id, schedule.channel)
        require_room_to_post(channel)
    except UnreachableError as error:
        raise RefusalError(f"Nothing was changed. {error}") from None
    if (await what_may_be_shown(services.store, place_in(channel))).withheld:
        raise RefusalError(f"{channel.mention} is in live-match mode, so I could not show solutions there.")
    role = guild.get_role(schedule.role) if schedule.role else None
    if role and role.is_default():
        raise RefusalError("I never ping everyone. Choose a role that members can opt in to.")
    if role and not role.mentionable:
        raise RefusalError(f"I can't ping {role.mention}. In its settings, let anyone mention it.")


async def _is_live_match(interaction: discord.Interaction, schedule: Schedule) -> bool:
    services = services_of(interaction)
    place = Place(schedule.server, schedule.channel)
    with suppress(NotYetError, UnreachableError, *NETWORK_ERRORS):
        # This finds a thread's parent too.
        place = place_in(await Sender.of(interaction).reach(schedule.server, schedule.channel))
    return (await what_may_be_shown(services.store, place)).settings.live_match


async def report(interaction: discord.Interaction, *notes: str, last: str = "") -> None:
    services, server = services_of(interaction), place_of(interaction).server
    dailies = services.store.dailies
    found, queued = await dailies.get(server), len(await dailies.queue(server))
    lines = list(notes)
    if found:
        with suppress(NotYetError, *NETWORK_ERRORS):
            found = await cog_of(interaction, Publisher).rechecked(found[0]), found[1]
        lines += describe_schedule(*found, live_match=await _is_live_match(interaction, found[0]))
    else:
        lines.append("The daily puzzle is **off**. Start it with `/daily setup`.")
    wanted = await services.store.dailies.extras_wanted(server)
    channel = interaction.client.get_channel(found[0].channel) if found else None
    lines += describe_extras(wanted, channel)
    if found and found[0].role and not isinstance(channel, discord.TextChannel):
        lines.append(_LARGE_ROLE)
    for problem in services.duties.problems(server)[:_MOST_PROBLEMS_SHOWN]:
        lines.append(f"⚠️ {problem} I keep trying, and `/daily resume` tries at once.")
    if queued:
        lines.append(f"Queued: {counted(queued, 'position')}. `/daily queue` lists them.")
    if found:
        lines.append(_HONOUR)
    await deliver(interaction, Card("\n".join(lines)).with_notes(last))


class OpenSetUp(Button, word="set-up-daily"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        found = await services_of(interaction).store.dailies.get(place_of(interaction).server)
        await open_form(interaction, SetUpForm(found[0] if found else None))


class SetUpForm(discord.ui.Modal, title="Set up the daily puzzle"):
    def __init__(self, existing: Schedule | None) -> None:
        super().__init__(timeout=600)
        shown = existing or Schedule(server=0, channel=0, minute=9 * 60, zone="")
        kinds = [SelectOption(label=MIX_NAME, value=MIX, default=shown.by_weekday == A_MIX)]
        kinds += [
            SelectOption(
                label=KIND_NAMES[kind], value=kind, default=kind is shown.kind and not shown.by_weekday
            )
            for kind in dict.fromkeys([*MAIN_KINDS, shown.kind])
        ]
        self._channel = ChannelSelect[SetUpForm](channel_types=ChannelId().channel_types, required=True)
        self._time = TextInput[SetUpForm](
            default="{:02}:{:02}".format(*divmod(shown.minute, 60)), max_length=20
        )
        self._zone = TextInput[SetUpForm](
            default=shown.zone or None, placeholder="Manchester, Boston, UK or EST", max_length=60
        )
        self._kind = Select[SetUpForm](options=kinds, required=False)
        fields = {
            "Channel": self._channel,
            "Time": self._time,
            "Zone: a city or a country": self._zone,
            "Kind": self._kind,
        }
        for text, component in fields.items():
            self.add_item(Label(text=text, component=component))

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        kind, channel = next(iter(self._kind.values), None), self._channel.values[0].id
        await set_up(interaction, self._time.value, self._zone.value, kind, channel=channel)
