import asyncio

import pytest

from pippish.bot.errors import RefusalError, StoppedError
from pippish.bot.jobs.long_jobs import JobKind, LongJob, LongJobs
from pippish.bot.place import Place


async def test_servers_take_turns_and_a_stopped_job_frees_its_member():
    long_jobs, may_finish, served = LongJobs(), asyncio.Event(), []
    jobs = [
        LongJob(Place(server, 1, member=member), JobKind.REVIEW)
        for member, server in enumerate([1, 1, 1, 2], start=1)
    ]

    async def run(job):
        async def work(_):
            served.append(job.place.member)
            await may_finish.wait()

        await long_jobs.run(job, work)

    tasks = [asyncio.create_task(run(job)) for job in jobs]
    await asyncio.sleep(0)
    assert [job.ahead for job in jobs] == [0, 2, 3, 1]
    with pytest.raises(RefusalError):
        long_jobs.require_room(Place(3, 1, member=3), JobKind.REVIEW)
    long_jobs.require_room(Place(3, 1, member=3), JobKind.SEARCH)
    await long_jobs.stop(lambda job: job.place.member == 3)
    with pytest.raises(StoppedError):
        await tasks[2]
    long_jobs.require_room(Place(3, 1, member=3), JobKind.REVIEW)
    may_finish.set()
    await asyncio.wait(tasks)
    assert served == [1, 4, 2]


async def test_a_single_review_goes_ahead_of_the_rest_of_every_batch():
    long_jobs, may_go, served = LongJobs(), asyncio.Event(), []

    async def run(member, matches):
        job = LongJob(Place(1, 1, member=member), JobKind.REVIEW, parts=matches)

        async def work(_):
            for number in range(matches):
                if number:
                    await long_jobs.give_way(job)
                await may_go.wait()
                served.append(member)

        await long_jobs.run(job, work)

    tasks = [asyncio.create_task(run(*order)) for order in [(1, 3), (2, 2), (3, 1)]]
    await asyncio.sleep(0)
    may_go.set()
    await asyncio.wait(tasks)
    assert served == [1, 3, 2, 1, 2, 1]
