import asyncio
import threading

import psutil

from pippish.backgammon import Position, analyse
from pippish.bot.work.analyst import Analyst, lone_analyst
from pippish.bot.work.queue import OPERATOR, Requester
from pippish.bot.work.threads import Threads
from tests.positions import OPENING, RACE


async def test_contact_goes_to_the_engine_only_on_request():
    async with lone_analyst() as analyst:
        for position in map(Position.from_xgid, (RACE, OPENING)):
            assert await analyst.analyse(position, OPERATOR) == analyse(position)
        race = await analyst.analyse(Position.from_xgid(RACE), OPERATOR, engine=True)
        assert race.solution.basis == "solved"
        assert not analyst.engine.process.started


async def test_solving_moves_to_a_process_under_pressure_and_survives_losing_it():
    threads, release, race = Threads(2), threading.Event(), Position.from_xgid(RACE)
    analyst, before = Analyst(threads), set(psutil.Process().children())
    try:
        backlog = [asyncio.create_task(threads.run(release.wait, Requester(number))) for number in range(12)]
        await asyncio.sleep(0)
        assert await analyst.analyse(race, OPERATOR) == analyse(race), "both threads are still held"
        release.set()
        await asyncio.gather(*backlog)
        for child in set(psutil.Process().children()) - before:
            if "resource_tracker" not in str(child.cmdline()):
                child.kill()
        assert await analyst.analyse(race, OPERATOR) == analyse(race)
    finally:
        release.set()
        threads.close()
        await analyst.close()
