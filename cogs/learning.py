"""/learn and /odds."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.backgammon import odds
from pippish.bot.work.queue import Requester
from pippish.render.words import odds as tables
from pippish.render.words.blocks import Block
from pippish.render.words.lessons import LESSONS
from pippish.render.words.markdown import markdown

from .practice.course import show_course
from .shared.checks import EVERYWHERE, IN_SERVERS_AND_DMS
from .shared.errors import guarded
from .shared.feature import Feature, context_of, place_of
from .shared.message import Card
from .shared.responses import acknowledge, deliver


class Learning(Feature, name="Pippish.Learning"):
    odds_group = EVERYWHERE(
        app_commands.Group(
            name="odds", description="Dice tables, with no position. For a position's own shots, use /analyse"
        )
    )

    @app_commands.command(
        description="Learn to judge a race, in short lessons with drills. To test yourself, use /quiz"
    )
    @app_commands.describe(method="Go straight to one lesson")
    @app_commands.choices(method=[Choice(name=lesson.title, value=name) for name, lesson in LESSONS.items()])
    @IN_SERVERS_AND_DMS
    @guarded
    async def learn(self, interaction: discord.Interaction, method: str | None = None) -> None:
        await acknowledge(interaction, private=True)
        await show_course(interaction, method or "")

    @odds_group.command(description="The rolls that hit a blot")
    @app_commands.describe(distance="Name the rolls for one distance")
    @guarded
    async def shots(
        self, interaction: discord.Interaction, distance: Range[int, 1, 24] | None = None
    ) -> None:
        requester = await self._begin(interaction)
        if distance:
            await _show(interaction, tables.one_shot(odds.hit_odds(distance)))
        else:
            every_distance = await self.services.threads.run(odds.all_hit_odds, requester)
            await _show(interaction, tables.shots_table(every_distance))

    @odds_group.command(description="The rolls that enter against closed points")
    @guarded
    async def entering(self, interaction: discord.Interaction) -> None:
        await self._begin(interaction)
        await _show(interaction, tables.entering_table(odds.entering_odds()))

    @odds_group.command(description="The 36 rolls, and the average roll")
    @guarded
    async def rolls(self, interaction: discord.Interaction) -> None:
        await self._begin(interaction)
        await _show(interaction, tables.rolls_table(odds.pip_odds()))

    @odds_group.command(name="n-roll", description="N rolls against N: the winning chances and the cube")
    @app_commands.describe(roller="The roller's rolls", opponent="The opponent's rolls (default: the same)")
    @guarded
    async def n_roll(
        self,
        interaction: discord.Interaction,
        roller: Range[int, 1, odds.MOST_ROLLS] | None = None,
        opponent: Range[int, 1, odds.MOST_ROLLS] | None = None,
    ) -> None:
        requester = await self._begin(interaction)
        if either := roller or opponent:
            rolls = [(either, opponent or either)]
        else:
            rolls = [(count, count) for count in range(2, odds.MOST_ROLLS + 1)]
        races = [
            await self.services.threads.run(partial(odds.n_roll_race, each), requester) for each in rolls
        ]
        await _show(interaction, tables.n_roll_table(races))

    async def _begin(self, interaction: discord.Interaction) -> Requester:
        await acknowledge(interaction, private=False)
        place = place_of(interaction)
        await context_of(interaction).require_open()
        return Requester.at(place)


async def _show(interaction: discord.Interaction, table: list[Block]) -> None:
    await deliver(interaction, Card(markdown(table)))
