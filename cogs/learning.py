"""/learn and /odds."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.render.words import odds as tables
from pippish.render.words.lessons import LESSONS, lesson_text

from .positions.panels import Subject
from .puzzles.messages import NextButton
from .puzzles.selection import Drill
from .shared.errors import guarded, require_open
from .shared.feature import ANY_INSTALL, EVERYWHERE, IN_SERVERS_AND_DMS, SERVER_INSTALL, Feature, place_of
from .shared.message import Card, acknowledge, deliver


class Learning(Feature):
    odds = EVERYWHERE(ANY_INSTALL(app_commands.Group(name="odds", description="Dice tables")))

    @app_commands.command(description="A race method in a screenful, with an example and a drill")
    @app_commands.describe(method="Start with the pippish check, then Benjamin")
    @app_commands.choices(method=[Choice(name=lesson.title, value=name) for name, lesson in LESSONS.items()])
    @IN_SERVERS_AND_DMS
    @SERVER_INSTALL
    @guarded
    async def learn(self, interaction: discord.Interaction, method: str = "pippish") -> None:
        await acknowledge(interaction, private=True)
        place, lesson = place_of(interaction), LESSONS[method]
        example = Subject(lesson.position, await require_open(self.services, place, lesson.position))
        drill = NextButton(Drill(lesson.drill, show_pips=not lesson.drill.is_counting), "Drill it")
        card = await self.services.workers.run(
            lambda: Card(lesson_text(method), example.board(), [drill]), server=place.server
        )
        await deliver(interaction, card)

    @odds.command(description="The rolls that hit a blot")
    @app_commands.describe(distance="Name the rolls for one distance")
    @guarded
    async def shots(
        self, interaction: discord.Interaction, distance: Range[int, 1, 24] | None = None
    ) -> None:
        await self._show(interaction, partial(tables.shots_table, distance))

    @odds.command(description="The rolls that enter against closed points")
    @guarded
    async def entering(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, tables.entering_table)

    @odds.command(description="The 36 rolls, and the average roll")
    @guarded
    async def rolls(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, tables.rolls_table)

    @odds.command(name="n-roll", description="N rolls against N: the winning chances and the cube")
    @app_commands.describe(roller="The roller's rolls", opponent="The opponent's rolls (default: the same)")
    @guarded
    async def n_roll(
        self,
        interaction: discord.Interaction,
        roller: Range[int, 1, tables.MOST_ROLLS] | None = None,
        opponent: Range[int, 1, tables.MOST_ROLLS] | None = None,
    ) -> None:
        either = roller or opponent
        await self._show(
            interaction, partial(tables.n_roll_table, (either, opponent or either) if either else None)
        )

    async def _show(self, interaction: discord.Interaction, table: Callable[[], str]) -> None:
        await acknowledge(interaction, private=False)
        place = place_of(interaction)
        await require_open(self.services, place)
        await deliver(interaction, Card(await self.services.workers.run(table, server=place.server)))
