import os
import re
import signal
import time
from functools import partial
from importlib.util import find_spec

import pytest

from pippish.backgammon.position import BAR
from pippish.bot.errors import EngineError
from pippish.bot.work.queue import OPERATOR
from tests.club import labels, press_button_id
from tests.outside import needs_engine
from tests.positions import OPENING, RACE, xgid

FIRST_BUTTON = "Engine" if find_spec("bgsage") else "Shots"
OPENING_61 = OPENING.replace(":00:", ":61:")


async def test_a_contact_position_gets_the_lead_the_shots_and_the_entering_chances(club):
    reply = await club.paste(xgid([BAR, BAR, 13], [6, 6, 5, 5, 4, 18]))
    assert "Black leads the race by 19 pips" in reply.content
    assert labels(reply) == [FIRST_BUTTON, "What if", "More"]
    assert "||" not in reply.content
    shots = (await club.click(reply, "Shots")).content
    assert "White enters one with 32/36, both with 16/36 (2 points closed)" in shots
    assert "White hits with 13 rolls in 36: the 21 point with 12, the 7 point with 1" in shots
    assert "The blot on 7, 1/36: 33" in shots


@needs_engine
async def test_a_contact_position_can_go_to_the_vote(club):
    await club.command("quiz", position=OPENING_61)
    result = await club.click(club.posts()[0], "13/7 8/7")
    assert result.content[0] == "✅"
    assert "Engine estimate" in result.content


async def test_with_dice_each_play_has_its_shots(club):
    shots = (await club.click(await club.paste(OPENING_61), "Shots")).content
    assert "`13/7 8/7`: no shots" in shots
    assert "`24/18 6/5`: 29 shots: 24 at the 18 point, 15 at the 5" in shots


@needs_engine
async def test_the_engine_answers_on_request_and_says_what_it_is(club):
    cube = await club.click(await club.paste(OPENING), "Engine")
    assert re.match("(?s)## No double, take\n.*Engine estimate, 3-ply\n` +Wins +Gammon`", cube.content)
    rolled = await club.paste(OPENING_61)
    plays = (await club.click(rolled, "Engine")).content
    assert (plays.splitlines()[0], plays.count("Wins ")) == ("## 13/7 8/7", 4)
    assert "## 13/7 6/5 loses 0." in (await club.fill_in(rolled, "Try a play", your="13-7, 6-5")).content


@needs_engine
async def test_a_killed_or_hung_engine_costs_one_answer(club, monkeypatch):
    other = await club.paste(OPENING.replace(":0:0:0:0:10", ":0:0:0:7:10"))
    reply, engine = await club.paste(OPENING), club.services.analyst.engine
    os.kill(await engine.processes[0].run(os.getpid), signal.SIGKILL)
    assert "stopped unexpectedly" in (await club.click(reply, "Engine")).content
    assert "Double, take" in (await club.paste(RACE)).content
    assert "No double" in (await club.click(reply, "Engine")).content
    with monkeypatch.context() as hurried:
        hurried.setattr("pippish.bot.work.process._SECONDS_IF_STUCK", 0.1)
        with pytest.raises(EngineError, match="too long"):
            await engine.run(partial(time.sleep, 600), OPERATOR)
    assert "No double" in (await club.click(other, "Engine")).content


@pytest.mark.parametrize("xgid", [OPENING, OPENING_61])
async def test_with_no_engine_no_button_is_offered_that_would_refuse(no_engine, club, xgid):
    reply = await club.paste(xgid)
    assert labels(reply) == ["Shots", "What if", "More"]
    assert labels(await club.click(reply, "More")) == ["Shots", "What if", "Edit board", "Flip", "IDs"]
    button_id = f"pippish:engine:0:{xgid.removeprefix('XGID=')}"
    assert "not available" in (await press_button_id(club, button_id)).response.content


@needs_engine
async def test_rolls_and_scores_come_from_the_engine(club):
    reply = await club.paste(OPENING)
    rolls, scores = await club.click(reply, "Rolls"), await club.click(reply, "Scores")
    equities = dict(re.findall(r"(\d-\d): \+(\d\.\d+)", rolls.attachments[0].description))
    assert 0.4 < float(equities["6-6"]) < 0.65
    assert 0.18 < float(equities["3-1"]) < 0.26
    assert "engine estimate" in scores.content
    assert "5-5" in scores.attachments[0].description


@needs_engine
async def test_deeper_shows_its_progress_and_then_its_standard_error(club, monkeypatch):
    monkeypatch.setattr("pippish.bot.work.analyst.BATCHES", 2)
    deeper = await club.click(await club.paste(OPENING), "Deeper")
    assert re.match(r"(?s)## No double, take\n.*72 truncated games, SE 0\.0", deeper.content)
    [progress, *_] = [each.json for each in club.env.http_requests if "Rolling out" in str(each.json)]
    assert progress["components"][0]["components"][0]["label"] == "Cancel"
    assert "already stopped" in (await press_button_id(club, "pippish:cancel")).followups[0].content
