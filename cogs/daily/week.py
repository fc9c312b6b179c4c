"""The week's best at the daily puzzle."""

from datetime import date, timedelta
from functools import partial
from itertools import groupby

import discord
from discord import ButtonStyle

from pippish.backgammon.phrases import counted
from pippish.bot.disclosure import Disclosure
from pippish.bot.errors import RefusalError
from pippish.bot.services import Services
from pippish.bot.store.history import Week
from pippish.bot.store.standings import Standing
from pippish.bot.work.queue import Lane, Requester
from pippish.render.charts.bars import Bar, bars_png
from pippish.render.words.blocks import Block, Note, Prose, Title
from pippish.render.words.markdown import markdown

from ..practice.leaderboard import TIES
from ..shared.button import Button
from ..shared.feature import place_of, services_of
from ..shared.message import Card, Picture
from ..shared.names import listed, names_of
from ..shared.responses import acknowledge, deliver

_MOST_LISTED, _MOST_NAMED = 5, 50
_ROOM_FOR_WINNERS, _ROOM_FOR_OTHERS = 600, 120  # Characters.


class MyWeek(Button, word="week"):
    monday: int  # This is the day's ordinal.

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        monday = date.fromordinal(self.monday)
        week = await services_of(interaction).store.history.week(place_of(interaction).server, monday)
        if not (own := next((each for each in week.members if each.member == interaction.user.id), None)):
            raise RefusalError("I have no ranked answers from you in that week.")
        if own.rank:
            place = f"number {own.rank} of {sum(bool(each.rank) for each in week.members):,}"
        else:
            place = f"short of the {counted(week.minimum, 'answer')} that a rank needed"
        await deliver(interaction, Card(f"From {dates(monday)} you were {place}: {_figures(own)}."))


def dates(monday: date) -> str:
    sunday = monday + timedelta(days=6)
    first = str(monday.day) if monday.month == sunday.month else f"{monday.day} {monday:%B}"
    return f"{first} to {sunday.day} {sunday:%B}"


async def week_card(
    services: Services, guild: discord.Guild, disclosure: Disclosure, monday: date, week: Week
) -> Card:
    blocks: list[Block] = [
        Title("Best of the week"),
        *await podium(services, guild, week.ranked, _MOST_LISTED),
        Note(
            f"Dailies of {dates(monday)} · {counted(len(week.members), 'member')} played · "
            f"lowest PR first, from {counted(week.minimum, 'answer')}. {TIES}"
        ),
    ]
    bars = [
        Bar(f"{each.day:%a}", each.right / max(each.answers, 1), f"{each.right:,}/{each.answers:,}")
        for each in week.days
    ]
    draw = partial(bars_png, "Right answers, day by day", bars, disclosure.settings.theme)
    png = await services.threads.run(draw, Requester(guild.id, Lane.UNASKED))
    alt_text = f"Right answers each day: {', '.join(f'{bar.label} {bar.figure}' for bar in bars)}."
    return Card(
        markdown(blocks),
        Picture(png, alt_text),
        [MyWeek(monday.toordinal()).link("My week", ButtonStyle.primary)],
    )


async def podium(
    services: Services, guild: discord.Guild, standings: list[Standing], places: int
) -> list[Block]:
    """Gives a line to each place, with everyone who shares it."""
    lines: list[Block] = []
    for rank, group in groupby(standings, key=lambda each: each.rank or 0):
        if rank > places:
            break
        level = list(group)
        names = await names_of(services, guild, guild.id, [each.member for each in level[:_MOST_NAMED]])
        who = listed(names, len(level), room=_ROOM_FOR_WINNERS if rank == 1 else _ROOM_FOR_OTHERS)
        figures = (
            _figures(level[0]) if len({each.correct for each in level}) == 1 else f"PR {level[0].pr:.1f}"
        )
        lines.append(Prose(f"🏆 **{who}** · {figures}" if rank == 1 else f"#{rank} {who} · {figures}"))
    return lines


def _figures(standing: Standing) -> str:
    return f"PR {standing.pr:.1f} · {standing.correct} of {standing.answers} right"
