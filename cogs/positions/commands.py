"""Commands that take a position."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.backgammon import Owner, Position
from pippish.backgammon.position import BAR, rearmost
from pippish.backgammon.typed.notation import read_checkers, read_dice
from pippish.backgammon.typed.positions import PipCounts, pip_counts
from pippish.backgammon.typed.score import with_cube, with_score
from pippish.backgammon.typed.what_if import Change
from pippish.bot.errors import RefusalError
from pippish.bot.place import Place
from pippish.bot.settings import Replies
from pippish.bot.work.analyst import LONG_PATIENCE, PATIENCE
from pippish.render.words.describe import as_read
from pippish.render.words.guidance import ANY_ID
from pippish.render.words.markdown import markdown

from ..shared.checks import EVERYWHERE
from ..shared.errors import guarded
from ..shared.feature import Feature, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, deliver
from ..shared.subject import Subject
from .buttons import links, share_link
from .reading import Posted, Reading, read_text
from .reply import answer_card, pips_card, reply_card, subjects_of, what_if_card
from .sheet import numbered_links, sheet_picture

_POSITION = f"Paste {ANY_ID}, or type: start 31: 8/5 6/5, 62"
_PRIVATE = "Show it only to you"
_CUBES = {
    Owner.CENTRE: "Centred",
    Owner.ROLLER: "The roller holds it",
    Owner.OPPONENT: "The opponent holds it",
}
_WHAT_IF = {
    "score": "What if: points needed, the roller's first (3a5a, 1a4a crawford), or money",
    "cube": "What if: who holds the cube",
    "cube_value": "What if: the cube's value",
}
_CUBE_CHOICES = app_commands.choices(
    cube=[Choice(name=name, value=owner.value) for owner, name in _CUBES.items()],
    cube_value=[Choice(name=str(2**power), value=2**power) for power in range(7)],
)
Short = Range[str, 1, 60]
Pips = Range[int, 1, 375]


def _what_if(reading: Reading, score: str | None, cube: str | None, cube_value: int | None) -> Reading:
    changed = {}
    for position, spoilered, _ in reading.positions:
        if score:
            position = with_score(position, score)
        if cube or cube_value:
            position = with_cube(position, Owner(cube) if cube else None, cube_value)
        changed[position] = Posted(position, spoilered)
    return replace(reading, positions=tuple(changed.values()))


async def _cost_of_play(subject: Subject, place: Place, text: str) -> tuple[Subject, Card]:
    """Also returns the subject with the play that was read."""
    subject.require_open()
    if not subject.position.dice or subject.position.finished:
        raise RefusalError("That position has no dice to play.")
    change = Change(play=text, makes_play=False)
    what_if = await subject.services.analyst.apply(change, subject.position, subject.requester)
    subject = replace(subject, plays=what_if.plays)
    if not what_if.named[0].part:  # The verdict names a whole play, under any spoiler.
        return subject, await answer_card(subject, Replies.OPEN)
    return subject, await what_if_card(subject, place, what_if, Replies.OPEN)


async def _answer_pips(interaction: discord.Interaction, pips: PipCounts, *, private: bool) -> None:
    await acknowledge(interaction, private=private)
    await deliver(interaction, await pips_card(services_of(interaction), place_of(interaction), pips))


class Positions(Feature, name="Pippish.Positions"):
    @app_commands.describe(
        position=_POSITION, play="With dice rolled: what this play loses", private=_PRIVATE, **_WHAT_IF
    )
    @_CUBE_CHOICES
    @EVERYWHERE
    @guarded
    async def _analyse(
        self,
        interaction: discord.Interaction,
        position: str,
        score: Short | None = None,
        cube: str | None = None,
        cube_value: int | None = None,
        play: Short | None = None,
        private: bool = False,
    ) -> None:
        if (typed := read_text(position)).pips:
            if score or cube or cube_value or play:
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

    analyse = app_commands.command(name="analyse", description="The verdict and the board, for any position")(
        _analyse
    )
    race = app_commands.command(name="race", description="The same as /analyse")(_analyse)

    @app_commands.command(description="The full answer to a race that you type in")
    @app_commands.describe(
        roller="The point of each checker: 6654, or 6 6 8 10",
        opponent="The same for the opponent, counted from their own home",
        dice="A roll to play, such as 65",
        private=_PRIVATE,
        **_WHAT_IF,
    )
    @_CUBE_CHOICES
    @EVERYWHERE
    @guarded
    async def bearoff(
        self,
        interaction: discord.Interaction,
        roller: Short,
        opponent: Short,
        dice: Short | None = None,
        score: Short | None = None,
        cube: str | None = None,
        cube_value: int | None = None,
        private: bool = False,
    ) -> None:
        sides = read_checkers(roller), read_checkers(opponent)
        if sum(map(rearmost, sides)) >= BAR:
            raise RefusalError(
                "Those checkers have not all passed each other, so that is no race. Paste its XGID."
            )
        position = Position(*sides, dice=read_dice(dice) if dice else None)
        typed = Reading((Posted(position),), notes=(markdown([as_read(position)]),))
        reading = _what_if(typed, score, cube, cube_value)
        await acknowledge(interaction, private=private)
        await answer_reading(interaction, reading, private=private)

    @app_commands.command(description="Benjamin's verdict from two pip counts")
    @app_commands.describe(
        roller="The pips of the player on roll", opponent="The other player's pips", private=_PRIVATE
    )
    @EVERYWHERE
    @guarded
    async def pips(
        self, interaction: discord.Interaction, roller: Pips, opponent: Pips, private: bool = False
    ) -> None:
        await _answer_pips(interaction, pip_counts(roller, opponent), private=private)

    @app_commands.command(description="Draw a position, with no verdict")
    @app_commands.describe(position=_POSITION, pips="Show the pip counts", private=_PRIVATE)
    @EVERYWHERE
    @guarded
    async def board(
        self, interaction: discord.Interaction, position: str, pips: bool = True, private: bool = False
    ) -> None:
        reading, place = read_text(position).or_refuse(), place_of(interaction)
        await acknowledge(interaction, private=private)
        subjects = await subjects_of(self.services, place, reading)
        if len(subjects) > 1:
            picture = await sheet_picture(subjects, show_pips=pips)
            buttons = numbered_links(subjects, "more")
        else:
            picture = await subjects[0].board(show_pips=pips)
            buttons = links(subjects[0], "flip", "ids")
        # A button would bring back the pips that were left out.
        await deliver(interaction, Card("", picture, buttons if pips else ()).with_notes(*reading.notes))


async def answer_reading(
    interaction: discord.Interaction, reading: Reading, *, private: bool, play: str | None = None
) -> None:
    """A private reply waits for its verdict, because a late edit would overwrite a panel opened in its place."""
    services, place = services_of(interaction), place_of(interaction)
    for patience in (LONG_PATIENCE,) if private else (PATIENCE, LONG_PATIENCE):
        subjects = await subjects_of(services, place, reading, patience=patience)
        if play:
            subjects[0], card = await _cost_of_play(subjects[0], place, play)
        else:
            card = await reply_card(subjects, Replies.OPEN)
        if private and len(subjects) == 1 and not subjects[0].disclosure.withheld:
            card = replace(card, buttons=[*card.buttons, share_link(subjects[0], "reveal")])
        await deliver(interaction, card.with_notes(*reading.notes))
        if not card.awaits_verdict:
            return
