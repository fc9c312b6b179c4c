from itertools import count
from types import SimpleNamespace

import pytest

from pippish.backgammon.matches.transcript import MatchError
from pippish.bot.errors import OverAllowanceError
from pippish.bot.work.queue import Requester
from pippish.bot.work.threads import Threads


async def test_work_that_ends_in_a_refusal_is_charged_to_its_member(monkeypatch):
    def refuse():
        raise MatchError

    ten_seconds_a_job = SimpleNamespace(thread_time=count(step=10).__next__)
    monkeypatch.setattr("pippish.bot.work.threads.time", ten_seconds_a_job)
    threads = Threads(1)
    for error in (MatchError, OverAllowanceError):
        with pytest.raises(error):
            await threads.run(refuse, Requester(1, member=1))
    threads.close()
