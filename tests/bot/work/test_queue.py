import asyncio

import pytest

from pippish.bot.errors import BusyError
from pippish.bot.work.queue import FairQueue, Lane, Requester


def queue(**limits):
    return FairQueue(**{"slots": 1, "most_waiting": 10, "most_per_server": 5, "deadline": 60} | limits)


async def served_in_order(line, arrivals):
    served = []

    async def job(name, server, lane):
        try:
            async with line.slot(Requester(server, lane)):
                await asyncio.sleep(0)
                served.append(name)
        except BusyError:
            served.append(f"{name} refused")

    await asyncio.gather(*(job(*each) for each in arrivals))
    return served


async def test_servers_take_turns_and_members_who_asked_go_first():
    flood = [(f"a{n}", 1, Lane.UNASKED) for n in range(4)]
    served = await served_in_order(queue(), [*flood, ("b", 2, Lane.UNASKED), ("asked", 3, Lane.ASKED)])
    assert served == ["a0", "asked", "a1", "b", "a2", "a3"]


async def test_a_full_lane_refuses_at_once_without_closing_the_other():
    arrivals = [
        *((f"a{n}", 1, Lane.UNASKED) for n in range(3)),
        ("b", 2, Lane.UNASKED),
        ("c", 3, Lane.UNASKED),
    ]
    served = await served_in_order(
        queue(most_waiting=2, most_per_server=1), [*arrivals, ("asked", 1, Lane.ASKED)]
    )
    assert served == ["a2 refused", "c refused", "a0", "asked", "a1", "b"]


async def test_a_missed_deadline_gives_up_and_loses_no_slot():
    line = queue(deadline=0)
    async with line.slot(Requester(1)):
        with pytest.raises(BusyError):
            await line.slot(Requester(2)).__aenter__()
    assert await served_in_order(line, [("later", 2, Lane.ASKED)]) == ["later"]
