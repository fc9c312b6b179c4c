import asyncio

import pytest

from pippish.bot.errors import RefusalError
from pippish.bot.place import Place
from pippish.bot.reviews.line import ReviewLine


async def test_servers_take_turns_and_each_member_hears_their_place():
    line, may_finish, served, heard = ReviewLine(), asyncio.Event(), [], {}

    async def review(server, member):
        async def waiting_behind(ahead):
            heard.setdefault(member, []).append(ahead)

        async with line.turn(Place(server, 1, member=member), waiting_behind):
            served.append(member)
            await may_finish.wait()

    tasks = [
        asyncio.create_task(review(server, member)) for member, server in enumerate([1, 1, 1, 2], start=1)
    ]
    await asyncio.sleep(0)
    with pytest.raises(RefusalError):
        line.require_room(Place(3, 1, member=2))
    tasks[2].cancel()
    may_finish.set()
    await asyncio.wait(tasks)
    assert (served, heard[4][0]) == ([1, 4, 2], 1)
