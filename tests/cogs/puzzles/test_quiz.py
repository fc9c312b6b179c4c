import re

import pytest

from pippish.backgammon.puzzles import Kind
from pippish.bot.quizzes.scoring import REVIEW_AFTER
from pippish.render import board_png
from tests.club import labels
from tests.positions import RACE, xgid


@pytest.mark.parametrize("kind", Kind)
async def test_nothing_leaks_before_the_answer_and_all_is_shown_after(club, kind):
    question = await club.command("quiz", kind=kind.value)
    position = (await club.puzzle_in(question)).puzzle.position
    [picture] = question.attachments
    assert question.ephemeral
    assert await picture.read() == board_png(position, show_pips=False)
    assert not re.search(r"\d+ pips|XGID", question.content + picture.description)
    assert picture.filename == "picture.png"
    assert all(
        re.fullmatch(rf"pippish:answer:1:\d:{kind}:any:0", each.custom_id)
        for each in question.message.components[0].children
    )

    result = await club.answer(question, right=False)
    assert result.ephemeral
    assert result.content.startswith("❌")
    assert f"`{position.to_xgid()}`" in result.content
    assert "Answered in" in result.content
    assert (await club.puzzle_in(await club.click(result, "Next"))).puzzle.kind is kind


async def test_a_quiz_is_answered_after_a_restart_and_the_first_click_stands(club):
    question = await club.command("quiz")
    await club.restart()
    first = await club.answer(question, right=False)
    assert re.match(r"❌ .* It loses 0\.\d{3}", first.content)
    assert (await club.answer(question, right=True)).content == f"Your first answer stands.\n{first.content}"
    assert "0 of 1" in (await club.command("stats")).content


async def test_a_ranked_puzzle_cannot_be_skipped(club):
    first = await club.command("quiz")
    drill = await club.command("quiz", level="easy")
    assert ("Ranked" in first.content, "unranked" in drill.content) == (True, True)
    assert await club.puzzle_in(await club.command("quiz")) == await club.puzzle_in(first)
    await club.answer(first, right=True)
    assert await club.puzzle_in(await club.command("quiz")) != await club.puzzle_in(first)


async def test_a_missed_puzzle_comes_back_later_once_and_unranked(club):
    missed = await club.command("quiz")
    await club.answer(missed, right=False)
    await club.answer(await club.command("quiz"), right=True)
    club.scheduler.ticker.cancel()
    await club.env.advance_time(REVIEW_AFTER + 1)
    review = await club.command("quiz")
    assert "Review" in review.content
    assert (await club.puzzle_in(review)).puzzle == (await club.puzzle_in(missed)).puzzle
    assert await club.puzzle_in(await club.command("quiz")) == await club.puzzle_in(review)
    await club.answer(review, right=True)
    assert "needs 28 more answers" in (await club.command("leaderboard", period="all")).content
    assert "Ranked" in (await club.command("quiz")).content


async def test_a_members_position_goes_to_a_vote_that_closes(club):
    await club.command("quiz", position=RACE, minutes=5)
    [post] = club.posts()
    assert labels(post) == ["No double, take", "Double, take", "Double, pass"]
    assert (await club.click(post, "Double, take")).content.startswith("✅")
    assert "It loses 0.21" in (await club.click(post, "Double, pass", by=club.bob)).content
    await club.tick(4 * 60)
    assert "closed" not in club.posts()[0].content
    await club.tick(5 * 60 + 1)
    [closed] = club.posts()
    assert "✅ Double, take: **1** (50%)" in closed.content
    assert "Right: ann\n" in closed.content
    assert len(closed.attachments) == 1
    assert "Nobody is ranked" in (await club.command("leaderboard")).content


async def test_a_position_with_nothing_to_ask_is_refused_privately(club):
    reply = await club.command("quiz", position=xgid("66", "55", away=(1, 3), crawford=True))
    assert (reply.ephemeral, "Crawford" in reply.content, club.posts()) == (True, True, [])


async def test_the_text_stored_with_a_puzzle_is_what_shows(club):
    question = await club.command("quiz", kind="koca")
    await club.store.database.write(
        "UPDATE puzzles SET solution = '**Old** `words`', working = 'Old working'"
    )
    assert "\n**Old** `words`\n\nOld working\n" in (await club.answer(question, right=True)).content


async def test_a_members_open_ranked_puzzle_is_withheld_from_that_member_alone(club):
    question = await club.command("quiz")
    game = (await club.puzzle_in(question)).puzzle.position
    assert "wins" in (await club.paste(game.to_xgid(), by=club.bob)).content
    for reply in (
        await club.paste(game.turned().to_xgid()),
        await club.command("race", position=game.to_xgid(), score="2a2a"),
        await club.command("quiz", position=game.to_xgid()),
        await club.click(club.posts()[0], "Working"),
    ):
        assert ("your ranked puzzle" in reply.content, "wins" in reply.content) == (True, False)
    await club.answer(question, right=True)
    assert "wins" in (await club.command("race", position=game.to_xgid())).content


async def test_a_spoilered_position_stays_spoilered_in_a_vote_and_at_its_close(club):
    await club.command("quiz", position=f"||{RACE}||")
    assert club.posts()[0].attachments[0].filename.startswith("SPOILER_")
    await club.tick(3600)
    [closed] = club.posts()
    visible = "".join(closed.content.split("||")[::2])
    assert ("XGID" in closed.content, "XGID" in visible, "take" in visible) == (True, False, False)
    assert (await club.click(closed, "Rolls")).attachments[0].filename.startswith("SPOILER_")
