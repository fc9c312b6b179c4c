import asyncio
import os
import signal

import pytest

from pippish.backgammon import Position
from pippish.bot.config import EngineUse
from pippish.bot.errors import EngineError
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.engine import Engine
from pippish.bot.work.queue import OPERATOR
from tests.outside import needs_engine
from tests.positions import OPENING

pytestmark = needs_engine
A_DOUBLE = "XGID=-b----E-C---eE---b-d-b--B-:{cube}:1:1:00:0:0:0:0:{limit}"


@pytest.mark.parametrize(
    ("death", "says"), [(signal.SIGKILL, "stopped unexpectedly"), (signal.SIGILL, "AVX2")]
)
async def test_only_an_illegal_instruction_is_blamed_on_the_processor(monkeypatch, death, says):
    monkeypatch.setattr("pippish.bot.work.engine.load_engine", lambda: os.kill(os.getpid(), death))
    async with lone_analyst() as analyst:
        with pytest.raises(EngineError, match=says):
            await analyst.analyse(Position.from_xgid(OPENING), OPERATOR)


async def test_the_engine_respects_the_cube_limit():
    async with lone_analyst() as analyst:
        free, one_left, reached = [
            (await analyst.analyse(Position.from_xgid(A_DOUBLE.format(cube=cube, limit=limit)), OPERATOR))
            for cube, limit in ((2, 10), (2, 3), (3, 3))
        ]
    chances = free.solution.chances
    cubeless = (
        2 * chances.win - 1 + sum(ours - theirs for ours, theirs in (chances.gammon, chances.backgammon))
    )
    assert (reached.solution.no_double, reached.solution.double_take) == (
        pytest.approx(cubeless, abs=1e-4),
        None,
    )
    assert one_left.solution.double_take == pytest.approx(2 * cubeless, abs=1e-4)
    assert one_left.solution.double_take > free.solution.double_take + 0.2
    assert one_left.solution.no_double > free.solution.no_double


async def test_a_second_process_starts_only_when_the_first_is_busy():
    engine = Engine(EngineUse.ON, stays=True, niceness=0, processes=3)
    one_by_one = {await engine.run(os.getpid, OPERATOR) for _ in range(3)}
    together = await asyncio.gather(engine.run(os.getpid, OPERATOR), engine.run(os.getpid, OPERATOR))
    started = [process.started for process in engine.processes]
    await engine.close()
    assert (len(one_by_one), len(set(together)), started) == (1, 2, [True, True, False])
