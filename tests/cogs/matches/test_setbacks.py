"""A review ends in its summary, or says why it did not."""

import asyncio
import sqlite3

import pytest

from pippish.bot.errors import EngineError
from tests.club import labels
from tests.matches import BLUNDERS, game_text, match_text, self_played
from tests.outside import needs_engine

from .conftest import FILE, post, reviewed

WEBHOOK = "/webhooks/*/messages/@original"


def dms(member):
    return [each.content[:5] for each in member.user.dm_channel.history()]


async def matches_kept(club):
    return len(await club.store.database.reader.run("SELECT * FROM reviews"))


async def disk_is_full(*_, **__):
    raise sqlite3.OperationalError("database or disk is full")


@pytest.mark.parametrize("failing", ["duties.owe", "duties.note_attempt", "reviews.finish"])
async def test_a_full_disk_is_named_and_the_review_can_be_asked_for_again(club, monkeypatch, failing):
    offer = await post(club)
    table, method = failing.split(".")
    with monkeypatch.context() as full:
        full.setattr(getattr(club.store, table), method, disk_is_full)
        said = await club.click(offer, "Review")
    assert "can't use my database" in said.content
    await club.click(club.posts()[0], "Review")
    assert club.posts()[0].content.startswith("## PR")


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
@pytest.mark.parametrize("private", [False, True])
async def test_an_unknown_webhook_loses_no_summary(club, private, status, code):
    club.env.inject_error("PATCH", WEBHOOK, status=status, code=code, times=None)
    await club.command("review", file=FILE, private=private)
    assert (dms(club.ann) if private else [each.content[:5] for each in club.posts()]) == ["## PR"]
    assert not await club.owed()


async def test_an_outage_only_delays_the_summary(club, graded):
    graded.go.clear()
    await reviewed(club)
    club.env.inject_error("PATCH", WEBHOOK, status=503, times=None)
    graded.go.set()
    await club.env.settle()
    assert await club.owed() == ["review"]
    club.env.backend.faults.clear()
    await club.tick()
    assert club.posts()[0].content.startswith("## PR")


async def test_where_the_bot_cannot_view_the_channel_a_late_summary_comes_by_dm(club, graded):
    hidden = await club.channel_without("view_channel")
    graded.go.clear()
    progress = await club.command("review", file=FILE, channel=hidden)
    assert "by DM" in progress.content
    await club.let_pass(16 * 60)
    graded.go.set()
    await club.env.settle()
    assert dms(club.ann) == ["## PR"]


async def test_a_summary_that_was_sent_by_dm_is_not_sent_again(club, graded, monkeypatch):
    graded.go.clear()
    await club.command("review", file=FILE, private=True)
    await club.let_pass(16 * 60)
    monkeypatch.setattr(club.store.duties, "finish", disk_is_full)
    graded.go.set()
    await club.env.settle()
    await club.restart()
    assert (dms(club.ann), await club.owed()) == (["## PR"], [])


@pytest.mark.parametrize("deletion", ["message", "purge", "channel", "forget-me"])
async def test_a_deletion_stops_the_work_frees_the_member_and_leaves_nothing_stored(club, graded, deletion):
    doomed = club.guild.create_text_channel("doomed")
    await club.env.settle()
    graded.go.clear()
    progress = await club.command("review", file=FILE, channel=doomed)
    if deletion == "message":
        club.env.backend.delete_message(doomed.id, progress.id)
    elif deletion == "purge":
        chat = await club.ann.send(doomed, "hello")
        club.env.backend.bulk_delete_messages(doomed.id, [progress.id, chat.id])
    elif deletion == "channel":
        club.env.backend.delete_channel(doomed.id)
    else:
        await club.click(await club.command("forget-me"), "Delete my data")
    await club.env.settle()
    graded.go.set()
    await club.env.settle()
    assert graded == []
    assert (await matches_kept(club), await club.owed()) == (0, [])
    assert (await club.command("review", file=FILE)).content.startswith("## PR")


async def test_forget_me_stops_another_members_review_of_their_match(club, graded):
    graded.go.clear()
    await club.click(await post(club), "Review", by=club.bob)
    await club.click(await club.command("forget-me"), "Delete my data")
    assert (club.posts()[0].content, labels(club.posts()[0])) == ("The review was cancelled.", [])


@needs_engine
async def test_a_review_with_gaps_offers_to_finish_and_is_not_reused(club, monkeypatch):
    grade = club.services.analyst.grade

    async def failing_on_one_play(turn):
        if turn.position.dice == (4, 2):
            raise EngineError("It stopped.")
        return await grade(turn)

    with monkeypatch.context() as failing:
        failing.setattr(club.services.analyst, "grade", failing_on_one_play)
        with_gaps = await reviewed(club, BLUNDERS)
    assert "failed on 1 decision" in with_gaps.content
    again = await club.command("review", file=("a.mat", BLUNDERS.encode("ascii")), by=club.bob)
    assert "failed" not in again.content
    await club.click(with_gaps, "Finish")
    assert (club.posts()[0].content, labels(club.posts()[0])) == (again.content, labels(again))
    assert "Finish" not in labels(again)


async def test_with_no_engine_a_review_says_what_it_could_not_grade(club, monkeypatch):
    monkeypatch.setenv("PIPPISH_ENGINE", "off")
    await club.restart()
    races = await reviewed(club, self_played(0, length=1)[0])
    assert races.content.startswith("## Races only: PR")
    assert "The engine is turned off" in races.content
    nothing = await reviewed(club, match_text(game_text(["31: 8/5 6/5", "42: 8/4 6/4"])))
    assert nothing.content.startswith("## No decision was graded")
    assert "no errors" not in nothing.content
    assert labels(nothing) == ["Replay"]


async def test_an_outage_does_not_have_a_review_with_gaps_graded_again(club, graded, monkeypatch):
    monkeypatch.setattr("pippish.bot.store.reviews.Reviews.reusable", lambda *_: asyncio.sleep(0))
    graded.go.clear()
    await reviewed(club)
    club.env.inject_error("PATCH", WEBHOOK, status=503, times=None)
    graded.go.set()
    await club.env.settle()
    decisions = len(graded)
    for minutes in range(5):
        await club.tick(minutes * 60)
    club.env.backend.faults.clear()
    await club.tick(600)
    assert (club.posts()[0].content[:5], len(graded)) == ("## PR", decisions)


async def test_a_review_that_is_owed_but_has_no_job_can_be_cancelled_only_by_its_member(club, graded):
    graded.go.clear()
    progress = await reviewed(club)
    for tick in list(club.services.duties._ticks):  # A restart leaves the duty and ends the job.
        tick.cancel()
    await club.env.settle()
    assert "Only the member" in (await club.click(progress, "Cancel", by=club.bob)).content
    assert await club.owed() == ["review"]
    await club.click(progress, "Cancel")
    assert (club.posts()[0].content, await club.owed()) == ("The review was cancelled.", [])


async def test_two_presses_together_owe_one_review(club, monkeypatch):
    offer = await post(club)
    reviewer, presses, ticks = club.env.bot.get_cog("Pippish.Reviewer"), [], []
    with monkeypatch.context() as holding:
        holding.setattr(reviewer, "begin", lambda *press: asyncio.sleep(0, presses.append(press)))
        await club.click(offer, "Review")
        await club.click(offer, "Review", by=club.bob)
    monkeypatch.setattr(club.services.duties, "start_tick", lambda *tick: ticks.append(tick))
    await asyncio.gather(*(reviewer.begin(*press) for press in presses))
    assert (len(ticks), await club.owed()) == (1, ["review"])


async def test_a_match_is_not_discarded_while_its_review_is_owed_to_someone(club, graded):
    graded.go.clear()
    await reviewed(club)
    await club.store.reviews.discard_unwanted(1)
    graded.go.set()
    await club.env.settle()
    assert club.posts()[0].content.startswith("## PR")


async def test_a_dm_with_no_buttons_is_not_mistaken_for_an_earlier_one(club, graded):
    for name in ("North", "Nord"):
        graded.go.clear()
        game = game_text(["65: 6/0 5/0"], before=["; Set Pos=-----CD------------dc-----/0"])
        text = match_text(game, length=0).replace("North", name).replace("South", name[::-1])
        await club.command("review", file=("a.mat", text.encode("ascii")), private=True)
        club.env.inject_error("PATCH", WEBHOOK, status=404, code=10015, times=None)
        graded.go.set()
        await club.env.settle()
        club.env.backend.faults.clear()
    assert len(dms(club.ann)) == 2


@needs_engine
async def test_a_crash_while_measuring_luck_is_said_and_can_be_made_good(club, monkeypatch):
    async def crash(_):
        raise EngineError("It stopped.")

    with monkeypatch.context() as failing:
        failing.setattr(club.services.analyst, "luck", crash)
        without_luck = await reviewed(club)
    assert "failed while it measured the luck" in without_luck.content
    await club.click(without_luck, "Finish")
    assert " · luck " in club.posts()[0].content
    assert "failed" not in club.posts()[0].content
