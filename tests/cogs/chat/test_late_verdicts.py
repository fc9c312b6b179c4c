"""Replies that go out before the engine has its verdict."""

import asyncio
import sys

import pytest

from pippish.bot.errors import EngineError
from tests.club import labels, outside_spoiler, pips_shown
from tests.outside import needs_engine
from tests.positions import OPENING, RACE

pytestmark = needs_engine

OPENING_61, OPENING_31 = (OPENING.replace(":00:", f":{roll}:") for roll in (61, 31))


@pytest.fixture(autouse=True)
async def impatient(club, monkeypatch):
    # This avoids a restart, because simcord allows a start only 5 s and the engine can need longer.
    monkeypatch.setattr(club.services.analyst, "_volunteers", True)
    for module in ("chat.replier", "positions.answering"):  # Each load of the extension imports them afresh.
        monkeypatch.setattr(sys.modules[f"pippish.cogs.{module}"], "PATIENCE", 0)


def early_replies(club):
    return [each for each in club.env.http_requests if "still thinking" in str(each.json)]


async def test_a_late_verdict_is_edited_into_its_reply(club):
    reply = await club.paste(OPENING_61)
    assert len(early_replies(club)) == 1
    assert "\n## ||`13/7 8/7" in reply.content
    assert "thinking" not in reply.content
    assert (pips_shown(reply), labels(reply)[0]) == ("167 v 167", "Why")


async def test_a_sheet_gets_all_of_its_late_verdicts_and_keeps_them_hidden(club):
    reply = await club.paste(f"{OPENING_61} {RACE} {OPENING_31} {OPENING}")
    assert len(early_replies(club)) == 1
    verdicts = ("13/7 8/7", "Double, take", "8/5 6/5", "No double")
    assert all(each in line for each, line in zip(verdicts, reply.content.splitlines(), strict=True))
    assert not [each for each in verdicts if each in outside_spoiler(reply.content)]


async def test_a_command_gets_its_late_verdict(club):
    await club.command("analyse", position=OPENING_61)
    [reply] = club.posts()
    assert (len(early_replies(club)), reply.content.splitlines()[0]) == (1, "## 13/7 8/7")
    assert len(reply.attachments) == 1


async def test_a_follow_up_gets_its_late_verdict(club):
    follow_up = await club.paste("what about 31?", reply_to=await club.paste(OPENING_61))
    assert "8/5 6/5" in follow_up.content
    assert "thinking" not in follow_up.content


async def test_a_verdict_that_never_comes_leaves_the_button(club, monkeypatch):
    analyst = club.services.analyst
    run = analyst.engine.run

    async def stop_after_the_work(*arguments):
        await run(*arguments)
        raise EngineError("The engine stopped unexpectedly.")

    monkeypatch.setattr(analyst.engine, "run", stop_after_the_work)
    reply = await club.paste(OPENING_61)
    assert len(early_replies(club)) == 1
    assert "thinking" not in reply.content
    assert labels(reply)[0] == "Engine"


async def test_a_late_verdict_does_not_overwrite_the_answer_to_an_edit(club):
    post = club.env.backend.create_message(club.channel.id, club.ann.id, OPENING_61)
    club.env.backend.edit_message(club.channel.id, post.id, {"content": RACE})
    await club.env.settle()
    [reply] = club.posts()
    assert pips_shown(reply) == "19 v 38"
    assert "Double, take" in reply.content


@pytest.mark.parametrize("asked_by", ["paste", "command", "why"])
async def test_a_restart_does_not_break_the_promise_of_a_verdict(club, monkeypatch, asked_by):
    async def never(*_):
        await club.env.external_wait(asyncio.Event().wait(), reason="the engine is slow")

    earlier = await club.paste(OPENING_31) if asked_by == "why" else None
    analyst = club.services.analyst
    monkeypatch.setattr(analyst.engine, "run", never)
    monkeypatch.setattr(analyst, "expects_verdict", lambda _: True)
    monkeypatch.setattr(
        analyst, "with_verdict", lambda look, _, patience: never() if patience else asyncio.sleep(0, look)
    )
    monkeypatch.setattr(sys.modules["pippish.bot.services"], "_GRACE", 0)
    if asked_by == "command":
        await club.command("analyse", position=OPENING_61)
    else:
        await club.paste("why with 61?" if earlier else OPENING_61, reply_to=earlier)
    assert "will appear here" in club.posts()[-1].content
    monkeypatch.setattr("pippish.bot.work.analyst.Analyst.warm_up", volunteering)
    await club.restart()
    await club.tick()
    reply = club.posts()[-1]
    assert "will appear here" not in reply.content
    assert "13/7 8/7" in reply.content
    assert ("13/7 8/7" in outside_spoiler(reply.content)) == (asked_by == "command")
    assert not await club.owed()


async def volunteering(analyst):
    analyst._volunteers = True
