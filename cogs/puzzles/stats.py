"""/stats."""

from functools import partial

import discord
from discord import app_commands

from pippish.bot.place import Place
from pippish.bot.quizzes.scoring import RUNNING_PR_WINDOW, pr, running_pr
from pippish.bot.store.members import Accuracy
from pippish.bot.work.queue import Requester
from pippish.render.charts.progress import progress_png
from pippish.render.words.puzzles import KIND_NAMES

from ..shared.checks import IN_SERVERS_AND_DMS, SERVER_INSTALL
from ..shared.errors import guarded
from ..shared.feature import Feature, place_of
from ..shared.message import Card, Picture
from ..shared.responses import acknowledge, deliver

_MOST_CHARTED = 200


class Stats(Feature, name="Pippish.Stats"):
    @app_commands.command(description="Your accuracy by method, your daily streak and your progress")
    @IN_SERVERS_AND_DMS
    @SERVER_INSTALL
    @guarded
    async def stats(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        members, place, member = self.services.store.members, place_of(interaction), interaction.user.id
        by_topic = [_accuracy_line(each) for each in await members.accuracy(place.server, member)]
        lines = [
            "**Your record here**",
            *(by_topic or ["No marked answers yet. Try `/quiz`."]),
            f"Daily streak: **{await members.streak(place.server, member)}**",
        ]
        await deliver(interaction, Card("\n".join(lines), await self._progress(place, member)))

    async def _progress(self, place: Place, member: int) -> Picture | None:
        losses = await self.services.store.members.recent_losses(place.server, member, _MOST_CHARTED)
        ratings = running_pr(losses)
        if len(ratings) < 2:
            return None
        draw = partial(progress_png, ratings, RUNNING_PR_WINDOW)
        png = await self.services.threads.run(draw, Requester.at(place))
        return Picture(png, f"A chart of your running PR, from {ratings[0]:.1f} to {ratings[-1]:.1f}.")


def _accuracy_line(accuracy: Accuracy) -> str:
    share = accuracy.correct / accuracy.answers
    line = f"{KIND_NAMES[accuracy.topic]}: {accuracy.correct} of {accuracy.answers} ({share:.0%})"
    return line if accuracy.topic.is_counting else f"{line} · PR {pr(accuracy.mean_loss):.1f}"
