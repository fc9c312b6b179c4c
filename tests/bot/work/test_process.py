import time
from functools import partial

import pytest

from pippish.bot.work.process import WorkerProcess


async def test_the_limit_is_on_processor_time_and_the_next_job_gets_a_new_process(monkeypatch):
    monkeypatch.setattr("pippish.bot.work.process._PROCESSOR_SECONDS", 0.3)
    process = WorkerProcess(stays=True, niceness=0)
    with pytest.raises(TimeoutError):
        await process.run(partial(sum, range(10**15)))
    assert await process.run(partial(time.sleep, 1.5)) is None
    await process.close()
