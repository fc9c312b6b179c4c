"""/quiz."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from pippish.backgammon import analyse
from pippish.backgammon.puzzles import Kind, Level
from pippish.bot.connection.permissions import missing
from pippish.bot.disclosure import Place
from pippish.bot.store.records import Mode, Served
from pippish.render.words.puzzles import KIND_NAMES

from ..positions.message_reader import read_text
from ..shared.errors import RefusalError, guarded, require_open
from ..shared.feature import IN_SERVERS_AND_DMS, SERVER_INSTALL, Feature, now, place_of
from ..shared.message import acknowledge, deliver
from .messages import ask_member, question_card
from .selection import Drill, fresh, given

KINDS = [Choice(name=name, value=kind.value) for kind, name in KIND_NAMES.items()]
LEVELS = [Choice(name=level.capitalize(), value=level.value) for level in Level]
_USUAL_MINUTES = 2


class Quiz(Feature):
    @app_commands.command(description="A race puzzle. With no options it is private and ranked")
    @app_commands.describe(
        kind="Drill one kind (unranked)",
        level="How close the decision is (unranked)",
        pips="Show the pip counts (unranked)",
        public="Let the whole channel answer (unranked)",
        minutes=f"How long a public quiz stays open (default {_USUAL_MINUTES})",
        position="Put an XGID or GNU Backgammon ID of your own to the channel's vote",
    )
    @app_commands.choices(kind=KINDS, level=LEVELS)
    @IN_SERVERS_AND_DMS
    @SERVER_INSTALL
    @guarded
    async def quiz(
        self,
        interaction: discord.Interaction,
        kind: str = Kind.CUBE.value,
        level: str | None = None,
        pips: bool = False,
        public: bool = False,
        minutes: Range[int, 1, 1440] | None = None,
        position: str | None = None,
    ) -> None:
        drill = Drill(Kind(kind), Level(level) if level else None, pips and kind != Kind.PIPS)
        if not (public or minutes or position):
            await ask_member(interaction, drill)
            return
        if not interaction.guild_id:
            raise RefusalError("A quiz for everyone needs a server's channel.")
        if needed := missing(interaction.app_permissions, ["view_channel"]):
            raise RefusalError(f"I need {needed} here, to show the solution when the quiz closes.")
        found = read_text(position).or_refuse().found if position else ()
        if len(found) > 1:
            raise RefusalError("Put one position to the vote at a time.")
        await acknowledge(interaction, private=False)
        place, own = place_of(interaction), found[0].position if found else None
        await require_open(self.services, place, own)
        if own:
            analysis = await (
                self.services.engine.analyse(own, server=place.server)
                if own.contact
                else self.services.workers.run(partial(analyse, own), server=place.server)
            )
            made = await self.services.workers.run(partial(given, analysis), server=place.server)
        else:
            made = await fresh(drill, place, self.services)
        await self._ask_channel(
            interaction, place, made, show_pips=drill.show_pips, minutes=minutes or _USUAL_MINUTES
        )

    async def _ask_channel(
        self,
        interaction: discord.Interaction,
        place: Place,
        made: dict[str, Any],
        *,
        show_pips: bool,
        minutes: int,
    ) -> None:
        served = await self.services.store.puzzles.add(
            Served(
                server=place.server,
                mode=Mode.PUBLIC,
                show_pips=show_pips,
                served_at=now(),
                channel=place.channel,
                closes_at=now() + 60 * minutes,
                **made,
            )
        )
        post = await deliver(interaction, await question_card(served, self.services, place))
        await self.services.store.puzzles.note_sent(served.id, place.channel, post.id)
