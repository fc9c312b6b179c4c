"""Setting a board up, and saying who is on roll, with taps alone."""

import pytest

from pippish.backgammon import Position
from tests.club import labels, menus, open_daily_on, pips_shown

START = "-b----E-C---eE---c-e----B-"
RACE = "XGID=-----DC---------------bde-:0:0:-1:00:0:0:3:0:10"


async def put(club, editor, point, colour, count):
    editor = await club.choose(editor, "Choose a point", point)
    return await club.choose(editor, f"How many {colour}", f"{count} ")


async def test_an_empty_board_is_filled_in_and_judged(club):
    editor = await club.click(await club.command("analyse"), "Empty")
    assert editor.ephemeral
    assert "The board is empty" in editor.content
    editor = await put(club, editor, "The 6 point", "White", 1)
    assert "Black has no checkers" in (await club.click(editor, "Done")).content
    editor = await put(club, editor, "The 24 point", "Black", 2)
    assert "White 6 pips, 14 off · Black 2 pips, 13 off" in editor.content
    answer = await club.click(await club.click(editor, "Done"), "White to double?")
    assert "XGID=------A-----------------b-:0:0:1:00:" in answer.content
    assert "Double; take or pass" in answer.content
    assert "Why" in labels(answer)


async def test_a_sixteenth_checker_is_kept_until_another_is_taken_off(club):
    editor = await put(club, await club.command("analyse"), "The bar", "White", 1)
    assert "White has 16 checkers" in editor.content
    assert "16 checkers" in (await club.click(editor, "Done")).content
    editor = await put(club, editor, "The 24 point", "White", 1)
    answer = await club.choose(await club.click(editor, "Done"), "Black has rolled", "Black to play 6-5")
    assert "XGID=-b----E-C---eE---c-e----AA:0:0:-1:65:" in answer.content


async def test_a_colour_takes_the_place_of_the_other(club):
    editor = await put(club, await club.command("analyse"), "The 6 point", "Black", "No")
    assert "The 6 point: 5 White" in [option.label for option in menus(editor)[0].options]
    editor = await put(club, await put(club, editor, "The 1 point", "Black", "No"), "The 6 point", "Black", 2)
    assert "The 6 point: 2 Black" in [option.label for option in menus(editor)[0].options]


@pytest.mark.parametrize(
    ("button", "board"),
    [("Home left", "-e---C-E----bB----e-c---E-"), ("Swap homes", "-B----e-c---Ee---C-E----b-")],
)
async def test_the_direction_changes_and_changes_back(club, button, board):
    turned = await club.click(await club.command("analyse"), button)
    [done] = [each.custom_id for each in turned.message.components[-1].children if each.label == "Done"]
    assert board in done
    back = await club.click(turned, button.replace("left", "right"))
    assert START in back.message.components[-1].children[0].custom_id


async def test_what_if_opens_the_editor_and_keeps_the_turn_and_the_rules(club):
    editor = await club.fill_in(await club.paste(RACE.replace(":00:", ":62:")), "What if")
    assert "Black bears off at the bottom" in editor.content
    page = await club.click(await put(club, editor, "The 1 point", "Black", 4), "Done")
    assert labels(page)[0] == "Black to play 6-2"
    assert (
        "XGID=-----DC---------------bdd-:0:0:-1:62:0:0:3:0:10"
        in (await club.click(page, labels(page)[0])).content
    )


async def test_the_score_and_cube_are_from_the_bottom_side_whoever_then_rolls(club):
    page = await club.click(await club.click(await club.paste(RACE), "Edit board"), "Done")
    page = await club.click(page, "Score and cube")
    page = await club.choose(page, "Points that Black", "Black needs 3")
    page = await club.choose(page, "Points that White", "White needs 5")
    page = await club.click(await club.choose(page, "The cube", "White holds 2"), "Done")
    assert "Black is 3-away v 5-away" in page.content
    assert labels(page)[:2] == ["Black on roll", "White to double?"]
    answer = await club.choose(page, "White has rolled", "White doubled")
    assert "Black should take" in answer.content
    assert ":1:1:1:D:0:2:0:5:" in answer.content


async def test_the_longest_state_fits_in_a_button(club):
    page = await club.click(
        await club.paste(f"XGID={START}:15:-1:-1:66:32766:32765:0:32767:99"), "Edit board"
    )
    assert max(len(menu.custom_id) for menu in menus(page)) + len("bcdefg") <= 100


async def test_an_open_daily_gets_no_pips_or_verdict_this_way(club):
    await open_daily_on(club, Position.from_xgid("XGID=------A-----------------b-:0:0:1:00:0:0:0:0:10"))
    editor = await put(
        club, await club.click(await club.command("analyse"), "Empty"), "The 6 point", "White", 1
    )
    page = await club.click(await put(club, editor, "The 24 point", "Black", 2), "Done")
    assert "pips" not in page.content
    answer = await club.click(page, "White to double?")
    assert "daily puzzle" in answer.content
    assert not pips_shown(answer)
