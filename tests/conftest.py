import asyncio
import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

import pippish.cogs
from pippish.backgammon.solver import load_tables
from pippish.bot.connection.client import PippishBot
from pippish.bot.connection.pacer import Pacer
from tests.club import Club
from tests.discord_rules import faults_in

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
COG_MODULES = {name: module for name, module in sys.modules.items() if name.startswith(pippish.cogs.__name__)}


def pytest_configure():
    """This runs before the test processes start, so that they do not each build the tables."""
    load_tables()
    # The tests start many processes, and each would otherwise compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """Every test gets a database of its own, and never the operator's token."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN_FILE", raising=False)
    monkeypatch.setenv("PIPPISH_ENGINE", "ask")  # Or every bot would start one.
    monkeypatch.setenv("PIPPISH_ENGINES", "1")
    monkeypatch.setattr("pippish.bot.services._ENGINE_NICENESS", 0)  # Or it would wait for the other tests.
    monkeypatch.setenv("PIPPISH_GREET", "off")  # Or every server's first post would be the greeting.
    monkeypatch.setenv("PIPPISH_STOCK", "0")  # Or every bot would spend its short life making puzzles.
    monkeypatch.setenv("PIPPISH_DATABASE", str(tmp_path / "data" / "pippish.sqlite3"))
    return tmp_path / "data" / "pippish.sqlite3"


@pytest.fixture
def no_engine(monkeypatch):
    """A bot looks for the engine as it starts, so this fixture must come before `club`."""
    monkeypatch.setitem(sys.modules, "bgsage", None)


@pytest.fixture
def simcord_bot():
    """Unloading the extension forgets its modules, and to import them for every test would take minutes."""
    sys.modules.update(COG_MODULES)
    return PippishBot(shard_count=1)


@pytest.fixture
async def club(simcord_env, caplog, monkeypatch):
    # simcord has no rate limit, and two clocks. The loopback tests cover pacing.
    monkeypatch.setattr(Pacer, "wait", lambda _: asyncio.sleep(0))
    env = simcord_env
    env.settle_timeout = 300
    made = Club(env)
    await env.settle()
    yield made
    await env.bot.unload_extension("pippish.cogs")
    assert not [fault for each in env.http_requests for fault in faults_in(each.method, each.path, each.json)]
    assert not [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"]
