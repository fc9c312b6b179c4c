"""Pippish as a discord.py extension: `await bot.load_extension("pippish.cogs")`."""

import logging

from discord import app_commands
from discord.ext import commands

from pippish.bot.config import Config
from pippish.bot.services import Services

from .help import Help
from .learning import Learning
from .matches.buttons import (
    ErrorButton,
    QuizMeButton,
    QuizOnButton,
    ShareErrorButton,
    ShareReviewButton,
    VoteOnErrorButton,
)
from .matches.commands import Matches
from .matches.runner import ReviewButton, ReviewRunner, StopReviewButton
from .positions.buttons import PanelButton
from .positions.commands import Positions
from .positions.listener import Listener
from .privacy import MyDataButton, Privacy
from .puzzles.answers import AnswerButton, CountButton, ExploreButton, ResultButton, StepsButton
from .puzzles.daily import Daily
from .puzzles.leaderboard import Leaderboards, PageButton
from .puzzles.quiz import Quiz
from .puzzles.scheduler import Scheduler
from .puzzles.sets import DrillButton, MistakesButton, SetButton, ShareSetButton
from .puzzles.standings import EndSeasonButton, RemoveButton, Standings
from .puzzles.stats import Stats
from .puzzles.week import WeekButton
from .score import Score
from .settings import SettingsCommands
from .shared.feature import Feature, Pippish
from .shared.progress import CancelButton

log = logging.getLogger(__name__)

_FEATURES = (
    Listener,
    Positions,
    Matches,
    ReviewRunner,
    Quiz,
    Scheduler,
    Daily,
    Leaderboards,
    Stats,
    Standings,
    Privacy,
    Learning,
    Score,
    SettingsCommands,
    Help,
)
_BUTTONS = (
    PanelButton,
    CancelButton,
    AnswerButton,
    CountButton,
    ResultButton,
    StepsButton,
    ExploreButton,
    DrillButton,
    MistakesButton,
    SetButton,
    ShareSetButton,
    WeekButton,
    PageButton,
    EndSeasonButton,
    RemoveButton,
    MyDataButton,
    ReviewButton,
    StopReviewButton,
    ShareReviewButton,
    ErrorButton,
    ShareErrorButton,
    VoteOnErrorButton,
    QuizMeButton,
    QuizOnButton,
)


async def setup(bot: commands.Bot) -> None:
    """Adds every command, listener and button. Raises SetupError for a bad setting or database."""
    services = await Services.open(Config.from_environment())
    await bot.add_cog(Pippish(bot, services))
    bot.add_dynamic_items(*_BUTTONS)
    for feature in _FEATURES:
        cog = feature(bot, services)
        _give_way_to_host(cog, bot.tree)
        await bot.add_cog(cog)


async def teardown(bot: commands.Bot) -> None:
    """discord.py has already removed the cogs, and with them the services."""
    bot.remove_dynamic_items(*_BUTTONS)


def _give_way_to_host(cog: Feature, tree: app_commands.CommandTree) -> None:
    for command in cog.get_app_commands():
        if tree.get_command(command.name):
            log.info("The host has its own /%s, so Pippish's is /pippish-%s.", command.name, command.name)
            command.name = f"pippish-{command.name}"
