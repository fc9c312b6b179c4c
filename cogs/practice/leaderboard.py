"""/leaderboard."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from pippish.backgammon.pr import PR_SCALE
from pippish.backgammon.puzzles.puzzle import MISCOUNT
from pippish.bot.records.standings import GUESSES, Leaderboard, Period
from pippish.bot.store.standings import Page, Standing
from pippish.render.words.figures import counted
from pippish.render.words.markdown import as_plain_name

from ..shared.button import Button
from ..shared.checks import IN_SERVERS
from ..shared.errors import guarded
from ..shared.feature import Feature, now, place_of, services_of
from ..shared.message import Card
from ..shared.names import names_of
from ..shared.responses import acknowledge, acknowledge_in_place, deliver

_PERIODS = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
_WHAT_COUNTS = {
    Leaderboard.PRACTICE: (
        f"The rating, in bold, is your PR as if you had also guessed {GUESSES} answers, "
        "so one lucky set is not enough. "
        "Only `/quiz` with no options counts."
    ),
    Leaderboard.DAILIES: f"A daily counts when it closes; a miscount costs {MISCOUNT:.3f}.",
}


class Leaderboards(Feature, name="Pippish.Leaderboards"):
    @app_commands.command(description="This server's best cube players")
    @app_commands.describe(period="Default: this month", board="Default: practice")
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in _PERIODS.items()],
        board=[Choice(name=board.capitalize(), value=board.value) for board in Leaderboard],
    )
    @IN_SERVERS
    @guarded
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str = Period.MONTH.value,
        board: str = Leaderboard.PRACTICE.value,
    ) -> None:
        await acknowledge(interaction, private=False)
        await _show_page(interaction, TurnPage(Leaderboard(board), Period(period), 0))


class TurnPage(Button, word="page"):
    board: Leaderboard
    period: Period
    number: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await _show_page(interaction, self)


async def _show_page(interaction: discord.Interaction, asked: TurnPage) -> None:
    services, server, member = services_of(interaction), place_of(interaction).server, interaction.user
    store, guild = services.store, interaction.client.get_guild(server)
    page = await store.standings.page(
        server, asked.board, asked.period, number=asked.number, member=member.id, now=now()
    )
    title = f"**{asked.board.capitalize()} · {_PERIODS[asked.period].lower()}**"
    if (season := await store.servers.season(server)) > 1:
        title += f" · season {season}"
    names = await names_of(services, guild, server, [each.member for each in page.rows])
    rows = [f"{each.rank}. {name} {_figures(each)}" for each, name in zip(page.rows, names, strict=True)]
    lines = [
        title,
        *(rows or ["Nobody is ranked yet."]),
        "",
        f"{as_plain_name(member.display_name)} {_own_standing(page)}",
        f"-# Page {page.number + 1} of {page.pages}. Lowest first, from {counted(page.minimum, 'answer')}. "
        f"PR is {PR_SCALE} × the equity lost on an average answer. {_WHAT_COUNTS[asked.board]} "
        "Ties go to more answers, then to who got there first.",
    ]
    buttons = []
    if page.number > 0:
        buttons.append(replace(asked, number=page.number - 1).link("Previous"))
    if page.number + 1 < page.pages:
        buttons.append(replace(asked, number=page.number + 1).link("Next"))
    await deliver(interaction, Card("\n".join(lines), buttons=buttons))


def _own_standing(page: Page) -> str:
    if page.own and page.own.rank:
        return f"is number {page.own.rank:,}: {_figures(page.own)}"
    answered = page.own.answers if page.own else 0
    return f"needs {counted(page.minimum - answered, 'more answer')} to be ranked."


def _figures(standing: Standing) -> str:
    pr = f" · PR {standing.pr:.1f}" if standing.pr != standing.rating else ""
    return f"**{standing.rating:.1f}**{pr} · {standing.correct}/{standing.answers} right"
