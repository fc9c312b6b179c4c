"""/score."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from pippish.backgammon import Position
from pippish.backgammon.position import side
from pippish.backgammon.score_guide import score_guide
from pippish.backgammon.typed.score import with_score
from pippish.render.charts.score_guide import score_guide_png
from pippish.render.words.markdown import markdown
from pippish.render.words.score_guide import caption, guide_alt_text

from .shared.checks import EVERYWHERE
from .shared.errors import guarded
from .shared.feature import Feature, context_of
from .shared.message import Card, Picture
from .shared.responses import acknowledge, deliver

_ANY_GAME = Position(side([6]), side([6]))


class Score(Feature, name="Pippish.Score"):
    @app_commands.command(
        description="Take points and gammon values at a match score. For one position, use /analyse"
    )
    @app_commands.describe(
        score="Points needed (3a5a, 1a4a crawford), points won (4-2 to 7), or money",
        private="Show it only to you",
    )
    @EVERYWHERE
    @guarded
    async def score(
        self, interaction: discord.Interaction, score: Range[str, 1, 60], private: bool = False
    ) -> None:
        guide = score_guide(with_score(_ANY_GAME, score))
        await acknowledge(interaction, private=private)
        await context_of(interaction).require_open()
        png = await context_of(interaction).in_thread(partial(score_guide_png, guide))
        await deliver(interaction, Card(markdown(caption(guide)), chart=Picture(png, guide_alt_text(guide))))
