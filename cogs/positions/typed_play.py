"""What a play that a member types loses: by the solver in a race, and by the engine in contact."""

from functools import partial

import discord

from pippish.backgammon import Position, PositionError
from pippish.backgammon.analysis import analyse
from pippish.backgammon.formats.notation import read_play
from pippish.bot.disclosure import Place
from pippish.bot.services import Services
from pippish.render.words.answer import play_cost_lines

from ..shared.errors import guarded, require_open
from ..shared.feature import place_of, services_of
from ..shared.message import Card, acknowledge, deliver


async def cost_of_play(text: str, position: Position, place: Place, services: Services) -> str:
    await require_open(services, place, position)
    if not position.dice or position.finished:
        raise PositionError("That position has no dice to play.")
    play = await services.workers.run(partial(read_play, text, position, position.dice), server=place.server)
    if position.contact:
        analysis = await services.engine.analyse(position, including=play, server=place.server)
    else:
        analysis = await services.workers.run(partial(analyse, position, including=play), server=place.server)
    return "\n".join(
        await services.workers.run(partial(play_cost_lines, analysis, play), server=place.server)
    )


class PlayForm(discord.ui.Modal, title="Try a play"):
    play: discord.ui.TextInput["PlayForm"] = discord.ui.TextInput(
        label="Your play", placeholder="13/7 8/7", max_length=60
    )

    def __init__(self, position: Position) -> None:
        super().__init__(timeout=600)
        self.position = position

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        text = await cost_of_play(
            self.play.value, self.position, place_of(interaction), services_of(interaction)
        )
        await deliver(interaction, Card(text))
