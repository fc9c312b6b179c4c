import asyncio
from dataclasses import replace

import pytest

from pippish.backgammon import Basis, Position
from pippish.bot.config import EngineUse
from pippish.bot.errors import EngineError, RefusalError
from pippish.bot.work.analyst import Analyst
from pippish.bot.work.queue import Requester
from pippish.bot.work.threads import Threads
from tests.outside import needs_engine
from tests.positions import OPENING

pytestmark = needs_engine

START, ANN, BOB = Position.from_xgid(OPENING), Requester(1, member=1), Requester(1, member=2)


@pytest.fixture
async def analyst(request):
    threads = Threads(1)
    made = Analyst(threads, getattr(request, "param", EngineUse.ON))
    yield made
    threads.close()
    await made.close()


async def test_contact_gets_a_verdict_unless_the_engine_is_busy(analyst):
    first, second = await asyncio.gather(
        analyst.analyse_promptly(START, ANN, patience=60),
        analyst.analyse_promptly(replace(START, dice=(3, 1)), BOB, patience=60),
    )
    assert (first.solution.basis, second.ranking) == (Basis.ENGINE, None)


async def test_a_late_verdict_is_not_waited_for_and_is_kept(analyst):
    assert not (await analyst.analyse_promptly(START, ANN, patience=0.001)).solution
    await analyst.analyse(replace(START, dice=(3, 1)), BOB, engine=True)
    assert (await analyst.analyse_promptly(START, ANN, patience=0)).solution


@pytest.mark.parametrize("analyst", [EngineUse.OFF], indirect=True)
async def test_an_engine_that_is_off_never_starts(analyst):
    await analyst.warm_up()
    assert not (await analyst.analyse_promptly(START, ANN)).solution
    for refused in (analyst.analyse(START, ANN, engine=True), analyst.survey_rolls(START, ANN)):
        with pytest.raises(EngineError, match="turned off"):
            await refused
    assert not analyst.engine.process.started


async def test_a_rollout_leaves_the_engine_free_is_a_members_only_job_and_can_be_cancelled(analyst):
    shares = []

    async def progress(share):
        shares.append(share)
        if share:
            assert (await analyst.analyse_promptly(replace(START, dice=(3, 1)), BOB, patience=60)).ranking
            with pytest.raises(RefusalError, match="already"):
                await analyst.survey_scores(START, ANN)
            assert analyst.long_jobs.cancel(ANN.member)

    assert await analyst.roll_out(START, ANN, progress) is None
    assert (len(shares), analyst.long_jobs.cancel(ANN.member)) == (2, False)
