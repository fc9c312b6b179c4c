"""`pippish doctor`: checks the set-up, changes nothing, and gives the fix for each failure."""

import os
import platform
import sys
from collections.abc import AsyncIterator
from importlib.util import find_spec

import discord

from pippish.backgammon import Position

from ..config import Config, EngineUse, database_path, read_token
from ..connection.account import logged_in
from ..connection.pacer import Pacer
from ..connection.permissions import missing, posting_needs
from ..connection.portal import Finding, Severity, portal_findings, sync_findings, terms_findings
from ..errors import EngineError, OfflineError, SetupError
from ..store import files
from ..work.analyst import lone_analyst
from ..work.queue import OPERATOR

_OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
_FIRST_PYTHON_WITH_NO_ENGINE = (3, 15)


async def examine() -> bool:
    """Prints each finding as it comes, and says whether nothing failed."""
    sound = True
    async for severity, text in _findings():
        print(severity, text, flush=True)
        if severity is Severity.FAIL:
            sound = False
    return sound


async def _findings() -> AsyncIterator[Finding]:
    database, dailies = _check_database()
    yield database
    yield await _check_engine()
    for finding in sync_findings():
        yield finding
    try:
        pacer = Pacer(Config.from_environment().request_rate)
        async with logged_in(read_token()) as client:
            yield Finding(Severity.OK, f"The token is {client.user}'s.")
            for finding in portal_findings(client) + terms_findings(client):
                yield finding
            for server, channel in dailies:
                yield await _check_daily(client, pacer, server, channel)
    except (SetupError, OfflineError) as error:
        yield Finding(Severity.FAIL, str(error))


def _check_database() -> tuple[Finding, list[tuple[int, int]]]:
    path = database_path()
    try:
        version = files.checked_version(path)
    except SetupError as error:
        return Finding(Severity.FAIL, str(error)), []
    folder = next(each for each in path.absolute().parents if each.exists())
    if not folder.is_dir() or not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
        return Finding(Severity.FAIL, f"Cannot write {path}; set PIPPISH_DATABASE to a writable place."), []
    if not version:
        return Finding(Severity.OK, f"The database will be made at {path}."), []
    return Finding(Severity.OK, f"The database at {path} is sound."), files.daily_channels(path)


async def _check_engine() -> Finding:
    try:
        async with lone_analyst(Config.from_environment().engine) as analyst:
            await analyst.analyse(Position.from_xgid(_OPENING), OPERATOR)
    except SetupError as error:
        return Finding(Severity.NOTE, f"The engine was not tried. {error}")
    except EngineError as error:
        return Finding(Severity.NOTE, f"{error} {_engine_remedy()} All else works without the engine.")
    return Finding(Severity.OK, "The engine answers.")


def _engine_remedy() -> str:
    build = "in Pippish's folder, run `pip install '.[engine]'` with this environment's pip"
    if Config.from_environment().engine is EngineUse.OFF:
        return "Set PIPPISH_ENGINE to `on` or `ask`."
    if find_spec("bgsage"):
        return (
            "In a virtual machine, choose the host's CPU type, which gives it AVX2. "
            f"Otherwise run `pip uninstall bgsage`; then, {build}."
        )
    if sys.version_info >= _FIRST_PYTHON_WITH_NO_ENGINE:
        return "bgsage has no build for this Python. Install Pippish with Python 3.11 to 3.14."
    if platform.machine() in ("aarch64", "ARM64"):
        return f"bgsage has no ready-made build for ARM. Install a C++ compiler and Python's headers; then, {build}."
    return f"The bgsage package is not installed. To add it, {build}."


async def _check_daily(client: discord.Client, pacer: Pacer, server: int, channel_id: int) -> Finding:
    assert client.user
    for _ in range(4):  # At most this many requests follow.
        await pacer.wait()
    try:
        guild = await client.fetch_guild(server, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return Finding(
            Severity.NOTE,
            f"The bot is no longer in server {server}; `pippish invite` gives the link to add it again.",
        )
    where = f"The daily channel in {guild.name}"
    try:
        channel = await guild.fetch_channel(channel_id)
        governing = (
            await guild.fetch_channel(channel.parent_id) if isinstance(channel, discord.Thread) else channel
        )
    except discord.NotFound:
        return Finding(Severity.FAIL, f"{where} has been deleted; choose another with /daily setup.")
    except discord.Forbidden:
        return Finding(Severity.FAIL, f"{where} is hidden; give the bot View Channel there.")
    if needed := missing(
        governing.permissions_for(await guild.fetch_member(client.user.id)), posting_needs(channel)
    ):
        return Finding(
            Severity.FAIL,
            f"{where}, #{channel.name}: give the bot {needed} there.",
        )
    return Finding(Severity.OK, f"{where}, #{channel.name}, allows all that it needs.")
