"""Stepping through a match, its luck, and a vote on one of its errors."""

import re

from pippish.backgammon import Colour, Position
from pippish.render.board import drawing
from tests.club import labels, menus, open_daily_on
from tests.matches import BLUNDERS
from tests.outside import needs_engine

from .conftest import reviewed


async def test_a_replay_steps_both_ways_and_jumps(club):
    first = await club.click(await reviewed(club), "Replay")
    assert first.ephemeral
    assert "step 1 of" in first.content
    assert "Blunder" in first.content
    places = labels(first)[-5:]
    second = await club.click(first, "Next")
    assert labels(second)[-5:-3] == places[:2] == ["Previous", "Next"]
    assert "game 1, move 2" in second.content
    assert "step 1 of" in (await club.click(second, "Previous")).content
    page = await club.click(await club.click(await reviewed(club), "Replay"), "Next")
    assert "move 4" in (await club.fill_in(page, "Go to", game="1", move=" 4")).content
    assert "games 1 to 1" in (await club.fill_in(page, "Go to", game="7")).content
    assert "as numbers" in (await club.fill_in(page, "Go to", game="one")).content


async def test_errors_are_narrowed_to_a_player_and_to_cubes(club):
    page = await club.choose(
        await club.click(await reviewed(club), "Replay"), "Stop at", "North's cube errors"
    )
    assert [option.label for option in menus(page)[0].options if option.default] == [
        "North's cube errors (2)"
    ]
    page = await club.click(await club.click(page, "Next cube error"), "Next cube error")
    assert "Played: double" in page.content
    assert "Next cube error" not in labels(page)


async def test_a_steps_panels_lead_back_to_it_and_it_can_be_shared(club):
    page = await club.fill_in(await club.click(await reviewed(club), "Replay"), "Go to", game="1", move="4")
    assert "6-5: **`6/off 5/off`**" in page.content
    page = await club.click(await club.click(page, "Why"), "Back")
    assert "move 4" in page.content
    assert "Shared by ann" in (await club.click(page, "Share")).content


async def test_an_open_daily_is_not_given_away(club):
    summary = await reviewed(club)
    await open_daily_on(club, Position.from_xgid("XGID=-----CD------------dc-----:0:0:1:65:0:0:0:0:10"))
    page = await club.click(summary, "Replay")
    assert "daily puzzle" in page.content
    assert "/" not in page.content
    assert "Next" in labels(page)


@needs_engine
async def test_luck_stands_beside_each_pr_with_the_rolls_that_swung_the_match(club):
    summary = await reviewed(club, BLUNDERS)
    assert re.search(r"North\*\* \S+ · luck \+0\.\d\d", summary.content)
    assert re.search(r"swung it:\n-# ⚪ 3-1 in game 1, move 1: \+\d%", summary.content)
    assert "Luck of the roll: +0.2" in (await club.click(summary, "Replay")).content


async def close_a_vote(club, summary, by):
    vote = await club.click(await club.click(summary, "North's errors", by=by), "Vote", by=by)
    await club.answer(vote, right=True, by=club.admin)
    await club.tick()
    [post] = [each for each in club.posts() if each.id == vote.id]
    assert "1 answered" in post.content
    assert "Played in" not in post.content
    await club.let_pass(601)
    return next(each.content for each in club.posts() if each.id == vote.id)


async def test_a_vote_counts_its_answers_and_ends_with_what_was_played_by_nobody_named(club):
    summary = await reviewed(club)
    await club.click(await club.click(summary, "This is me"), "I am North")
    closed = await close_a_vote(club, summary, by=club.bob)
    assert "Played in the match: " in closed
    assert "North" not in closed


async def test_a_member_who_puts_their_own_error_to_the_vote_is_named(club):
    summary = await reviewed(club)
    await club.click(await club.click(summary, "This is me"), "I am North")
    assert "Played in the match, by ann: " in await close_a_vote(club, summary, by=club.ann)


async def test_a_replay_keeps_one_side_of_the_board(club, monkeypatch):
    first, drawn = await club.click(await reviewed(club), "Replay"), []
    draw = drawing.board_with_checkers
    monkeypatch.setattr(drawing, "board_with_checkers", lambda *given: drawn.append(given[2]) or draw(*given))
    await club.click(await club.click(first, "Next"), "Next")
    assert set(drawn) == {Colour.WHITE}
