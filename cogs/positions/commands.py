"""Commands that take a position."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.backgammon import Owner
from pippish.backgammon.draft import STARTING
from pippish.backgammon.typed.positions import PipCounts
from pippish.backgammon.typed.score import with_cube, with_score
from pippish.bot.errors import RefusalError
from pippish.render.words.guidance import ANY_ID

from ..shared.attachments import Fetcher
from ..shared.boards import board_picture
from ..shared.checks import EVERYWHERE
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of
from ..shared.message import Card
from ..shared.responses import acknowledge, deliver
from .answering import answer_reading
from .buttons import links
from .editor import editor_card, seen_card
from .pictures import read_pictures
from .reading import Posted, Reading, read_text
from .reply import pips_card, subjects_of
from .setup import Setup
from .sheet import numbered_links, sheet_picture

_POSITION = f"Paste {ANY_ID}, or type: start 31: 8/5 6/5, 62"
_OPTIONS_MUST_WAIT = "-# I left out your other options, because they depend on who is on roll."
_PRIVATE = "Show it only to you"
_CUBES = {
    Owner.CENTRE: "Centred",
    Owner.ROLLER: "The roller holds it",
    Owner.OPPONENT: "The opponent holds it",
}
Short = Range[str, 1, 60]


def _what_if(reading: Reading, score: str | None, cube: str | None, cube_value: int | None) -> Reading:
    if not (score or cube or cube_value):
        return reading
    changed = {}
    for position, spoilered, *_ in reading.positions:
        if score:
            position = with_score(position, score)
        if cube or cube_value:
            position = with_cube(position, Owner(cube) if cube else None, cube_value)
        changed[position] = Posted(position, spoilered)
    return replace(reading, positions=tuple(changed.values()))


async def _answer_pips(interaction: discord.Interaction, pips: PipCounts, *, private: bool) -> None:
    await acknowledge(interaction, private=private)
    await deliver(interaction, await pips_card(context_of(interaction), pips))


async def _ask_for_the_turn(
    interaction: discord.Interaction, picture: discord.Attachment | None, *, private: bool, has_options: bool
) -> None:
    """Shows the board in the picture or, with no picture, a board to set up."""
    context = context_of(interaction)
    await acknowledge(interaction, private=private or not picture)
    if picture:
        reading = await read_pictures(context, [picture], Fetcher())
        if not reading.pictured:
            raise RefusalError("\n".join(reading.notes))
        card = await seen_card(context, reading.pictured)
    else:
        card = await editor_card(context, await Setup.at(context, STARTING))
    await deliver(interaction, card.with_notes(_OPTIONS_MUST_WAIT if has_options else ""))


class Positions(Feature, name="Pippish.Positions"):
    @app_commands.command(
        description="The verdict for an ID, a screenshot, or a board that you type or tap out"
    )
    @app_commands.describe(
        position=_POSITION,
        picture="A screenshot of a board",
        play="With dice rolled: what this play loses",
        private=_PRIVATE,
        score="What if: points needed, the roller's first (3a5a, 1a4a crawford), or money",
        cube="What if: who holds the cube",
        cube_value="What if: the cube's value",
    )
    @app_commands.choices(
        cube=[Choice(name=name, value=owner.value) for owner, name in _CUBES.items()],
        cube_value=[Choice(name=str(2**power), value=2**power) for power in range(7)],
    )
    @EVERYWHERE
    @guarded
    async def analyse(
        self,
        interaction: discord.Interaction,
        position: str | None = None,
        picture: discord.Attachment | None = None,
        score: Short | None = None,
        cube: str | None = None,
        cube_value: int | None = None,
        play: Short | None = None,
        private: bool = False,
    ) -> None:
        has_options = bool(score or cube or cube_value or play)
        if position is None:
            await _ask_for_the_turn(interaction, picture, private=private, has_options=has_options)
            return
        if picture:
            raise RefusalError("Give a position or a picture, and not both.")
        if (typed := read_text(position)).pips:
            if has_options:
                raise RefusalError(
                    "Pip counts alone give only the verdict for money. Give the checkers for more."
                )
            await _answer_pips(interaction, typed.pips, private=private)
            return
        reading = _what_if(typed.or_refuse(), score, cube, cube_value)
        if play and len(reading.positions) > 1:
            raise RefusalError("Give one position with a play.")
        await acknowledge(interaction, private=private)
        await answer_reading(interaction, reading, private=private, play=play)

    @app_commands.command(
        description="Draw a position to discuss, with no verdict. For the verdict, use /analyse"
    )
    @app_commands.describe(position=_POSITION, pips="Show the pip counts", private=_PRIVATE)
    @EVERYWHERE
    @guarded
    async def board(
        self, interaction: discord.Interaction, position: str, pips: bool = True, private: bool = False
    ) -> None:
        reading = read_text(position).or_refuse()
        await acknowledge(interaction, private=private)
        subjects = await subjects_of(context_of(interaction), reading)
        if len(subjects) > 1:
            picture = await sheet_picture(subjects, show_pips=pips)
            buttons = numbered_links(subjects, "more")
        else:
            picture = await board_picture(subjects[0], show_pips=pips)
            buttons = links(subjects[0], "flip", "ids")
        # A button would bring back the pips that were left out.
        await deliver(interaction, Card("", picture, buttons if pips else ()).with_notes(*reading.notes))
