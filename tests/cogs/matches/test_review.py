import asyncio
import json
import re
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from pippish.bot.errors import EngineError
from pippish.bot.store.servers import DAY
from tests.club import Club, answer_to_button_id, labels, lines_on_a_phone, outside_spoiler
from tests.matches import BLUNDERS, game_text, match_text, race
from tests.outside import DATA, needs_data, needs_engine
from tests.positions import RACE

from .conftest import FILE, post, reviewed


async def test_a_file_gets_one_short_reply_which_becomes_the_summary(club):
    offer = await post(club, name="message.txt")
    assert (offer.content, labels(offer)) == ("**North** v **South** · Money play · 1 game", ["Review"])
    await club.click(offer, "Review", by=club.bob)
    [summary] = club.posts()
    assert re.match(r"## PR \d+\.\d v \d+\.\d\n", summary.content)
    assert "Checkers" in summary.content
    assert "estimates" in summary.content
    assert "worst errors are shown" in summary.attachments[0].description
    assert labels(summary) == ["North's errors", "South's errors", "Quiz me", "Replay", "This is me"]


@pytest.mark.parametrize("restart", [False, True])
async def test_editing_the_post_leaves_its_review_standing(club, restart):
    posted = await club.ann.send(club.channel, "my match", attachments=[FILE])
    await club.click(club.posts()[-1], "Review")
    if restart:
        await club.restart()
    await club.ann.edit(posted, f"my match, and {RACE}")
    assert [each.content[:5] for each in club.posts()] == ["## PR"]


async def test_after_a_restart_an_edit_leaves_even_a_summary_with_no_errors_standing(club):
    game = game_text(["65: 6/0 5/0"], before=["; Set Pos=-----CD------------dc-----/0"])
    posted = await club.ann.send(club.channel, attachments=[("a.mat", match_text(game).encode("ascii"))])
    await club.click(club.posts()[-1], "Review")
    await club.restart()
    await club.ann.edit(posted, "a perfect game")
    assert [(each.content[:5], labels(each)) for each in club.posts()] == [
        ("## PR", ["Replay", "This is me"])
    ]


async def test_deleting_the_post_stops_its_review(club, graded):
    graded.go.clear()
    posted = await club.ann.send(club.channel, attachments=[FILE])
    await club.click(club.posts()[-1], "Review", by=club.bob)
    await club.ann.delete(posted)
    assert not await club.owed()
    assert "Reviewing" in (await club.command("review", file=FILE, by=club.bob)).content
    graded.go.set()
    await club.env.settle()


async def test_a_passing_failure_leaves_no_hole_in_the_review(club, monkeypatch):
    grade, failures = club.services.analyst.grade, [EngineError("It stopped.")]

    async def failing_once(turn):
        if failures:
            raise failures.pop()
        return await grade(turn)

    monkeypatch.setattr(club.services.analyst, "grade", failing_once)
    summary = await reviewed(club)
    assert summary.content[:5] == "## PR"
    assert "failed" not in summary.content
    assert failures == []


async def test_a_takers_error_has_the_takers_own_equities(club):
    page = await club.click(await reviewed(club), "South's errors")
    loss = re.search(r"## Blunder: (\S+)", page.content)[1]
    assert re.search(rf"`Take +\S+ +best`\n`Pass +−1.000 +−{loss}`", page.content)


async def test_names_that_start_alike_leave_the_buttons_to_the_colours(club):
    summary = await reviewed(club, race(("Backgammon_King1", "Backgammon_King2")))
    assert labels(summary)[:2] == ["White's errors", "Black's errors"]


async def test_the_same_match_under_other_names_is_offered_once(club):
    files = [("old.bgf", b"{}"), FILE, ("second.txt", race(("East", "West")).encode("ascii"))]
    offer = await club.paste("", attachments=files)
    assert offer.content.startswith("**North** v **South**")
    assert "old.bgf" in offer.content
    assert "same match" in offer.content


async def test_nobody_posts_through_a_button_where_they_may_not_post(club):
    read_only = {club.ann: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("news", overwrites=read_only)
    await club.env.settle()
    page = await club.click(await reviewed(club, by=club.bob), "South's errors")
    for label in ("Vote", "Share"):
        assert "can't post in this channel" in (await club.click(page, label)).content
    assert len(club.posts()) == 1


async def test_the_errors_are_pages_worst_first_that_outlive_a_restart(club):
    summary = await reviewed(club)
    await club.restart()
    page, losses = await club.click(summary, "North's errors"), []
    assert page.ephemeral
    while True:
        losses.append(float(re.search(r"## \w+: (\S+)", page.content)[1]))
        assert lines_on_a_phone(page.content) <= 14
        assert ("gets it right" in page.content or "No formula" in page.content) == (
            "Played: `" not in page.content
        )
        if "Next" not in labels(page):
            break
        assert (await club.click(page, "Next")).id == page.id
    assert len(losses) > 1
    assert losses == sorted(losses, reverse=True)
    changed = await club.fill_in(page, "What if", score="2a2a")
    assert changed.id != page.id
    assert "What if" in changed.content
    await club.click(page, "Share")
    assert club.posts()[-1].content == f"{page.content}\n-# Shared by ann"


async def test_an_errors_panels_keep_the_play_that_was_made_and_lead_back(club):
    page = await club.click(await reviewed(club), "North's errors")
    first_page, loss, made = page.content, *re.search(r"## \w+: (\S+)\nPlayed: `(.+)`", page.content).groups()
    assert labels(page)[0] == "Why"
    await club.restart()
    for label in ("Why", "Show play"):
        assert f"## {made} loses {loss}" in (await club.click(page, label)).content
        assert labels(page).count("Back") == 1
    shared = await club.click(await club.click(page, "Why"), "Share")
    assert "Back" not in labels(shared)
    assert f"## {made} loses {loss}" in (await club.click(shared, "Why", by=club.bob)).content
    assert (await club.click(page, "Back")).content == first_page


async def test_the_command_and_the_menu_and_one_analysis_for_them_all(club, graded):
    public = await club.command("review", file=FILE)
    judged = len(graded)
    other = Club(club.env)
    await club.env.settle()
    resaved = await other.ann.send(
        other.channel, attachments=[("x.txt", race().replace("\n", "\r\n").encode("utf-16"))]
    )
    private = (await other.bob.context_menu(other.channel, "Review match", resaved)).response
    assert (public.ephemeral, private.ephemeral, private.content) == (False, True, public.content)
    assert len(graded) == judged > 0
    await other.click(private, "Share", by=other.bob)
    assert other.posts()[-1].content.startswith(public.content)


async def test_a_review_waits_its_turn_shows_progress_and_can_be_cancelled(club, graded, monkeypatch):
    class DeclaredEvent(asyncio.Event):
        def wait(self):
            return club.env.external_wait(super().wait(), reason="it waits for the review ahead")

    monkeypatch.setattr(
        "pippish.bot.jobs.long_jobs.asyncio", SimpleNamespace(**vars(asyncio) | {"Event": DeclaredEvent})
    )
    graded.go.clear()
    first = await reviewed(club)
    assert "Reviewing… `░" in first.content
    assert labels(first) == ["Cancel"]
    assert "under way already" in (await club.command("review", file=FILE)).content
    second = await club.command("review", file=("b.mat", race(("East", "West")).encode("utf-8")), by=club.bob)
    assert "with 1 other ahead" in second.content
    assert "Only the member who asked" in (await club.click(first, "Cancel", by=club.bob)).content
    await club.click(first, "Cancel")
    graded.go.set()
    await club.env.settle()
    assert "cancelled" in club.posts()[0].content
    assert labels(club.posts()[0]) == ["Review"]
    assert "## PR" in second.content


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("restart", [False, True])
async def test_it_arrives_after_the_interaction_has_ended_or_a_restart(club, graded, private, restart):
    graded.go.clear()
    await club.command("review", file=FILE, private=private)
    await club.let_pass(16 * 60)
    if restart:
        await club.restart()
    graded.go.set()
    await club.env.settle()
    [summary] = club.ann.user.dm_channel.history() if private else club.posts()
    assert summary.content.startswith("## PR")
    assert not await club.owed()


async def test_one_that_keeps_being_interrupted_says_that_it_was_lost(club, graded):
    graded.go.clear()
    await reviewed(club)
    await club.store.database.write("UPDATE duties SET attempts = 4")
    await club.restart()
    assert "was lost" in club.posts()[0].content
    await club.click(club.posts()[0], "Review")
    assert club.posts()[0].content.startswith("## PR")


@needs_engine
async def test_quiz_me_asks_one_players_confirmed_errors_and_a_miss_comes_back(club):
    summary = await reviewed(club, BLUNDERS)
    question = await club.click(await club.click(summary, "Quiz me"), "North")
    assert question.ephemeral
    assert "1 of 2" in question.content
    assert "24/23 6/3" in labels(question)
    result = await club.click(question, "24/23 6/3")
    assert "3-ply" in result.content
    card = await club.play_set(await club.click(result, "Next"), [True])
    assert "1 of 2 right" in card.content
    await club.let_pass(24 * 60 * 60)
    assert "Black to play 3-1" in (await club.command("quiz")).content


async def test_an_error_is_put_to_the_vote(club):
    page = await club.click(await reviewed(club), "South's errors")
    await club.click(page, "Vote")
    vote = club.posts()[-1]
    assert "Quiz for everyone" in vote.content
    assert labels(vote) == ["Take", "Pass"]
    assert (await club.click(vote, "Take", by=club.bob)).content.startswith("✅")
    assert "already been put to the vote" in (await club.click(page, "Vote")).content
    assert club.posts()[-1].id == vote.id


async def test_a_second_try_at_an_error_changes_no_record(club):
    summary, records = await reviewed(club), []
    for right in (False, True):
        await club.answer(await club.click(await club.click(summary, "Quiz me"), "South"), right=right)
        records.append((await club.command("stats")).content)
    assert records[0].startswith("## 0 of 1 right")
    assert records[1] == records[0]


async def test_quiz_me_asks_no_error_that_a_deeper_look_clears(club, monkeypatch):
    summary, look = await reviewed(club), club.services.analyst.puzzle_on_error

    async def finding_a_pass(error, requester):
        worked = await look(error, requester)
        solution = replace(worked.analysis.solution, double_take=1.5)
        return worked._replace(analysis=replace(worked.analysis, solution=solution))

    monkeypatch.setattr(club.services.analyst, "puzzle_on_error", finding_a_pass)
    refusal = await club.click(await club.click(summary, "Quiz me"), "South")
    assert "confirms none" in refusal.content
    assert labels(refusal) == []


async def test_it_follows_the_channels_settings(club):
    summary = await reviewed(club)
    await club.command("settings", by=club.admin, replies="off")
    assert not await post(club)
    await club.command("settings", by=club.admin, replies="open", live_match=True)
    assert not await post(club)
    assert not await post(club, "no match")
    for refused in (await club.command("review", file=FILE), await club.click(summary, "North's errors")):
        assert "live-match" in refused.content
        assert refused.ephemeral


async def test_a_spoilered_file_gets_a_spoilered_review(club):
    summary = await reviewed(club, name="SPOILER_match.mat")
    assert "PR" not in outside_spoiler(summary.content)
    page = await club.click(summary, "North's errors")
    assert page.attachments[0].filename.startswith("SPOILER_")
    await club.click(page, "Share")
    assert "Best" not in outside_spoiler(club.posts()[-1].content)


async def test_it_expires_is_forgotten_and_is_seen_by_no_other_server(club):
    summary, other = await reviewed(club), Club(club.env)
    await club.env.settle()
    assert "no longer have" in (await answer_to_button_id(other, "pippish:error:1:0:0")).content
    exported = await club.click(await club.command("forget-me"), "Export my data")
    [held] = json.loads(await exported.attachments[0].read())["reviews"]
    assert held["match"]["heading"][0] == ["North", "South"]
    assert held["review"]["errors"]
    await club.click(await club.command("forget-me"), "Delete my data")
    assert "no longer have" in (await club.click(summary, "Quiz me")).content

    await reviewed(club)
    for days, kept in ((29, 1), (30, 0)):
        await club.tick(days * DAY + 60)
        assert len(await club.store.database.reader.run("SELECT * FROM reviews")) == kept


async def test_names_stay_text(club):
    summary = await reviewed(club, race(("# **x** @everyone", "[a](b) `|| <@1>")))
    assert r"**\# \*\*x\*\* \@everyone**" in summary.content
    assert r"**\[a](b) \`\|\| \<\@1>**" in summary.content


async def test_what_cannot_be_reviewed_is_said_and_other_files_get_silence(club):
    broken = race() + game_text(["31: 9/6 9/8"], number=2)
    assert "Game 2, line 14: there is no checker on 9" in (await post(club, broken)).content
    assert "Jellyfish" in (await post(club, "bgammon-replay 00000024", name="1.match")).content
    assert "over 2 MB" in (await post(club, " " * 2_100_000)).content
    assert "no plays" in (await post(club, match_text(game_text([" Losses 1 point"])))).content
    assert not await post(club, "minutes", name="minutes.txt", by=club.bob)
    both = await club.paste(RACE, attachments=[FILE], by=club.bob)
    assert "## ||" in both.content
    assert "Review match" in both.content


@needs_data
async def test_an_xg_file_shows_its_own_analysis_with_no_engine(club, monkeypatch):
    monkeypatch.setenv("PIPPISH_ENGINE", "off")
    await club.restart()
    summary = await club.command("review", file=("a.xg", (DATA / "matches" / "xg-03.xg").read_bytes()))
    assert summary.content.startswith("## PR 3.1 v 2.4")
    assert "XG's own analysis" in summary.content
    page = await club.click(summary, labels(summary)[0])
    assert "XG's analysis" in page.content
    asked = await club.click(summary, "Quiz me")
    assert (
        "XG's analysis" in (await club.answer(await club.click(asked, labels(asked)[0]), right=True)).content
    )
