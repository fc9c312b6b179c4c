"""Commands that take a position."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.backgammon import Found
from pippish.backgammon.position import Owner
from pippish.backgammon.what_if import with_cube, with_score
from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.workers import Lane

from .base import ANY_INSTALL, EVERYWHERE, Feature, place_of
from .cards import Card, acknowledge, deliver
from .errors import guarded
from .panel_views import Subject
from .panels import BOARD_PANELS, buttons
from .posts import Reading, read_post, read_text
from .replies import cards_for

POSITION = "An XGID or a GNU Backgammon ID"
PRIVATE = "Show it only to you"
_CUBES = {
    Owner.CENTRE: "Centred",
    Owner.ROLLER: "The roller holds it",
    Owner.OPPONENT: "The opponent holds it",
}


class Positions(Feature):
    async def cog_load(self) -> None:
        self._menu = EVERYWHERE(
            ANY_INSTALL(app_commands.ContextMenu(name="Analyse position", callback=self.analyse_post))
        )
        if self.bot.tree.get_command(self._menu.name, type=self._menu.type):
            self._menu.name = "Analyse with Pippish"
        self.bot.tree.add_command(self._menu)

    async def cog_unload(self) -> None:
        self.bot.tree.remove_command(self._menu.name, type=self._menu.type)

    @app_commands.command(description="The board, the verdict and the working")
    @app_commands.describe(
        position=POSITION,
        score="What if: points needed, the roller's first (3a5a, 1a4a crawford), or money",
        cube="What if: who holds the cube",
        cube_value="What if: the cube's value",
        private=PRIVATE,
    )
    @app_commands.choices(
        cube=[Choice(name=name, value=owner.value) for owner, name in _CUBES.items()],
        cube_value=[Choice(name=str(2**power), value=2**power) for power in range(7)],
    )
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def race(
        self,
        interaction: discord.Interaction,
        position: str,
        score: Range[str, 1, 60] | None = None,
        cube: str | None = None,
        cube_value: int | None = None,
        private: bool = False,
    ) -> None:
        def what_if(found: Found) -> Found:
            assert found.position
            changed = with_score(found.position, score) if score else found.position
            if cube or cube_value:
                changed = with_cube(changed, Owner(cube) if cube else None, cube_value)
            return replace(found, position=changed)

        reading = read_text(position).or_refuse()
        changed = {each.position: each for each in map(what_if, reading.found)}
        await acknowledge(interaction, private=private)
        await self._answer(interaction, replace(reading, found=tuple(changed.values())), private=private)

    @app_commands.command(description="Draw a position, with no verdict")
    @app_commands.describe(position=POSITION, pips="Show the pip counts", private=PRIVATE)
    @EVERYWHERE
    @ANY_INSTALL
    @guarded
    async def board(
        self, interaction: discord.Interaction, position: str, pips: bool = True, private: bool = False
    ) -> None:
        reading, place = read_text(position).or_refuse(), place_of(interaction)
        await acknowledge(interaction, private=private)
        cards = []
        for found in reading.found:
            assert found.position
            showing = await what_may_be_shown(self.services, place, found.position)
            subject = Subject(found.position, showing, found.spoilered)
            picture = await self.services.workers.run(
                partial(subject.board, show_pips=pips), server=place.server
            )
            # Flip would bring back the pips that were left out.
            cards.append(Card("", picture, buttons(subject, BOARD_PANELS if pips else [])))
        await deliver(interaction, *cards, notes=reading.notes)

    @guarded
    async def analyse_post(self, interaction: discord.Interaction, post: discord.Message) -> None:
        await acknowledge(interaction, private=True)
        reading = await read_post(post, self.services, Lane.ASKED)
        await self._answer(interaction, reading.or_refuse(), private=True)

    async def _answer(self, interaction: discord.Interaction, reading: Reading, *, private: bool) -> None:
        cards = await cards_for(reading, place_of(interaction), self.services, private=private)
        await deliver(interaction, *cards, notes=reading.notes)
