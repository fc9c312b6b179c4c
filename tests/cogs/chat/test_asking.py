"""What members can ask in words, in a post or in a reply."""

from tests.club import labels, outside_spoiler, pips_shown
from tests.outside import needs_engine

RACE = "XGID=--ABCCD------------dccba--:0:0:1:00:0:0:0:0:10"
CONTACT = "XGID=-b--B-EaB---bD----bca-bAbA:0:0:-1:00:0:0:0:3:10"


@needs_engine
async def test_words_in_a_post_count_as_they_would_in_a_reply(club, monkeypatch):
    reply = await club.paste(f"{CONTACT} what about at 4a2a?")
    assert "4-away v 2-away" in reply.content
    assert "pass" in (await club.click(reply, "Why")).content.splitlines()[0]


async def test_a_story_around_an_id_changes_nothing(club):
    plain, told = (
        await club.paste(RACE),
        await club.paste(f"Lost this at the club last night, 3-5 down {RACE}"),
    )
    assert told.content == plain.content


async def test_a_game_word_that_cannot_be_used_is_named_and_not_dropped(club):
    reply = await club.paste("what if my board had crunched at 3a5a?", reply_to=await club.paste(RACE))
    assert "crunched" in reply.content
    assert "||" not in reply.content
    assert labels(reply)[0].startswith("Just ")


async def test_a_figure_is_one_line_with_no_board(club):
    reply = await club.paste("pip count?", reply_to=await club.paste(RACE))
    assert "59" in outside_spoiler(reply.content)
    assert not reply.attachments


async def test_a_cube_actions_cost_is_the_headline(club):
    reply = await club.paste("I doubled, how bad?", reply_to=await club.paste(RACE))
    assert "Doubling loses" in reply.content.split("||")[1]


async def test_each_flip_opens_as_a_position(club):
    flips = await club.click(await club.paste(RACE), "What flips it")
    opened = await club.click(flips, "1")
    assert opened.content.startswith("## Double")
    assert pips_shown(opened) != "59 v 59"


async def test_a_position_goes_to_the_vote_in_words(club):
    vote = await club.paste("put it to a vote", reply_to=await club.paste(RACE))
    assert labels(vote) == ["No double, take", "Double, take", "Double, pass"]
    await club.click(vote, "Double, pass", by=club.bob)
    await club.tick(601)
    assert "Nobody got it" in club.posts()[-1].content


async def test_a_saved_position_comes_back_in_practice(club):
    saved = await club.click(await club.paste(RACE), "Save")
    asked = await club.click(saved, "My saved positions")
    assert (await club.puzzle_in(asked)).puzzle.position.to_xgid() == RACE
    assert (await club.export())["blunders"][0]["xgid"] == RACE
