"""Questions in words, and who may ask them."""

import asyncio

import pytest

from pippish.backgammon import Position
from tests.club import labels, open_daily_on, outside_spoiler
from tests.outside import needs_engine
from tests.positions import OPENING, RACE

ROLLED = RACE.replace(":00:", ":21:")


def last_post_of(club, member):
    return next(post for post in reversed(club.channel.history()) if post.author.id == member.id)


async def test_a_reply_to_ones_own_post_is_answered_and_others_replies_need_a_mention(club):
    await club.paste(RACE)
    post, mention = last_post_of(club, club.ann), club.env.bot.user.mention
    assert not await club.paste("65?", by=club.bob, reply_to=post)
    assert "Black rolls 6-5" in (await club.paste(f"{mention} 65?", by=club.bob, reply_to=post)).content
    assert "Cube action?" in (await club.paste(f"{mention} look", by=club.bob, reply_to=post)).content
    assert not await club.paste("what would you have for breakfast?", reply_to=post)
    assert "Black rolls 2-1" in (await club.paste("and 21?", reply_to=post)).content


async def test_a_reply_to_ones_own_follow_up_carries_on_from_its_answer(club):
    await club.paste("21", reply_to=await club.paste(RACE))
    await club.restart()
    assert "3/off loses" in (await club.paste("3/off", reply_to=last_post_of(club, club.ann))).content


async def test_an_unreadable_question_gets_one_line_that_can_be_replied_to(club):
    examples = await club.paste("what would you have for breakfast?", reply_to=await club.paste(RACE))
    assert examples.content.count("\n") == 0
    assert examples.attachments == []
    assert "`why?`" in examples.content
    assert "White needs" not in outside_spoiler((await club.paste("why?", reply_to=examples)).content)


@pytest.mark.parametrize(
    ("words", "read_as", "says"),
    [
        ("why?", "why", "and needs 23.0%"),
        ("market losers?", "about each roll", ""),
        ("which scores?", "about each score", ""),
        ("keith count?", "about the counts", "Keith: double, pass"),
    ],
)
async def test_a_panel_asked_for_in_words_is_hidden_as_a_verdict_is(club, words, read_as, says):
    reply = await club.paste(words, reply_to=await club.paste(RACE))
    assert says in reply.content
    assert reply.content.count("||") <= 6
    assert reply.content.count("||") or reply.attachments
    assert outside_spoiler(reply.content).strip("\n-# ") == f"You asked {read_as}."
    for picture in reply.attachments:
        assert picture.filename[:8] == "SPOILER_"
        assert "0." not in picture.description


async def test_why_obeys_each_setting(club):
    answer = await club.paste(RACE)
    await club.command("settings", by=club.admin, replies="open")
    assert "\nWhite wins 27.8%" in (await club.paste("why?", reply_to=answer)).content
    await club.command("settings", by=club.admin, replies="reveal")
    reply = await club.paste("why?", reply_to=answer)
    assert "%" not in reply.content
    assert reply.attachments == []
    assert "needs 23.0%" in (await club.click(reply, "Reveal")).content
    await club.command("settings", by=club.admin, live_match=True)
    assert "live-match" in (await club.paste("why?", reply_to=answer)).content
    assert "live-match" in (await club.click(answer, "Why")).content


async def test_a_named_play_carries_on_to_the_next_question(club):
    costed = await club.paste("3/2 3/1", reply_to=await club.paste(ROLLED))
    assert "3/2 3/1 loses" in (await club.paste("why?", reply_to=costed)).content
    assert "3/2 3/1" not in (await club.paste("65?", reply_to=costed)).content


async def test_half_a_play_is_completed_only_under_the_spoiler(club):
    answer = await club.paste(ROLLED)
    costed = await club.paste("2/off?", reply_to=answer)
    assert "`2/off`, with the rest played in the best way" in costed.content
    assert "2/off 1/off is best" in costed.content
    assert "1/off" not in outside_spoiler(costed.content)
    assert (await club.paste("after 2/off", reply_to=answer)).attachments[0].filename.startswith("SPOILER_")


@pytest.mark.parametrize(("words", "says"), [("roll it out", "would add nothing"), ("shots?", "no contact")])
async def test_what_a_race_lacks_is_said(club, words, says):
    assert says in (await club.paste(words, reply_to=await club.paste(RACE))).content


@needs_engine
async def test_why_in_contact_is_brief_and_draws_no_board_again(club):
    reply = await club.paste("why not 24/18?", reply_to=await club.paste(OPENING.replace(":00:", ":61:")))
    assert "13/7 8/7" in reply.content
    assert "13/7" not in outside_spoiler(reply.content)
    assert (reply.content.count("||"), reply.attachments, labels(reply)[0]) == (4, [], "Why")


@needs_engine
async def test_a_rollout_asked_for_in_words_shows_its_progress(club, monkeypatch):
    monkeypatch.setattr("pippish.bot.work.analyst.BATCHES", 2)
    reply = await club.paste("roll it out", reply_to=await club.paste(OPENING))
    assert "72 truncated games" in reply.content
    assert "Cancel" not in labels(reply)
    assert [each for each in club.env.http_requests if "Rolling out" in str(each.json)]


@needs_engine
async def test_only_its_asker_can_cancel_a_rollout(club, monkeypatch):
    async def never_ends(position, requester, progress, plays):
        progress(0.5)
        await club.env.external_wait(asyncio.Event().wait(), reason="the rollout is held up")

    monkeypatch.setattr(club.services.analyst, "roll_out", never_ends)
    reply = await club.paste("roll it out", reply_to=await club.paste(OPENING))
    assert "Only the member" in (await club.click(reply, "Cancel", by=club.bob)).content
    await club.click(reply, "Cancel")
    assert club.posts()[-1].content == "That was cancelled."


async def test_a_members_spoilered_answer_stays_hidden(club):
    reply = await club.paste("||after 2/off 1/off||", reply_to=await club.paste(ROLLED))
    assert "off" not in outside_spoiler(reply.content)
    assert reply.attachments[0].filename[:8] == "SPOILER_"


async def test_half_a_play_is_not_completed_in_the_open_daily(club):
    await open_daily_on(club, Position.from_xgid("XGID=--AABAB------------babb---:0:0:1:41:0:0:0:0:10"))
    neighbour = await club.paste("XGID=-A-ABAB------------babb---:0:0:1:41:0:0:0:0:10")
    reply = await club.paste("move one from the 1 point to the 2 point, after 4/off", reply_to=neighbour)
    assert "daily puzzle" in reply.content
    assert reply.attachments == []
