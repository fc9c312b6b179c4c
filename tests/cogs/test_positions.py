import io
import sys

import pytest
from PIL import Image

from pippish.backgammon import Position
from pippish.backgammon.position import Offer
from pippish.render import board_png
from tests.club import labels
from tests.positions import OPENING, RACE, xgid


async def test_race_answers_in_the_open(club):
    reply = await club.command("race", position=RACE)
    assert not reply.ephemeral
    assert "Double, take" in reply.content
    assert "||" not in reply.content


async def test_race_asks_what_if(club):
    reply = await club.command("race", position=RACE, score="2a2a")
    assert "2-away v 2-away" in reply.content
    assert "Double, pass" in reply.content
    assert "take point: 32.3%" in reply.content
    reply = await club.command("race", position=RACE, cube="opponent", cube_value=4)
    assert "White holds 4" in reply.content
    assert "No cube decision: White owns the cube" in reply.content


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"position": "XGID=-EDB:0"}, "4 characters"),
        ({"position": "@everyone hello"}, "In XG"),
        ({"position": RACE, "score": "3-5"}, "points won or points needed"),
        ({"position": RACE, "cube_value": 4}, "who holds"),
    ],
)
async def test_bad_input_gets_a_private_sentence(club, options, says):
    reply = await club.command("race", **options)
    assert reply.ephemeral
    assert says in reply.content


async def test_board_is_the_picture_alone_and_can_hide_the_pips(club):
    reply = await club.command("board", position=RACE, pips=False)
    assert not reply.content
    assert await reply.attachments[0].read() == board_png(Position.from_xgid(RACE), show_pips=False)
    assert "pips" not in reply.attachments[0].description


async def test_the_menu_answers_privately_or_says_how_to_copy_an_id(club):
    for text, says in ((RACE, "Double, take"), ("nice game", "GNU Backgammon")):
        post = await club.bob.send(club.channel, text)
        result = await club.ann.context_menu(club.channel, "Analyse position", post)
        assert result.response.ephemeral
        assert says in result.response.content


async def test_help_names_every_command(club):
    text = (await club.command("help")).content
    names = [command.name for command in club.env.bot.tree.get_commands() if command.name != "help"]
    assert not [name for name in names if name not in text]


async def test_buttons_work_after_a_restart_and_share_posts_the_answer(club):
    reply = await club.paste(RACE)
    await club.restart()
    working = await club.click(reply, "Working", by=club.bob)
    assert working.ephemeral
    assert "7 × 6 + 1 = 43" in working.content
    flipped = await club.click(reply, "Flip")
    assert await flipped.attachments[0].read() == board_png(Position.from_xgid(RACE), flipped=True)
    shared = await club.click(working, "Share", by=club.bob)
    assert not shared.ephemeral
    assert working.content in shared.content
    assert club.bob.mention in shared.content


async def test_buttons_outlive_the_timeout_of_a_private_message(club):
    reply = await club.paste(RACE)
    await club.click(reply, "Working")
    await club.env.advance_time(16 * 60)
    assert "Last take" in (await club.click(reply, "Working")).content


@pytest.mark.parametrize(("label", "says"), [("Rolls", "6-6: 88%, market loser"), ("Scores", "pass: 2-2")])
async def test_charts_come_as_described_pictures(club, label, says):
    [chart] = (await club.click(await club.paste(RACE), label)).attachments
    assert says in chart.description
    assert Image.open(io.BytesIO(await chart.read())).width >= 1000


async def test_the_best_play_is_drawn_only_on_request(club):
    rolled = xgid("6655", "6644", dice=(6, 5))
    reply = await club.paste(rolled)
    plain = board_png(Position.from_xgid(rolled))
    assert await reply.attachments[0].read() == plain
    best = await club.click(reply, "Best play")
    assert "**`6/off 5/off`**" in best.content
    assert await best.attachments[0].read() != plain


async def test_a_double_by_the_underdog_can_be_swapped(club):
    reply = await club.paste(xgid("66655", "1122", offer=Offer.DOUBLE))
    assert "may be reversed" in reply.content
    assert "Swap sides" in labels(reply)
    assert "Black doubles to 2" in (await club.click(reply, "Swap sides")).content


async def test_a_fault_in_the_code_gets_a_plain_sentence_and_a_logged_cause(club, monkeypatch, caplog):
    reply = await club.paste(RACE)
    monkeypatch.setattr(sys.modules["pippish.cogs.panel_views"], "Counts", lambda position: 1 / 0)
    monkeypatch.setattr(sys.modules["pippish.cogs.replies"], "answer_to", lambda position: 1 / 0)
    for answer in (await club.click(reply, "Working"), await club.command("race", position=RACE)):
        assert answer.ephemeral
        assert answer.content.startswith("Something went wrong")
    assert "ZeroDivisionError" in caplog.text
    assert len(club.posts()) == 1
    caplog.get_records("call").clear()


async def test_the_working_ends_with_the_solvers_word(club):
    working = await club.click(await club.command("race", position=RACE, score="2a2a"), "Working")
    assert "Solver: **Double, pass**" in working.content
    assert working.content.endswith("at this score.")


async def test_a_swapped_double_in_contact_can_be_put_to_the_engine(club):
    swapped = await club.click(await club.paste(OPENING.replace(":00:", ":D:")), "Swap sides")
    assert ("Black doubles" in swapped.content, "Engine" in labels(swapped)) == (True, True)


async def test_the_rolls_chart_of_a_lost_race_is_about_the_gammon(club):
    chart = await club.click(await club.paste(xgid([6] * 13 + [8, 9], "1111")), "Rolls")
    assert chart.attachments[0].description.startswith("Gammon losses")
