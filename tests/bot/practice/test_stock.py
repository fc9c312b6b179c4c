from dataclasses import replace

import pytest

from pippish.backgammon import analyse
from pippish.backgammon.puzzles import Kind, Level, puzzle_from
from pippish.backgammon.puzzles.misses import Worked
from pippish.bot.config import Config
from pippish.bot.errors import EngineError
from pippish.bot.models.schedule import Schedule
from pippish.bot.services import Services
from pippish.bot.work.queue import OPERATOR, Lane
from tests.outside import needs_engine
from tests.positions import position

ANALYSIS = analyse(position("66", "55"))


@pytest.fixture
async def services(monkeypatch):
    """Making real puzzles for every shelf would take too long, so this notes what is asked for."""
    opened = await Services.open(replace(Config.from_environment(), stock=1))
    opened.analyst.asked = []

    async def make_puzzle(seed, kind, level, requester):
        opened.analyst.asked.append((kind, requester.lane))
        if kind.needs_engine and requester.lane is Lane.BACKGROUND:
            raise EngineError("It has crashed.")
        return Worked(puzzle_from(ANALYSIS), ANALYSIS)

    monkeypatch.setattr(opened.analyst, "make_puzzle", make_puzzle)
    yield opened
    await opened.close()


async def test_there_is_a_puzzle_ready_for_every_member_and_every_daily(services):
    for server in range(1, 10):
        await services.store.dailies.save(
            Schedule(server, 1, 0, "UTC", Kind.PLAY, Level.HARD if server < 4 else None)
        )
    await services.stock.fill()
    held = await services.store.stock.counts()
    assert [held[Kind.PLAY, level] for level in Level] == [3, 3, 6]
    assert {kind for kind, _ in held} == {kind for kind in Kind if not kind.needs_engine}
    assert {lane for _, lane in services.analyst.asked} == {Lane.BACKGROUND}

    services.analyst.asked.clear()
    taken = [await services.stock.take(Kind.PLAY, None, OPERATOR) for _ in range(13)]
    assert services.analyst.asked == [(Kind.PLAY, Lane.ASKED)], "only the one that was not ready"
    assert taken[0] == taken[-1], "it comes out of the database as it went in"


@needs_engine
async def test_an_engine_that_fails_is_left_alone_and_holds_up_no_other_shelf(services):
    await services.stock.take(Kind.CONTACT_CUBE, None, OPERATOR)
    await services.stock.fill()
    assert sum(kind.needs_engine for kind, _ in services.analyst.asked) == 2
    assert (await services.store.stock.counts())[Kind.CUBE, Level.EASY] == 5
