import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from pippish.backgammon import Position
from pippish.backgammon.position import Offer
from pippish.render import board_png
from tests.club import labels, outside_spoiler
from tests.outside import needs_engine
from tests.positions import OPENING, RACE, xgid


async def test_every_id_comes_out(club):
    game = replace(Position.from_xgid(RACE), beavers=False)
    reply = await club.paste(game.to_gnubg_id())
    assert (await club.click(reply, "IDs")).content.splitlines() == [
        f"`{game.to_xgid()}`",
        f"`{game.to_gnubg_id()}`",
        f"`{game.to_ogid()}`",
    ]


async def test_compare_marks_each_method_against_the_solver(club):
    text = (await club.click(await club.paste(RACE), "Compare methods")).content
    assert "✅ **Exact EPC**: double, take" in text
    assert "❌ **8-9-12**: double, pass, costs 0.2" in text
    assert not [
        name
        for name in ("Benjamin", "Keith", "Isight", "Thorp", "Rule of 62", "Kleinman")
        if name not in text
    ]


async def test_buttons_work_after_a_restart_and_share_posts_the_answer(club):
    reply = await club.paste(RACE)
    await club.restart()
    working = await club.click(reply, "Working", by=club.bob)
    assert working.ephemeral
    assert "43 + 6 − 3 = 46" in working.content
    flipped = await club.click(reply, "Flip")
    assert await flipped.attachments[0].read() == board_png(Position.from_xgid(RACE), flipped=True)
    shared = await club.click(working, "Share", by=club.bob)
    assert not shared.ephemeral
    assert working.content in shared.content
    assert "Shared by bob" in shared.content


async def test_buttons_outlive_the_timeout_of_a_private_message(club):
    reply = await club.paste(RACE)
    await club.click(reply, "Working")
    await club.env.advance_time(16 * 60)
    assert "Last take" in (await club.click(reply, "Working")).content


@pytest.mark.parametrize(("label", "says"), [("Rolls", "6-6: +0.915"), ("Scores", "pass: 2-2")])
async def test_charts_come_as_described_pictures(club, label, says):
    [chart] = (await club.click(await club.paste(RACE), label)).attachments
    assert says in chart.description
    assert Image.open(io.BytesIO(await chart.read())).width >= 1000


async def test_the_best_play_is_drawn_only_on_request(club):
    rolled = xgid("6655", "6644", dice=(6, 5))
    reply = await club.paste(rolled)
    plain = board_png(Position.from_xgid(rolled))
    assert await reply.attachments[0].read() == plain
    best = await club.click(reply, "Show play")
    assert "## 6/off 5/off" in best.content
    assert await best.attachments[0].read() != plain


async def test_a_double_by_the_underdog_can_be_swapped(club):
    reply = await club.paste(xgid("66655", "1122", offer=Offer.DOUBLE))
    assert "may be reversed" in reply.content
    assert "Black doubles to 2" in (await club.click(reply, "Swap sides")).content


async def test_the_working_ends_with_the_solvers_word(club):
    working = await club.click(await club.command("analyse", position=RACE, score="2a2a"), "Working")
    assert "Solver: **Double, pass**" in working.content
    assert working.content.count("→") == 1, "the formula for money gives no verdict at a score"


@needs_engine
async def test_a_swapped_double_in_contact_can_be_put_to_the_engine(club):
    swapped = await club.click(await club.paste(OPENING.replace(":00:", ":D:")), "Swap sides")
    assert "Black doubles" in swapped.content
    assert "Engine" in labels(swapped)


async def test_the_rolls_chart_of_a_lost_race_is_about_the_gammon(club):
    chart = await club.click(await club.paste(xgid([6] * 13 + [8, 9], "1111")), "Rolls")
    best, *_, worst = map(float, re.findall(r"−(\d\.\d+)", chart.attachments[0].description))
    assert 1 <= best < worst <= 2


async def test_a_pass_has_no_market_to_lose_and_each_roll_has_its_play(club):
    rolls = await club.click(await club.command("analyse", position=RACE, score="2a2a"), "Rolls")
    assert "no market to lose" in rolls.content
    assert "`66 3/off(2) 2/off(2)" in (await club.click(rolls, "By roll")).content


async def test_why_for_a_races_cube_gives_the_take_point_and_leads_to_the_working(club):
    why = await club.click(await club.paste(RACE), "Why")
    assert "White wins 27.8% and needs 23.0%, so passing loses 0.211." in why.content
    assert (why.ephemeral, labels(why)[0], len(why.attachments)) == (True, "Working", 1)


async def test_a_tried_play_stays_with_the_buttons_through_a_restart_and_a_share(club):
    tried = await club.fill_in(await club.paste(RACE.replace(":00:", ":21:")), "Try a play", your="3/2 3/1")
    headline = tried.content.splitlines()[1]
    assert headline.startswith("## 3/2 3/1 loses ")
    await club.restart()
    shared = await club.click(await club.click(tried, "Why"), "Share")
    assert shared.content.startswith(headline)
    assert "`3/2 3/1` bears off none" in shared.content


async def test_panels_replace_one_private_message(club):
    menu = await club.click(await club.paste(RACE), "More")
    assert "take" not in menu.content
    rolls = await club.click(menu, "Rolls")
    answer = await club.click(rolls, "Answer")
    assert (rolls.id, answer.id, answer.ephemeral) == (menu.id, menu.id, True)
    assert answer.content.startswith("## Double, take")


@pytest.mark.parametrize(("label", "pictures"), [("Working", 1), ("Rolls", 2)])
async def test_a_shared_panel_carries_the_board_and_its_buttons(club, label, pictures):
    shared = await club.click(await club.click(await club.paste(RACE), label), "Share")
    assert await shared.attachments[-1].read() == board_png(Position.from_xgid(RACE))
    assert (len(shared.attachments), labels(shared)) == (pictures, ["Why", "What if", "More"])


async def test_an_ogid_is_answered_and_one_with_no_state_offers_to_swap_sides(club):
    sure = await club.paste("jjjkkkk:11111222233:N0N:21:W:R:0:0:0:0")
    assert "`jjjkkkk:11111222233:N0N:21:W:R:0:0:0:0`" in (await club.click(sure, "IDs")).content
    unsure = await club.paste("jjjkkkk:11111222233:N0N:21:W::0:0:0:0")
    assert "swap sides" in unsure.content
    assert "Swap sides" not in labels(sure)
    assert "White to play 2-1" in (await club.click(unsure, "Swap sides")).content


@pytest.mark.parametrize("label", ["Why", "Working", "Compare methods", "Rolls", "Scores", "IDs"])
async def test_share_keeps_a_spoiler(club, label):
    shared = await club.click(await club.click(await club.paste(f"||{RACE}||"), label), "Share")
    assert re.sub(r"[-#\s]+", " ", outside_spoiler(shared.content)) == " Shared by ann"
    assert all(each.filename.startswith("SPOILER_") for each in shared.attachments)
