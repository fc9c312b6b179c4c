"""/standings: the admins' commands for the leaderboards. Each asks for a confirmation."""

import discord
from discord import ButtonStyle, app_commands

from pippish.backgammon.phrases import counted
from pippish.bot.errors import RefusalError
from pippish.render.words.markdown import as_plain_name

from ..shared.button import Button
from ..shared.checks import admin_group, require_admin
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of, now, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, reply_at_once


class Seasons(Feature, name="Pippish.Seasons"):
    standings = admin_group("standings", "Look after the leaderboards")

    @standings.command(
        name="new-season",
        description="End the season: announce its winners, keep its table, and start everyone level",
    )
    @guarded
    async def new_season(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge(interaction, private=True)
        season = await self.services.store.servers.season(place_of(interaction).server)
        warning = (
            f"This ends season {season}, announces its winners and clears every leaderboard. "
            "Its final tables are kept, and members keep their `/stats`."
        )
        confirm = EndSeason(season).link("Start a new season", ButtonStyle.danger)
        await deliver(interaction, Card(warning, buttons=[confirm]))

    @standings.command(description="Delete a member's entries in this server")
    @app_commands.describe(member="Whose entries")
    @guarded
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        require_admin(interaction)
        name = as_plain_name(member.display_name)
        warning = f"This deletes all of {name}'s answers and standings in this server, for good."
        confirm = RemoveEntries(member.id).link("Delete their entries", ButtonStyle.danger)
        await reply_at_once(interaction, Card(warning, buttons=[confirm]))


class EndSeason(Button, word="end-season"):
    season: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        context = context_of(interaction)
        if not await context.store.standings.end_season(
            context.place.server, self.season, context.place.channel, now()
        ):
            raise RefusalError(f"Season {self.season} has already ended.")
        await deliver(interaction, Card(f"Season {self.season + 1} has begun."))
        context.services.duties.start_tick(now(), context.place.server)


class RemoveEntries(Button, word="remove"):
    member: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        deleted = await services_of(interaction).store.privacy.forget(
            self.member, place_of(interaction).server
        )
        await deliver(interaction, Card(f"Deleted {counted(deleted, 'answer')} of theirs."))
