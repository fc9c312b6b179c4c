import pytest

from pippish.backgammon import Position
from pippish.render import board_png
from tests.positions import RACE, xgid


async def test_the_command_answers_in_the_open(club):
    reply = await club.command("analyse", position=RACE)
    assert not reply.ephemeral
    assert "Double, take" in reply.content
    assert "||" not in reply.content


async def test_race_asks_what_if(club):
    reply = await club.command("analyse", position=RACE, score="2a2a")
    assert "2-away v 2-away" in reply.attachments[0].description
    assert "Double, pass" in reply.content
    assert "White needs 32.3% to take" in reply.content
    reply = await club.command("analyse", position=RACE, cube="opponent", cube_value=4)
    assert "White holds 4" in reply.attachments[0].description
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
    reply = await club.command("analyse", **options)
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


async def test_a_fault_in_the_code_gets_a_plain_sentence_and_a_logged_cause(club, monkeypatch, caplog):
    reply = await club.paste(RACE)
    monkeypatch.setattr("pippish.backgammon.analysis.solve", lambda *_, **__: 1 / 0)
    for answer in (await club.click(reply, "Working"), await club.command("analyse", position=RACE)):
        assert answer.ephemeral
        assert answer.content.startswith("Something went wrong")
    assert "ZeroDivisionError" in caplog.text
    assert len(club.posts()) == 1
    caplog.get_records("call").clear()


async def test_a_typed_play_in_a_race_is_costed_by_the_solver(club):
    reply = await club.command("analyse", position=xgid("6655", "6644", dice=(6, 1)), play="6/5 6/off")
    assert "## 6/5 6/off loses 0.152" in reply.content
    assert "· exact" in reply.content


async def test_pips_and_checkers_typed_from_memory(club):
    text = (await club.command("analyse", position="79 v 88")).content
    assert "79 + 7 + 2 = 88" in text
    assert "that is a double or a redouble, and a take." in text
    assert "assumes" in text
    assert "Give the checkers" in (await club.command("analyse", position="12 v 14 pips")).content
    text = (await club.command("analyse", position="white 5 2, black 5", cube="roller")).content
    assert "## No redouble, take" in text
    assert "Jacoby paradox" in text


async def test_a_spoilered_id_hides_what_a_typed_play_costs(club):
    reply = await club.command(
        "analyse", position=f"||{xgid('6655', '6644', dice=(6, 1))}||", play="6/5 6/off"
    )
    assert reply.attachments[0].filename.startswith("SPOILER_")
    assert "/off" in reply.content
    assert "/off" not in "".join(reply.content.split("||")[::2])


async def test_several_boards_make_one_picture(club):
    reply = await club.command("board", position=f"{RACE} {xgid('66', '55')}")
    assert [each.description[:19] for each in reply.attachments] == ["2 backgammon boards"]
    assert "wins" not in (await club.click(reply, "2")).content


async def test_score_charts_the_take_points(club):
    reply = await club.command("score", score="2a2a")
    assert "50.0% v 50.0%" in reply.content
    assert "Take point for 2 32% v 32%" in reply.attachments[0].description
    assert "25-away" in (await club.command("score", score="30a2a")).content


async def test_a_position_typed_from_memory_is_read_by_the_command_and_by_a_mention(club):
    mention = club.env.bot.user.mention
    assert "## Double, take" in (await club.command("analyse", position="white 56, black 35")).content
    assert "79 + 7 + 2 = 88" in (await club.command("analyse", position="79 v 86")).content
    assert "to play 6-2" in (await club.paste(f"{mention} start 31: 8/5 6/5, 62")).attachments[0].description
    assert (await club.paste(f"{mention} 79 v 86")).content.startswith("||**79 v 86 pips**")
    assert "`79 v 86`" in (await club.paste(f"{mention} look at this")).content
    assert not await club.paste("79 v 86")
    await club.command("settings", by=club.admin, live_match=True)
    assert "live-match" in (await club.paste(f"{mention} 79 v 86")).content
