"""Pippish as a discord.py extension: `await bot.load_extension("pippish.cogs")`."""

import logging

from discord import app_commands
from discord.ext import commands

from pippish.bot.config import Config
from pippish.bot.services import Services

from .chat.listener import Listener
from .club.organiser import Organiser
from .club.pages import ClubPages
from .club.reporting import Reporting
from .daily.announcer import Announcer
from .daily.closer import Closer
from .daily.commands import Daily
from .daily.publisher import Publisher
from .help.pages import Help
from .learning import Learning
from .matches.record import Matches
from .matches.reviewer import Reviewer
from .play.command import Playing
from .play.keeper import TableKeeper
from .positions.commands import Positions
from .positions.late_verdicts import LateVerdicts
from .practice.leaderboard import Leaderboards
from .practice.quiz import Quiz
from .practice.standings import Seasons
from .practice.stats import Stats
from .privacy import ForgetMe
from .score import Score
from .settings import SettingsCommands
from .shared.button import Link
from .shared.feature import RENAMED_PREFIX, Feature
from .upkeep import Upkeep
from .welcome import Welcome

log = logging.getLogger(__name__)

_FEATURES = (
    Listener,
    Positions,
    LateVerdicts,
    Reviewer,
    Matches,
    Playing,
    TableKeeper,
    Reporting,
    ClubPages,
    Organiser,
    Quiz,
    Publisher,
    Announcer,
    Closer,
    Daily,
    Leaderboards,
    Stats,
    Seasons,
    ForgetMe,
    Learning,
    Score,
    SettingsCommands,
    Help,
    Welcome,
)


async def setup(bot: commands.Bot) -> None:
    """Adds every command, listener and button. Raises SetupError for a bad setting or database."""
    services = await Services.open(Config.from_environment())
    upkeep = Upkeep(bot, services)
    await bot.add_cog(upkeep)
    bot.add_dynamic_items(Link)
    for feature in _FEATURES:
        cog = feature(bot, services)
        _give_way_to_host(cog, bot.tree)
        await bot.add_cog(cog)
    upkeep.ticker.start()  # Every duty has its handler by now.


async def teardown(bot: commands.Bot) -> None:
    """discord.py has already removed the cogs, and with them the services."""
    bot.remove_dynamic_items(Link)


def _give_way_to_host(cog: Feature, tree: app_commands.CommandTree) -> None:
    for command in cog.get_app_commands():
        if tree.get_command(command.name):
            taken = command.name
            command.name = RENAMED_PREFIX + taken
            log.info("The host has its own /%s, so Pippish's is /%s.", taken, command.name)
