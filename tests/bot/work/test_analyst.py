import asyncio
from dataclasses import replace

import pytest

from pippish.backgammon import Basis, Position
from pippish.bot.config import EngineUse
from pippish.bot.errors import EngineError
from pippish.bot.work.analyst import Analyst
from pippish.bot.work.queue import Requester
from pippish.bot.work.threads import Threads
from tests.loopback.world import until
from tests.outside import needs_engine
from tests.positions import OPENING

pytestmark = needs_engine

START, ANN, BOB = Position.from_xgid(OPENING), Requester(1, member=1), Requester(1, member=2)


@pytest.fixture
async def analyst(request):
    threads = Threads(1)
    made = Analyst(threads, getattr(request, "param", EngineUse.ON), niceness=0)
    yield made
    threads.close()
    await made.close()


async def test_contact_gets_a_verdict_though_the_engine_is_busy(analyst):
    first, second = await asyncio.gather(
        analyst.analyse_promptly(START, ANN, patience=600),
        analyst.analyse_promptly(replace(START, dice=(3, 1)), BOB, patience=600),
    )
    assert (first.solution.basis, second.ranking.basis) == (Basis.ENGINE, Basis.ENGINE)


async def test_a_late_verdict_is_not_waited_for_and_is_kept(analyst):
    assert not (await analyst.analyse_promptly(START, ANN, patience=0.001)).solution
    await analyst.analyse(replace(START, dice=(3, 1)), BOB)
    assert (await analyst.analyse_promptly(START, ANN, patience=0)).solution


@pytest.mark.parametrize("analyst", [EngineUse.OFF], indirect=True)
async def test_an_engine_that_is_off_never_starts(analyst):
    await analyst.warm_up()
    assert not (await analyst.analyse_promptly(START, ANN)).solution
    for refused in (analyst.analyse(START, ANN), analyst.survey_rolls(START, ANN)):
        with pytest.raises(EngineError, match="turned off"):
            await refused
    assert not any(process.started for process in analyst.engine.processes)


async def test_a_rollout_leaves_the_first_engine_free(analyst):
    begun = asyncio.Event()
    rollout = asyncio.create_task(analyst.roll_out(START, ANN, lambda _: begun.set()))
    await begun.wait()
    assert (await analyst.analyse_promptly(replace(START, dice=(3, 1)), BOB, patience=600)).ranking
    assert not rollout.done()
    rollout.cancel()


async def test_a_start_that_fails_does_not_end_automatic_verdicts(analyst, monkeypatch, caplog):
    with monkeypatch.context() as slow:
        slow.setattr("pippish.bot.work.process._SECONDS_IF_STUCK", 0)
        await analyst.warm_up()
        await until(lambda: "took too long" in caplog.text)
    assert (await analyst.analyse_promptly(START, ANN, patience=600)).solution
