"""What a play that a member types loses."""

from functools import partial

import discord

from pippish.backgammon import Position, PositionError
from pippish.backgammon.formats.notation import read_play
from pippish.render.words.answer import answer_with_play
from pippish.render.words.markdown import markdown

from ..shared.errors import guarded
from ..shared.feature import place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, deliver
from ..shared.subject import Subject


async def cost_of_play(subject: Subject, text: str) -> str:
    """Raises PositionError if the text is no legal play, and RefusalError where no verdict may be given."""
    subject.require_open()
    position = subject.position
    if not position.dice or position.finished:
        raise PositionError("That position has no dice to play.")
    read = partial(read_play, text, position, position.dice)
    play = await subject.services.threads.run(read, subject.requester)
    return markdown(answer_with_play(await subject.analyse(including=play), spoiler=subject.spoilered))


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
        subject = await Subject.at(services_of(interaction), place_of(interaction), self.position)
        await deliver(interaction, Card(await cost_of_play(subject, self.play.value)))
