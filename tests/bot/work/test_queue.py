import asyncio
import time
from types import SimpleNamespace

import pytest

from pippish.bot.errors import BusyError
from pippish.bot.work.queue import FairQueue, Lane, Requester


def queue(**limits):
    return FairQueue(**{"slots": 1, "most_waiting": 10, "most_per_server": 5, "deadline": 60} | limits)


async def served_in_order(line, arrivals):
    served = []

    async def job(name, requester):
        try:
            async with line.slot(requester):
                await asyncio.sleep(0)
                served.append(name)
        except BusyError:
            served.append(f"{name} refused")

    await asyncio.gather(*(job(*each) for each in arrivals))
    return served


async def test_members_who_asked_go_first():
    flood = [(f"a{n}", Requester(1, Lane.UNASKED)) for n in range(3)]
    assert await served_in_order(queue(), [*flood, ("asked", Requester(3))]) == ["a0", "asked", "a1", "a2"]


async def test_a_flood_of_commands_does_not_starve_pastes_and_the_background_comes_last():
    arrivals = [
        *((f"asked{n}", Requester(1)) for n in range(4)),
        ("idle", Requester(3, Lane.BACKGROUND)),
        *((f"paste{n}", Requester(2, Lane.UNASKED)) for n in range(2)),
    ]
    served = await served_in_order(queue(), arrivals)
    assert served == ["asked0", "paste0", "asked1", "paste1", "asked2", "asked3", "idle"]


async def test_a_full_lane_refuses_at_once_without_closing_the_other():
    arrivals = [
        *((f"a{n}", Requester(1, Lane.UNASKED)) for n in range(3)),
        ("b", Requester(2, Lane.UNASKED)),
        ("c", Requester(3, Lane.UNASKED)),
    ]
    served = await served_in_order(
        queue(most_waiting=2, most_per_server=1), [*arrivals, ("asked", Requester(1))]
    )
    assert served == ["a2 refused", "c refused", "a0", "asked", "a1", "b"]


async def test_a_missed_deadline_gives_up_and_loses_no_slot():
    line = queue(deadline=0.01)
    async with line.slot(Requester(1)):
        with pytest.raises(BusyError):
            await line.slot(Requester(2)).__aenter__()
    assert await served_in_order(line, [("later", Requester(2))]) == ["later"]


async def test_whoever_has_caused_less_work_goes_first():
    line = queue()
    line.charge(Requester(1, member=10), 2)
    line.charge(Requester(2, member=20), 1)
    arrivals = {
        "first": Requester(9),
        "heavy member": Requester(1, member=10),
        "their neighbour": Requester(1, member=11),
        "lighter server": Requester(2, member=20),
        "idle server": Requester(3, member=30),
    }
    served = await served_in_order(line, arrivals.items())
    assert served == ["first", "idle server", "lighter server", "their neighbour", "heavy member"]


async def test_a_member_holds_one_slot_at_a_time():
    arrivals = [("a0", Requester(1, member=1)), ("a1", Requester(1, member=1)), ("b", Requester(1, member=2))]
    assert await served_in_order(queue(slots=2), arrivals) == ["a0", "b", "a1"]


async def test_a_member_over_their_allowance_is_refused_until_it_drains(monkeypatch):
    line, greedy = queue(), Requester(1, member=1)
    line.charge(greedy, 10)
    arrivals = [("greedy", greedy), ("other", Requester(1, member=2))]
    assert await served_in_order(line, arrivals) == ["greedy refused", "other"]
    monkeypatch.setattr(
        "pippish.bot.work.meter.time", SimpleNamespace(monotonic=lambda: time.monotonic() + 60)
    )
    assert await served_in_order(line, arrivals) == ["greedy", "other"]


async def test_stale_work_is_not_begun():
    stale = Requester(1, stale_at=asyncio.get_running_loop().time() - 1)
    assert await served_in_order(queue(), [("stale", stale)]) == ["stale refused"]
