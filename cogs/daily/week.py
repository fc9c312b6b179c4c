"""The week's best at the daily puzzle."""

from datetime import date, timedelta
from functools import partial

import discord
from discord import ButtonStyle

from pippish.bot.disclosure import Disclosure
from pippish.bot.errors import RefusalError
from pippish.bot.services import Services
from pippish.bot.store.history import Showing, Week
from pippish.bot.work.queue import Lane, Requester
from pippish.render.charts.bars import Bar, bars_png
from pippish.render.words.blocks import Block, Note, Prose, Title
from pippish.render.words.figures import counted
from pippish.render.words.markdown import markdown

from ..shared.button import Button
from ..shared.feature import place_of, services_of
from ..shared.message import Card, Picture
from ..shared.names import listed, names_of
from ..shared.responses import acknowledge, deliver

_MOST_LISTED = 5
_MOST_NAMED = 25


class MyWeek(Button, word="week"):
    monday: int  # This is the day's ordinal.

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        monday = date.fromordinal(self.monday)
        week = await services_of(interaction).store.history.week(place_of(interaction).server, monday)
        if not (own := next((each for each in week.members if each.member == interaction.user.id), None)):
            raise RefusalError("I have no answers from you in that week.")
        place = f"number {week.rank_of(own)} of {len(week.members):,}"
        await deliver(interaction, Card(f"From {dates(monday)} you were {place}: {_figures(own)}."))


def dates(monday: date) -> str:
    sunday = monday + timedelta(days=6)
    first = str(monday.day) if monday.month == sunday.month else f"{monday.day} {monday:%B}"
    return f"{first} to {sunday.day} {sunday:%B}"


async def week_card(
    services: Services, guild: discord.Guild, disclosure: Disclosure, monday: date, week: Week
) -> Card:
    best = week.best
    others = [each for each in week.members[len(best) : _MOST_LISTED] if each.right]
    best_names = await names_of(services, guild, guild.id, [each.member for each in best[:_MOST_NAMED]])
    names = await names_of(services, guild, guild.id, [each.member for each in others])
    blocks: list[Block] = [
        Title("Best of the week"),
        Prose(f"🏆 **{listed(best_names, len(best))}** · {_figures(best[0])}"),
        *(
            Prose(f"#{week.rank_of(each)} {name} · {_figures(each)}")
            for each, name in zip(others, names, strict=True)
        ),
        Note(f"Dailies of {dates(monday)} · {counted(len(week.members), 'member')} played"),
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


def _figures(showing: Showing) -> str:
    return f"{showing.right} of {showing.answers} right"
