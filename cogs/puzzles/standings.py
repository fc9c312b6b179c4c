"""/leaderboard and /stats, and the admins' /standings."""

import re
from functools import partial
from typing import Any, Self

import discord
from discord import app_commands
from discord.app_commands import Choice

from pippish.backgammon.puzzles.puzzle import MISCOUNT
from pippish.bot.quizzes.scoring import Board, Period, pr, running_pr
from pippish.bot.store.members import Accuracy
from pippish.bot.store.standings import Standing
from pippish.render.charts.progress import progress_png
from pippish.render.words.figures import counted
from pippish.render.words.puzzles import KIND_NAMES

from ..shared.errors import RefusalError, guarded, require_admin
from ..shared.feature import (
    IN_SERVERS,
    IN_SERVERS_AND_DMS,
    SERVER_INSTALL,
    Feature,
    admin_group,
    now,
    place_of,
    services_of,
)
from ..shared.message import Button, Card, Picture, acknowledge, acknowledge_in_place, deliver, reply_at_once

_PERIODS = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
_WHAT_COUNTS = {
    Board.PRACTICE: "Only `/quiz` with no options counts.",
    Board.DAILIES: f"A daily counts when it closes; a miscount costs {MISCOUNT:.3f}.",
}
_WINDOW, _CHARTED, _FEWEST_CHARTED = 20, 200, 5


class Standings(Feature):
    standings = admin_group("standings", "Look after the leaderboards")

    @app_commands.command(description="This server's best cube players")
    @app_commands.describe(period="Default: this month", board="Default: practice")
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in _PERIODS.items()],
        board=[Choice(name=board.capitalize(), value=board.value) for board in Board],
    )
    @IN_SERVERS
    @SERVER_INSTALL
    @guarded
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str = Period.MONTH.value,
        board: str = Board.PRACTICE.value,
    ) -> None:
        await acknowledge(interaction, private=False)
        await _show_page(interaction, Board(board), Period(period), 0)

    @app_commands.command(description="Your accuracy by method, your daily streak and your progress")
    @IN_SERVERS_AND_DMS
    @SERVER_INSTALL
    @guarded
    async def stats(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        members, server, member = (
            self.services.store.members,
            place_of(interaction).server,
            interaction.user.id,
        )
        lines = list(map(_accuracy_line, await members.accuracy(server, member))) or [
            "No marked answers yet. Try `/quiz`."
        ]
        lines.append(f"Daily streak: **{await members.streak(server, member)}**")
        losses, chart = await members.recent_losses(server, member, _CHARTED), None
        if len(losses) > _FEWEST_CHARTED:
            ratings = running_pr(losses, _WINDOW)[_FEWEST_CHARTED - 1 :]
            png = await self.services.workers.run(partial(progress_png, ratings, _WINDOW), server=server)
            chart = Picture(png, f"A chart of your running PR, from {ratings[0]:.1f} to {ratings[-1]:.1f}.")
        await deliver(interaction, Card("\n".join(["**Your record here**", *lines]), chart))

    @standings.command(name="new-season", description="Clear this server's leaderboards")
    @guarded
    async def new_season(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge(interaction, private=True)
        season = await self.services.store.servers.season(place_of(interaction).server)
        warning = (
            f"This ends season {season} and clears every leaderboard for good. Members keep their `/stats`."
        )
        await deliver(
            interaction, Card(warning, buttons=[AdminButton("end-season", season, "Start a new season")])
        )

    @standings.command(description="Delete a member's entries in this server")
    @app_commands.describe(member="Whose entries")
    @guarded
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        require_admin(interaction)
        warning = f"This deletes all of {member.mention}'s answers and standings in this server, for good."
        await reply_at_once(
            interaction, Card(warning, buttons=[AdminButton("remove", member.id, "Delete their entries")])
        )


def _accuracy_line(each: Accuracy) -> str:
    rating = f" · PR {pr(each.mean_loss):.1f}" * (not each.topic.is_counting)
    return f"{KIND_NAMES[each.topic]}: {each.correct} of {each.answers} ({each.correct / each.answers:.0%}){rating}"


def _figures(standing: Standing) -> str:
    return f"**{standing.pr:.1f}** · {standing.correct}/{standing.answers} right"


async def _show_page(interaction: discord.Interaction, board: Board, period: Period, number: int) -> None:
    store, server, member = services_of(interaction).store, place_of(interaction).server, interaction.user
    page = await store.standings.page(server, board, period, number=number, member=member.id, now=now())
    if page.own and page.own.rank:
        own = f"is number {page.own.rank:,}: {_figures(page.own)}"
    else:
        own = f"needs {counted(page.minimum - (page.own.answers if page.own else 0), 'more answer')} to be ranked."
    season = await store.servers.season(server)
    lines = [
        f"**{board.capitalize()} · {_PERIODS[period].lower()}**" + f" · season {season}" * (season > 1),
        *(
            [f"{each.rank}. <@{each.member}> {_figures(each)}" for each in page.rows]
            or ["Nobody is ranked yet."]
        ),
        "",
        f"{member.mention} {own}",
        f"-# Page {page.number + 1} of {page.pages}. Lowest PR first: 500 × mean equity lost, over at least "
        f"{counted(page.minimum, 'answer')}. {_WHAT_COUNTS[board]} "
        "Ties go to more answers, then to who got there first.",
    ]
    turns = {"Previous": page.number - 1, "Next": page.number + 1}
    turning = [PageButton(board, period, to, label) for label, to in turns.items() if 0 <= to < page.pages]
    await deliver(interaction, Card("\n".join(lines), buttons=turning))


class PageButton(Button, template=r"pippish:page:(?P<board>[a-z]+):(?P<period>[a-z]+):(?P<number>\d+)"):
    def __init__(self, board: Board, period: Period, number: int, label: str = "") -> None:
        self.page = board, period, number
        super().__init__(discord.ui.Button(label=label, custom_id=f"pippish:page:{board}:{period}:{number}"))

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(Board(match["board"]), Period(match["period"]), int(match["number"]))

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await _show_page(interaction, *self.page)


class AdminButton(Button, template=r"pippish:(?P<action>end-season|remove):(?P<target>\d+)"):
    """Confirms the end of a season, given by number, or the removal of a member's entries."""

    def __init__(self, action: str, target: int, label: str = "") -> None:
        self.action, self.target = action, target
        super().__init__(
            discord.ui.Button(
                label=label, style=discord.ButtonStyle.danger, custom_id=f"pippish:{action}:{target}"
            )
        )

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str]) -> Self:
        return cls(match["action"], int(match["target"]))

    @guarded
    async def callback(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        store, server = services_of(interaction).store, place_of(interaction).server
        if self.action == "remove":
            done = f"Deleted {counted(await store.members.forget(self.target, server), 'answer')} by <@{self.target}>."
        elif await store.servers.end_season(server, self.target, now()):
            done = f"Season {self.target + 1} has begun."
        else:
            raise RefusalError(f"Season {self.target} has already ended.")
        await deliver(interaction, Card(done))
