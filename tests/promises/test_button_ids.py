"""Buttons stay in channels for years, so every ID that a release has posted must still be answered."""

import json
from importlib.util import find_spec

import pytest

from pippish.backgammon import Position
from pippish.cogs.shared.button import read_button
from tests.club import answer_to_old_button, menus, open_daily_on, press_old_button
from tests.matches import bear_off, race, zipped

RACE = "-----DC---------------bde-:0:0:-1:00:0:0:3:0:10"
RACE_WITH_DICE = "-----DC---------------bde-:0:0:-1:62:0:0:3:0:10"
DOUBLED_RACE = "-----DC---------------bde-:0:0:-1:D:0:0:3:0:10"
OPENING = "-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10"


@pytest.mark.parametrize(
    ("custom_id", "says"),
    [
        (f"pippish:reveal:0:{RACE}", "Double, take"),
        (f"pippish:working:0:{RACE}", "43 + 6 − 3 = 46"),
        (f"pippish:play:0:{RACE_WITH_DICE}", "3/off 2/off"),
        (f"pippish:rolls:0:{RACE}", "each roll"),
        (f"pippish:scores:0:{RACE}", "each score"),
        (f"pippish:swap:0:{DOUBLED_RACE}", "White doubles"),
        (f"pippish:compare:0:{RACE}", "Thorp"),
        (f"pippish:shots:0:{OPENING}", "hitting rolls"),
        (f"pippish:ids:0:{RACE}", f"`XGID={RACE}`"),
        (f"pippish:ids:1:{RACE}", f"||`XGID={RACE}`||"),
        (f"pippish:flip:0:{RACE}", "White's side"),
        (f"pippish:engine:0:{OPENING}", "13/7 8/7" if find_spec("bgsage") else "not available"),
    ],
)
async def test_a_panel_and_its_share_button(club, custom_id, says):
    private = await answer_to_old_button(club, custom_id)
    assert private.ephemeral
    assert says in private.content
    if "not available" not in says:
        shared = await answer_to_old_button(club, custom_id.replace("pippish:", "pippish:share:"))
        assert not shared.ephemeral
        assert says in shared.content


async def test_try_a_play(club):
    assert (await press_old_button(club, f"pippish:try:0:{RACE_WITH_DICE}")).modal


async def test_answer_and_result_on_a_shared_puzzle(club):
    await club.command("quiz", position=f"XGID={RACE}")
    assert "✅" in (await answer_to_old_button(club, "pippish:answer:1:1")).content
    assert "❌" in (await answer_to_old_button(club, "pippish:answer:1:2", by=club.bob)).content
    assert "✅" in (await answer_to_old_button(club, "pippish:result:1")).content


async def test_next_and_answer_in_a_drill(club):
    question = await answer_to_old_button(club, "pippish:next:koca:easy:1")
    assert (await club.puzzle_in(question)).puzzle.kind == "koca"
    assert " pips" in question.content
    assert "Answered in" in (await answer_to_old_button(club, "pippish:answer:1:0:koca:easy:1")).content
    assert "Ranked" in (await answer_to_old_button(club, "pippish:next:cube:any:0", by=club.bob)).content


@pytest.mark.parametrize(
    ("custom_id", "says"),
    [
        ("pippish:page:practice:week:0", "Practice · this week"),
        ("pippish:page:practice:month:1", "Practice · this month"),
        ("pippish:page:dailies:all:0", "Dailies · all time"),
    ],
)
async def test_leaderboard_pages(club, custom_id, says):
    assert says in (await answer_to_old_button(club, custom_id)).content


async def test_the_admins_confirmations(club):
    assert (
        "Season 2 has begun"
        in (await answer_to_old_button(club, "pippish:end-season:1", by=club.admin)).content
    )
    removed = await answer_to_old_button(club, "pippish:remove:987654321987654321", by=club.admin)
    assert "Deleted 0 answers" in removed.content


async def test_export_and_delete(club):
    await club.answer(await club.command("quiz", kind="koca"), right=True)
    await club.command("quiz", kind="koca")
    await club.command("theme", theme="midnight")
    [file] = (await answer_to_old_button(club, "pippish:my-data:export")).attachments
    held = json.loads(await file.read())
    assert held.keys() >= {"member", "answers", "unanswered", "board", "standings"}
    assert held["answers"][0].keys() >= {
        "server", "mode", "kind", "xgid", "answer", "loss", "correct", "answered_at",
    }  # fmt: skip
    assert held["unanswered"][0].keys() >= {"server", "mode", "kind"}
    assert held["board"][0].keys() >= {"theme", "home"}
    assert "deleted 1 answer" in (await answer_to_old_button(club, "pippish:my-data:delete")).content


async def test_more_what_if_and_deeper(club):
    assert (await answer_to_old_button(club, f"pippish:more:0:{RACE}")).components
    assert (await answer_to_old_button(club, f"pippish:open:more:0:{RACE}")).components
    assert (await press_old_button(club, f"pippish:what-if:0:{RACE}")).modal
    assert (await press_old_button(club, f"pippish:deeper:0:{RACE}")).acknowledged
    assert (await press_old_button(club, "pippish:cancel")).acknowledged


async def test_a_set(club):
    question = await club.command("quiz", kind="koca")
    await club.answer(question, right=False)
    for custom_id, says in [
        ("pippish:steps:1", "Koca"),
        ("pippish:explore:1", "exact"),
        ("pippish:set:1", "2 of 10"),
        ("pippish:share-set:1", "Played by"),
        ("pippish:mistakes", "1 of 1"),
        ("pippish:week:739600", "in that week"),
    ]:
        assert says in (await answer_to_old_button(club, custom_id)).content, custom_id
    assert (await press_old_button(club, "pippish:count:1")).modal


async def test_a_review(club):
    await club.command("review", file=("match.mat", race().encode("ascii")))
    for custom_id, says in [
        ("pippish:review:1", "## PR"),
        ("pippish:share-review:1", "## PR"),
        ("pippish:error:1:1:0", "South · 1 of"),
        ("pippish:turn-to-error:1:0:1", "North · 2 of"),
        ("pippish:share-error:1:0:1", "North · 2 of"),
        ("pippish:quiz-me:1", "Whose errors"),
        ("pippish:quiz-on:1:0", "1 of"),
        ("pippish:vote-on-error:1:1:0", "Quiz for everyone"),
    ]:
        assert says in (await answer_to_old_button(club, custom_id)).content, custom_id


@pytest.mark.parametrize(
    ("word", "says"),
    [("edit", "Set up the board"), ("edited", "Check the 4 point"), ("judge", f"XGID={RACE}")],
)
async def test_a_board_that_is_being_set_up(club, word, says):
    assert says in (await answer_to_old_button(club, f"pippish:{word}:7:5:ge:{RACE}")).content


async def test_the_menus_and_the_form_of_a_board_that_is_being_set_up(club):
    editor = await answer_to_old_button(club, f"pippish:board:0:{RACE}")
    words = [menu.custom_id.split(":")[1] for menu in menus(editor)]
    words += [menu.custom_id.split(":")[1] for menu in menus(await club.click(editor, "Done"))]
    assert words == ["point", "black", "white", "turn", "turn"]
    assert (await press_old_button(club, f"pippish:stakes:7:5:ge:{RACE}")).modal


async def test_a_replay_a_batch_and_a_record(club):
    await club.command("review", file=("week.zip", zipped({"a.mat": race(), "b.mat": bear_off(1)})))
    for custom_id, says in [
        ("pippish:batch:1", "2 matches reviewed"),
        ("pippish:stop-batch:1", "2 matches reviewed"),
        ("pippish:replay:1:0:2:error", "step 1 of"),
        ("pippish:step:1:1:0:blunder", "step 2 of"),
        ("pippish:skip-to:1:1:1:cube-error", "step 2 of"),
        ("pippish:share-step:1:1:2:error", "Shared by"),
        ("pippish:step-panel:1:0:2:error:ids", "XGID="),
        ("pippish:share-step-panel:1:0:2:error:ids", "Shared by"),
        ("pippish:this-is-me:1", "Which player"),
        ("pippish:claim:1:0", "in 2 matches"),
        ("pippish:matches", "in 2 matches"),
        ("pippish:share-matches", "Shared by"),
        ("pippish:weaknesses", "Where the equity goes"),
        ("pippish:blunders:race", "From your own match"),
        ("pippish:my-matches:0", "1 to 2 of 2"),
        ("pippish:whole-review:1", "## PR"),
        ("pippish:my-names", "North"),
        ("pippish:delete-match:3:0:1", "1 to 1 of 1"),
        ("pippish:delete-record:1", "deleted your record"),
    ]:
        assert says in (await answer_to_old_button(club, custom_id)).content, custom_id
    assert (await press_old_button(club, "pippish:go-to:1:0:2:error")).modal


async def test_help_the_queue_and_the_daily(club):
    await club.command("daily queue", by=club.admin, position=DOUBLED_RACE)
    await open_daily_on(club, Position.from_xgid(RACE))
    await club.command("daily queue", by=club.admin, position=RACE_WITH_DICE)
    await answer_to_old_button(club, "pippish:answer:1:0", by=club.admin)
    for custom_id, says in [
        ("pippish:help", "Paste an XGID"),
        ("pippish:post-line:1", "Pippish daily #1"),
        ("pippish:past-dailies", "every past daily"),
        ("pippish:season:dailies:1:0", "season 1's final table"),
        ("pippish:queue:0", "2 to come"),
        (f"pippish:unqueue:2:0:{RACE}", "1 to come"),
    ]:
        assert says in (await answer_to_old_button(club, custom_id, by=club.admin)).content, custom_id
    for custom_id in ("pippish:set-up-daily", f"pippish:reword:3:0:{RACE_WITH_DICE}"):
        assert (await press_old_button(club, custom_id, by=club.admin)).modal


@pytest.mark.parametrize(
    "custom_id",
    [
        "pippish:choose-blunders",
        "pippish:drop-name",
        "pippish:error-panel:1:0:2:why",
        "pippish:share-error-panel:1:0:2:why",
        "pippish:lesson",
        "pippish:lesson:koca",
        "pippish:part:koca",
        "pippish:my-match:0",
        "pippish:narrow:1:0:2:error",
        "pippish:open-review:1:25",
        "pippish:queued:0",
        "pippish:topic",
        "pippish:try-review",
        "pippish:why-result:1",
    ],
)
def test_the_menus_and_remaining_buttons_keep_their_words_and_fields(custom_id):
    button = read_button(custom_id)
    assert custom_id.split(":")[1] == button.WORD
    assert button.link("Any").custom_id == custom_id
