"""/quiz."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from pippish.backgammon.puzzles import Level
from pippish.bot.connection.permissions import missing
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.models.puzzles import Graded, Mode
from pippish.bot.models.sets import Drill
from pippish.bot.practice.selection import puzzle_for_vote

from ..positions.reading import Posted, read_text
from ..shared.checks import IN_SERVERS_AND_DMS, require_bot_in_server
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of, now, place_of, services_of
from ..shared.message import Card
from ..shared.options import LEVELS, read_kind, suggest_kinds
from ..shared.responses import acknowledge, deliver
from .answers import question_card
from .results import subject_of
from .sets import start_drill, start_past_dailies

USUAL_MINUTES = 2


class Quiz(Feature, name="Pippish.Quiz"):
    @app_commands.command(
        description="Test yourself on ten puzzles, ranked if you give no options. For the methods, use /learn"
    )
    @app_commands.describe(
        kind="Drill one kind (unranked). Type for more, such as blitz, back game or Keith",
        level="How close the decision is (unranked)",
        pips="Show the pip counts (unranked)",
        public="Let the whole channel answer (unranked)",
        minutes=f"How long a public quiz stays open (default {USUAL_MINUTES})",
        position="Put the ID of a position of your own to the channel's vote",
        daily="Play a past daily, by its number (unranked)",
    )
    @app_commands.choices(level=LEVELS)
    @app_commands.autocomplete(kind=suggest_kinds)
    @IN_SERVERS_AND_DMS
    @guarded
    async def quiz(
        self,
        interaction: discord.Interaction,
        kind: str | None = None,
        level: str | None = None,
        pips: bool = False,
        public: bool = False,
        minutes: Range[int, 1, 1440] | None = None,
        position: str | None = None,
        daily: Range[int, 1, 99999] | None = None,
    ) -> None:
        drill = Drill.chosen(
            read_kind(kind) if kind else None, Level(level) if level else None, show_pips=pips
        )
        if daily and (kind or level or public or minutes or position):
            raise RefusalError("A past daily is played alone, so leave the other options out.")
        if daily:
            await start_past_dailies(interaction, daily)
        elif public or minutes or position:
            await self._ask_channel(interaction, drill, position, minutes or USUAL_MINUTES)
        else:
            await start_drill(interaction, drill)

    async def _ask_channel(
        self, interaction: discord.Interaction, drill: Drill, typed: str | None, minutes: int
    ) -> None:
        require_room_for_a_vote(interaction)
        position, spoilered = _one_position(typed)[:2] if typed else (None, False)
        await acknowledge(interaction, private=False)
        graded = await puzzle_for_vote(context_of(interaction), drill, position)
        card = await vote_card(
            context_of(interaction), graded, minutes, show_pips=drill.show_pips, spoilered=spoilered
        )
        await post_vote(interaction, card)


def require_room_for_a_vote(interaction: discord.Interaction) -> None:
    """Raises RefusalError where the bot could not come back to close a vote."""
    if not interaction.guild_id:
        raise RefusalError("A quiz for everyone needs a server's channel.")
    require_bot_in_server(interaction)
    if needed := missing(interaction.app_permissions, ["view_channel"]):
        raise RefusalError(f"I need {needed} here, to show the solution when the quiz closes.")


async def vote_card(
    context: Context,
    graded: Graded,
    minutes: int,
    *,
    unless_since: float | None = None,
    played_by: int | None = None,
    **details: object,
) -> Card:
    """`details` are the vote's own. Raises RefusalError if the channel has had the position since `unless_since`."""
    vote = graded.served(context.place, Mode.PUBLIC, now(), closes_at=now() + 60 * minutes, **details)
    if not (
        served := await context.store.puzzles.open_vote(vote, unless_since=unless_since, played_by=played_by)
    ):
        raise RefusalError("That position has already been put to the vote here.")
    return replace(await question_card(await subject_of(context, served), served), vote=served.id)


async def post_vote(interaction: discord.Interaction, card: Card) -> None:
    assert card.vote
    post = await deliver(interaction, card)
    await services_of(interaction).store.puzzles.note_sent(card.vote, place_of(interaction).channel, post.id)


def _one_position(typed: str) -> Posted:
    first, *others = read_text(typed).or_refuse().positions
    if others:
        raise RefusalError("Put one position to the vote at a time.")
    return first
