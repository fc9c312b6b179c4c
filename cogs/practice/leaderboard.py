"""/leaderboard."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from pippish.backgammon.phrases import counted
from pippish.backgammon.puzzles.puzzle import MISCOUNT
from pippish.bot.models.standings import GUESSES, Leaderboard, Period
from pippish.bot.store.standings import Page, Standing
from pippish.render.words.markdown import as_plain_name

from ..shared.button import Button, Link
from ..shared.checks import IN_SERVERS
from ..shared.errors import guarded
from ..shared.feature import Feature, now, place_of, services_of
from ..shared.message import Card
from ..shared.names import names_of
from ..shared.responses import acknowledge, acknowledge_in_place, deliver

_PERIODS = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
TIES = "Ties go to more answers, and then share the place."
_WHAT_COUNTS = {
    Leaderboard.PRACTICE: (
        f"The rating, in bold, is your PR as if you had also guessed {GUESSES} answers, "
        "so one lucky set is not enough. "
        "Only `/quiz` with no options counts."
    ),
    Leaderboard.DAILIES: f"A daily counts when it closes; a miscount costs {MISCOUNT:.3f}.",
}


class Leaderboards(Feature, name="Pippish.Leaderboards"):
    @app_commands.command(
        description="Who leads this server at the daily and at /quiz. For your own figures, use /stats"
    )
    @app_commands.describe(period="Default: the first that has someone on it", board="Default: the same")
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in _PERIODS.items()],
        board=[Choice(name=board.capitalize(), value=board.value) for board in Leaderboard],
    )
    @IN_SERVERS
    @guarded
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str | None = None,
        board: str | None = None,
    ) -> None:
        await acknowledge(interaction, private=False)
        periods = [Period(period)] if period else [Period.MONTH, Period.WEEK, Period.ALL]
        boards = [Leaderboard(board)] if board else list(Leaderboard)
        candidates = [TurnPage(each, when, 0) for when in periods for each in boards]
        for candidate in candidates:
            if (await candidate.read(interaction)).rows:
                await candidate.show(interaction)
                return
        await candidates[0].show(interaction)


class TurnPage(Button, word="page"):
    board: Leaderboard
    period: Period
    number: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction)

    async def read(self, interaction: discord.Interaction) -> Page:
        standings, server = services_of(interaction).store.standings, place_of(interaction).server
        return await standings.page(
            server, self.board, self.period, number=self.number, member=interaction.user.id, now=now()
        )

    async def show(self, interaction: discord.Interaction) -> None:
        page = await self.read(interaction)
        season = await services_of(interaction).store.servers.season(place_of(interaction).server)
        title = f"**{self.board.capitalize()} · {_PERIODS[self.period].lower()}**"
        lines = [
            f"{title} · season {season}" if season > 1 else title,
            *await _rows(interaction, page),
            "",
            f"{as_plain_name(interaction.user.display_name)} {_own_standing(page)}",
            f"-# Page {page.number + 1} of {page.pages}. Lowest first, from {counted(page.minimum, 'answer')}. "
            f"{_WHAT_COUNTS[self.board]} {TIES}",
        ]
        others = [
            TurnPage(board, self.period, 0).link(board.capitalize())
            for board in Leaderboard
            if board is not self.board
        ]
        others += [
            TurnPage(self.board, period, 0).link(name)
            for period, name in _PERIODS.items()
            if period is not self.period
        ]
        if season > 1:
            others.append(PastSeason(self.board, season - 1, 0).link(f"Season {season - 1}"))
        await deliver(interaction, Card("\n".join(lines), buttons=_turning(self, page), second_row=others))


class PastSeason(Button, word="season"):
    board: Leaderboard
    season: int
    number: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        standings, server = services_of(interaction).store.standings, place_of(interaction).server
        page = await standings.season_page(
            server, self.board, self.season, number=self.number, member=interaction.user.id
        )
        lines = [
            f"**{self.board.capitalize()} · season {self.season}'s final table**",
            *await _rows(interaction, page, "Nobody was ranked."),
        ]
        others = [
            PastSeason(board, self.season, 0).link(board.capitalize())
            for board in Leaderboard
            if board is not self.board
        ]
        if self.season > 1:
            others.append(PastSeason(self.board, self.season - 1, 0).link(f"Season {self.season - 1}"))
        others.append(TurnPage(self.board, Period.ALL, 0).link("This season"))
        await deliver(interaction, Card("\n".join(lines), buttons=_turning(self, page), second_row=others))


async def _rows(
    interaction: discord.Interaction, page: Page, if_empty: str = "Nobody is ranked yet."
) -> list[str]:
    server = place_of(interaction).server
    guild, members = interaction.client.get_guild(server), [each.member for each in page.rows]
    names = await names_of(services_of(interaction), guild, server, members)
    return [
        f"{each.rank}\\. {name} {_figures(each)}" for each, name in zip(page.rows, names, strict=True)
    ] or [if_empty]


def _turning(shown: TurnPage | PastSeason, page: Page) -> list[Link]:
    buttons = [replace(shown, number=page.number - 1).link("Previous")] if page.number else []
    if page.number + 1 < page.pages:
        buttons.append(replace(shown, number=page.number + 1).link("Next"))
    return buttons


def _own_standing(page: Page) -> str:
    if page.own and page.own.rank:
        return f"is number {page.own.rank:,}: {_figures(page.own)}"
    answered = page.own.answers if page.own else 0
    return f"needs {counted(page.minimum - answered, 'more answer')} to be ranked."


def _figures(standing: Standing) -> str:
    pr = f" · PR {standing.pr:.1f}" if standing.pr != standing.rating else ""
    return f"**{standing.rating:.1f}**{pr} · {standing.correct}/{standing.answers} right"
