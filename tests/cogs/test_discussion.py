"""Contact positions, the other ways in, and the ways to learn."""

import os
import signal
import sys
import time
from dataclasses import replace
from importlib.util import find_spec

import pytest

from pippish.backgammon import Position
from pippish.backgammon.position import BAR
from pippish.bot.engine_pool import EngineError
from pippish.render.words.lessons import LESSONS
from tests.club import labels
from tests.positions import OPENING, RACE, xgid

needs_engine = pytest.mark.skipif(not find_spec("bgsage"), reason="the engine has no wheel for this machine")
OPENING_61 = OPENING.replace(":00:", ":61:")


async def test_a_contact_position_gets_the_lead_the_shots_and_the_entering_chances(club):
    reply = await club.paste(xgid([BAR, BAR, 13], [6, 6, 5, 5, 4, 18]))
    assert "Black leads the race by 19 pips" in reply.content
    assert "White enters one with 32/36, both with 16/36 (2 points closed)" in reply.content
    assert "White hits with 13/36: 12 on the 21 point, 1 on the 7 point" in reply.content
    assert "engine" not in reply.content
    assert "The blot on 7, 1/36: 33" in (await club.click(reply, "Shots")).content


async def test_with_dice_each_play_has_its_shots(club):
    assert "`13/7 8/7` 0/36" in (await club.paste(OPENING_61)).content


@needs_engine
async def test_the_engine_answers_on_request_and_says_what_it_is(club):
    cube = await club.click(await club.paste(OPENING), "Engine")
    assert "**No double, take** · engine estimate, bgsage 3-ply" in cube.content
    assert cube.content.count("BG") == 2
    rolled = await club.paste(OPENING_61)
    assert "**`13/7 8/7`** · engine estimate" in (await club.click(rolled, "Engine")).content
    form = await club.ann.click(rolled, label="Try a play")
    field = form.modal["components"][0]["components"][0]["custom_id"]
    assert (
        "Your play: `13/7 6/5` loses 0."
        in (await club.ann.submit_modal(form, {field: "13-7, 6-5"})).response.content
    )


@needs_engine
async def test_a_killed_or_hung_engine_costs_one_answer(club, monkeypatch):
    reply, engine = await club.paste(OPENING), club.services.engine
    os.kill(await engine.process.run(os.getpid), signal.SIGKILL)
    assert "stopped unexpectedly" in (await club.click(reply, "Engine")).content
    assert "Double, take" in (await club.paste(RACE)).content
    assert "No double" in (await club.click(reply, "Engine")).content
    with monkeypatch.context() as hurried:
        hurried.setattr("pippish.bot.worker_process.TIME_LIMIT", 0.1)
        hurried.setattr("pippish.bot.engine_pool.engine_analysis", lambda *_: time.sleep(600))
        with pytest.raises(EngineError, match="too long"):
            await engine.analyse(Position.from_xgid(OPENING))
    assert "No double" in (await club.click(reply, "Engine")).content


async def test_where_the_engine_cannot_run_it_says_so(club, monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    assert "not available" in (await club.click(await club.paste(OPENING), "Engine")).content


async def test_a_typed_play_in_a_race_is_costed_by_the_solver(club):
    reply = await club.command("race", position=xgid("6655", "6644", dice=(6, 1)), play="6/5 6/off")
    assert reply.content.startswith("Your play: `6/off 6/5`")
    assert "(exact)" in reply.content


async def test_both_ids_go_in_and_come_out(club):
    game = replace(Position.from_xgid(RACE), beavers=False)
    reply = await club.paste(game.to_gnubg_id())
    assert (await club.click(reply, "IDs")).content == f"`{game.to_xgid()}`\n`{game.to_gnubg_id()}`"


async def test_pips_and_bearoff(club):
    text = (await club.command("pips", roller=79, opponent=88)).content
    assert ("79 + 7 + 2 = 88" in text, "Double, redouble, take" in text, "assumes" in text) == (
        True,
        True,
        True,
    )
    assert "/bearoff" in (await club.command("pips", roller=12, opponent=14)).content
    text = (await club.command("bearoff", roller="25", opponent="5", cube="roller")).content
    assert "Read as White on 5, 2; Black on 5." in text
    assert ("**No redouble, take**" in text, "Jacoby paradox" in text) == (True, True)


async def test_mentioning_the_bot_in_a_reply_analyses_that_post(club):
    await club.command("settings", by=club.admin, replies="off")
    post = await club.bob.send(club.channel, RACE)
    assert not club.posts()
    assert "||**Double, take**" in (await club.paste(club.env.bot.user.mention, reply_to=post)).content


async def test_compare_marks_each_method_against_the_solver(club):
    text = (await club.click(await club.paste(RACE), "Compare methods")).content
    assert "✅ **EPC**: double, take" in text
    assert "❌ **8-9-12**: double, pass, costs 0.2" in text
    assert not [
        name
        for name in ("Benjamin", "Keith", "Isight", "Thorp", "Rule of 62", "Kleinman")
        if name not in text
    ]


@pytest.mark.parametrize(
    ("name", "options", "says"),
    [
        ("shots", {}, "6 away: **17**/36"),
        ("shots", {"distance": 11}, "**2**/36 (6%)\n6-5"),
        ("entering", {}, "4 closed: one **20**/36 (56%) · both **4**/36"),
        ("rolls", {}, "**8.17**"),
        ("n-roll", {}, "5 rolls v 5: **71.7%** (solved), initial double, take"),
        ("n-roll", {"roller": 2, "opponent": 1}, "**16.7%**"),
    ],
)
async def test_odds(club, name, options, says):
    assert says in (await club.command(f"odds {name}", **options)).content


@pytest.mark.parametrize("method", LESSONS)
async def test_each_lesson_has_an_example_and_a_drill(club, method):
    lesson = await club.command("learn", method=method)
    assert (len(lesson.attachments), labels(lesson)) == (1, ["Drill it"])
    assert (await club.puzzle_in(await club.click(lesson, "Drill it"))).puzzle.kind is LESSONS[method].drill


@needs_engine
async def test_a_contact_position_can_go_to_the_vote(club):
    await club.command("quiz", position=OPENING_61)
    result = await club.click(club.posts()[0], "13/7 8/7")
    assert (result.content[0], "engine estimate" in result.content) == ("✅", True)
