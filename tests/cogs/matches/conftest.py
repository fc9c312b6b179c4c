import asyncio

import pytest

from tests.matches import race

FILE = ("match.mat", race().encode("utf-8"))


async def post(club, text=None, name="match.mat", **options):
    return await club.paste("", attachments=[(name, (text or race()).encode("utf-8"))], **options)


async def reviewed(club, text=None, **options):
    await club.click(await post(club, text, **options), "Review")
    return club.posts()[-1]


@pytest.fixture
def graded(club, monkeypatch):
    """Lists the decisions that have been graded. Clear `graded.go` to hold every review up."""

    class Graded(list):
        go = asyncio.Event()

    turns, grade = Graded(), club.services.analyst.grade
    turns.go.set()

    async def watched(turn):
        await club.env.external_wait(turns.go.wait(), reason="the test holds the review up")
        turns.append(turn)
        return await grade(turn)

    monkeypatch.setattr(club.services.analyst, "grade", watched)
    return turns
