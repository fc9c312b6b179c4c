import os
import signal
import sys
import time
from importlib.util import find_spec

import pytest

from pippish.backgammon import Position
from pippish.backgammon.position import BAR
from pippish.bot.errors import EngineError
from pippish.bot.work.queue import OPERATOR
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


@needs_engine
async def test_a_contact_position_can_go_to_the_vote(club):
    await club.command("quiz", position=OPENING_61)
    result = await club.click(club.posts()[0], "13/7 8/7")
    assert (result.content[0], "engine estimate" in result.content) == ("✅", True)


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
    reply, engine = await club.paste(OPENING), club.services.analyst.engine
    os.kill(await engine.process.run(os.getpid), signal.SIGKILL)
    assert "stopped unexpectedly" in (await club.click(reply, "Engine")).content
    assert "Double, take" in (await club.paste(RACE)).content
    assert "No double" in (await club.click(reply, "Engine")).content
    with monkeypatch.context() as hurried:
        hurried.setattr("pippish.bot.work.process.TIME_LIMIT", 0.1)
        hurried.setattr("pippish.bot.work.engine.engine_analysis", lambda *_: time.sleep(600))
        with pytest.raises(EngineError, match="too long"):
            await engine.analyse(Position.from_xgid(OPENING), OPERATOR, None)
    assert "No double" in (await club.click(reply, "Engine")).content


async def test_where_the_engine_cannot_run_it_says_so(club, monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    assert "not available" in (await club.click(await club.paste(OPENING), "Engine")).content
