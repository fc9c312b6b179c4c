import random
import re
from types import SimpleNamespace

import pytest

from pippish.backgammon.puzzles import Kind
from pippish.render import board_png
from tests.club import answer_to_button_id, labels, lines_on_a_phone
from tests.outside import needs_engine
from tests.positions import RACE, xgid


@pytest.mark.parametrize(
    "kind", [pytest.param(each, marks=[needs_engine] if each.needs_engine else []) for each in Kind]
)
async def test_nothing_leaks_before_the_answer_and_a_short_result_ends_on_the_right_one(
    club, kind, monkeypatch
):
    chance = random.Random(0)
    seeded = SimpleNamespace(token_bytes=chance.randbytes, choice=chance.choice)
    monkeypatch.setattr("pippish.bot.practice.stock.secrets", seeded)
    question = await club.command("quiz", kind=kind.value)
    puzzle = (await club.puzzle_in(question)).puzzle
    [picture] = question.attachments
    assert question.ephemeral
    assert await picture.read() == board_png(puzzle.position, show_pips=False)
    assert not re.search(r"\d+ pips|XGID", question.content + picture.description)
    assert picture.filename == "picture.png"

    result = await club.answer(question, right=False)
    assert (result.id, result.content[0]) == (question.id, "❌")
    assert await result.attachments[0].read() == board_png(puzzle.position, play=puzzle.best_play)
    assert (puzzle.best_play is None) == (puzzle.position.dice is None)
    assert f"`{puzzle.position.to_xgid()}`" in result.content
    assert lines_on_a_phone(result.content) <= (
        17 if kind.needs_engine else 14
    )  # In contact it has a reason too.
    last_line = result.content.splitlines()[-1]
    assert last_line.replace("`", "").split(" or ")[0].strip("*") == f"Answer: {puzzle.best.label}".strip("*")
    if "Working" in labels(result):
        assert (await club.click(result, "Working")).content.endswith(last_line)
    assert (await club.puzzle_in(await club.click(result, "Next"))).puzzle.kind is kind


async def test_a_count_is_typed_and_timed_and_a_slip_of_the_thumb_marks_nothing(club):
    question = await club.command("quiz", kind="pips")
    game = (await club.puzzle_in(question)).puzzle.position
    assert (game.contact, game.off, labels(question)) == (True, (0, 0), ["Type the count"])
    assert "one number" in (await club.fill_in(question, "Type the count", pips="12o")).content
    assert "no longer have" in (await answer_to_button_id(club, "pippish:answer:1:0")).content
    await club.let_pass(21)
    result = await club.fill_in(question, "Type the count", pips=f" {game.pips[0] - 3} Pips")
    assert f"{game.pips[0] - 3} is 3 too few" in result.content
    assert re.search("0 of 1 right · Answered in [2-9]\\d s", result.content)
    assert (await club.export())["answers"][0]["answer"] == str(game.pips[0] - 3)
    question = await club.click(result, "Next")
    assert (await club.answer(question, right=True)).content.startswith("✅")


async def test_the_engines_kinds_say_when_it_is_off(club, monkeypatch):
    monkeypatch.setenv("PIPPISH_ENGINE", "off")
    await club.restart()
    assert "turned off" in (await club.command("quiz", kind="contact-play")).content


async def test_a_members_position_goes_to_a_vote_that_closes(club):
    await club.command("quiz", position=RACE, minutes=5)
    [post] = club.posts()
    assert labels(post) == ["No double, take", "Double, take", "Double, pass"]
    assert (await club.click(post, "Double, take")).content.startswith("✅")
    assert "loses 0.21" in (await club.click(post, "Double, pass", by=club.bob)).content
    await club.tick(4 * 60)
    assert "closed" not in club.posts()[0].content
    await club.tick(5 * 60 + 1)
    [closed] = club.posts()
    assert "✅ Double, take: **1** (50%)" in closed.content
    assert closed.content.endswith("Right: ann")
    assert len(closed.attachments) == 1
    assert "Nobody is ranked" in (await club.command("leaderboard")).content


async def test_a_position_with_nothing_to_ask_is_refused_privately(club):
    reply = await club.command("quiz", position=xgid("66", "55", away=(1, 3), crawford=True))
    assert reply.ephemeral
    assert "Crawford" in reply.content
    assert club.posts() == []


async def test_the_text_stored_with_a_puzzle_is_what_shows(club):
    question = await club.command("quiz", kind="koca")
    await club.store.database.write(
        "UPDATE puzzles SET solution = '**Old** `words`', working = 'Old working'"
    )
    result = await club.answer(question, right=True)
    assert "\n**Old** `words`\n" in result.content
    assert (await club.click(result, "Working")).content.startswith("Old working\n")


async def test_a_members_open_ranked_puzzle_is_withheld_from_that_member_alone(club):
    question = await club.command("quiz")
    game = (await club.puzzle_in(question)).puzzle.position
    assert "## ||" in (await club.paste(game.to_xgid(), by=club.bob)).content
    for reply in (
        await club.paste(game.at_score((5, 3)).to_xgid()),
        await club.command("analyse", position=game.to_xgid(), score="2a2a"),
        await club.command("quiz", position=game.to_xgid()),
        await club.click(club.posts()[0], "Why"),
    ):
        assert "your ranked puzzle" in reply.content
        assert "##" not in reply.content
    await club.answer(question, right=True)
    assert "wins" in (await club.command("analyse", position=game.to_xgid())).content


async def test_a_spoilered_position_stays_spoilered_in_a_vote_and_at_its_close(club):
    await club.command("quiz", position=f"||{RACE}||")
    assert club.posts()[0].attachments[0].filename.startswith("SPOILER_")
    await club.tick(3600)
    [closed] = club.posts()
    visible = "".join(closed.content.split("||")[::2])
    assert "XGID" in closed.content
    assert "XGID" not in visible
    assert "take" not in visible
    assert (await club.click(closed, "Rolls")).attachments[0].filename.startswith("SPOILER_")


async def test_why_explains_the_members_own_play_and_leads_back(club):
    await club.command("quiz", position=RACE.replace(":00:", ":21:"))
    result = await club.click(club.posts()[0], "3/off")
    marked = result.content
    assert labels(result)[0] == "Why"
    assert (await club.click(result, "Why")).content.startswith("## 3/off loses 0.011")
    assert (await club.click(result, "Back")).content == marked
