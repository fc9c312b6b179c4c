import asyncio
from contextlib import ExitStack, suppress

from pippish.bot.errors import BusyError
from pippish.bot.work.admission import Admission


def admit(admission, held, servers):
    """Returns how long each reply that gets in may take."""
    now, patience = asyncio.get_running_loop().time(), []
    for server in servers:
        with suppress(BusyError):
            patience.append(held.enter_context(admission.admitted(server)) - now)
    return patience


async def test_a_flood_from_one_server_leaves_room_for_the_others():
    admission = Admission()
    with ExitStack() as held:
        flood = admit(admission, held, [1] * 500)
        assert len(flood) == 60
        assert min(flood) > 20
        assert len(admit(admission, held, range(2, 40))) == 38


async def test_once_it_has_overflowed_the_line_is_short_and_late_replies_are_dropped():
    admission = Admission()
    with ExitStack() as held:
        assert len(admit(admission, held, range(500))) == 120
    with ExitStack() as held:
        after = admit(admission, held, range(500))
        assert len(after) == 24
        assert max(after) < 5


async def test_an_overload_ends(monkeypatch):
    admission, loop = Admission(), asyncio.get_running_loop()
    with ExitStack() as held:
        admit(admission, held, range(500))
    a_minute_later = loop.time() + 60
    with monkeypatch.context() as later, ExitStack() as held:
        later.setattr(loop, "time", lambda: a_minute_later)
        assert len(admit(admission, held, range(500))) == 120
