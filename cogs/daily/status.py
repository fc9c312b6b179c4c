"""How a server's daily stands, in words for its admins."""

import discord

from pippish.bot.connection.permissions import THREAD_NEEDS, missing
from pippish.bot.models.schedule import LastPost, Problem, Schedule, Status
from pippish.bot.store.duties import DutyKind
from pippish.render.words.puzzles import KIND_NAMES, SHORT_NAMES

from ..shared.feature import now

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LIVE_MATCH = (
    "⚠️ **On hold.** That channel is in live-match mode. Turn that off in `/settings`, or move the daily."
)
_EXTRAS = {DutyKind.THREAD: "Threads", DutyKind.RESULT: "results", DutyKind.WEEK: "week's best"}


def what_to_do(problem: Problem) -> str:
    if problem.mends_itself:
        return f"{problem.sentence} It will go on by itself once that is put right."
    return f"{problem.sentence} Put that right, then use `/daily resume` or `/daily setup`."


def describe_extras(wanted: set[DutyKind], channel: object) -> list[str]:
    lines = [" · ".join(f"{name} {'on' if kind in wanted else 'off'}" for kind, name in _EXTRAS.items())]
    if DutyKind.THREAD in wanted and isinstance(channel, discord.TextChannel):
        needed = missing(channel.permissions_for(channel.guild.me), THREAD_NEEDS)
        if needed:
            lines.append(f"For threads I need {needed} in {channel.mention}.")
    return lines


def describe_schedule(schedule: Schedule, last: LastPost | None, *, live_match: bool) -> list[str]:
    hour, minute = divmod(schedule.minute, 60)
    days = (
        f"{day[:3]}: {SHORT_NAMES[kind]}" for day, kind in zip(WEEKDAYS, schedule.by_weekday, strict=False)
    )
    options = [", ".join(days) or KIND_NAMES[schedule.kind], f"{schedule.level or 'any'} level"]
    options.append("marked at once" if schedule.marks_at_once else "marked at the close")
    if schedule.role:
        options.append(f"pings <@&{schedule.role}>")
    lines = [
        f"**Daily puzzle** in <#{schedule.channel}> at {hour:02}:{minute:02}, `{schedule.zone}`",
        " · ".join(options),
        _LIVE_MATCH if live_match and not schedule.problem else _status_line(schedule, last),
    ]
    if last and last.sent:
        lines.append(f"Last post: {last.day}.")
    return lines


def _status_line(schedule: Schedule, last: LastPost | None) -> str:
    match schedule.status(last, now()):
        case Status.STOPPED:
            assert schedule.problem
            return f"⚠️ **Stopped.** {what_to_do(schedule.problem)}"
        case Status.PAUSED:
            return "**Paused.** `/daily resume` starts it again."
        case Status.DUE:
            return "Today's time has passed, so today's puzzle goes out in a moment."
        case Status.WAITING:
            next_post = round(schedule.time_on(schedule.next_day(last, now())))
            return f"Next post: <t:{next_post}:f>, <t:{next_post}:R>."
