import re
from itertools import product

import pytest

from pippish.backgammon import Owner, analyse
from pippish.backgammon.methods import koca
from pippish.backgammon.methods.at_a_score import remembered_points
from pippish.render.words.lesson_tables import cube_points
from pippish.render.words.lessons import LESSONS
from tests.club import labels
from tests.positions import position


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
    assert (len(lesson.attachments), labels(lesson)[0]) == (1, "Drill it")
    assert all(len(line) <= 32 for line in lesson.content.splitlines() if re.fullmatch("`.*`", line))
    assert (await club.puzzle_in(await club.click(lesson, "Drill it"))).puzzle.kind is LESSONS[method].drill


async def test_the_course_opens_on_its_contents_and_a_passed_drill_leads_on(club):
    contents = await club.command("learn")
    titles = re.findall("⬜ (.*)", contents.content)
    assert titles[1:6] == ["Isight", "The short count", "The pippish check", "Benjamin", "Pips against rolls"]
    lesson = await club.click(contents, "Start: Counting pips quickly")
    failed = await club.play_set(await club.click(lesson, "Drill it"), [True] * 6 + [False] * 4)
    assert "is passed by 7 of" in failed.content
    passed = await club.play_set(await club.click(failed, "Again"), [True] * 7 + [False] * 3)
    assert "You have passed **Counting pips quickly**" in passed.content
    assert (await club.click(passed, "Next lesson")).content.startswith("## Isight")
    contents = await club.click(passed, "Contents")
    assert "✅ Counting pips" in contents.content
    assert labels(contents)[0] == "Continue: Isight"


async def test_a_lesson_defines_the_terms_that_it_uses(club):
    assert "The last take is the highest count" in (await club.command("learn", method="short")).content
    assert "To beaver is" in (await club.command("learn", method="koca")).content


async def test_kocas_lesson_has_every_rule_that_a_working_cites(club):
    lesson = (await club.command("learn", method="koca")).content
    workings = (
        " ".join(koca.judge(position(*pair)).working) for pair in product(koca.WINNING_ROLLS, repeat=2)
    )
    cited = {rule for working in workings for rule in re.findall(r"[Rr]ule (\d[a-f]?)", working)}
    assert len(cited) == 11
    assert [rule for rule in cited if f"**{rule}**" not in lesson] == []
    assert re.search(r"`24, 15 +23 ", lesson)


async def test_the_epc_lesson_has_the_near_roll_table(club):
    lesson = await club.command("learn", method="epc")
    assert "`Odd   2.6  2.9  3.2  3.4  3.6`" in lesson.content
    assert (await club.puzzle_in(await club.click(lesson, "Estimate the EPC"))).puzzle.kind == "estimate"


@pytest.mark.parametrize(
    ("away", "cube"), [((2, 2), 1), ((4, 4), 1), ((3, 5), 1), ((2, 5), 1), ((4, 3), 2), ((3, 6), 2)]
)
def test_the_match_lessons_take_points_are_near_the_solvers(away, cube):
    owner = Owner.ROLLER if cube > 1 else Owner.CENTRE
    race = position("344455555666678", "444555556666889", away=away, cube=cube, owner=owner)
    assert abs(remembered_points(race).take - 100 * analyse(race).take_point) < 4


@pytest.mark.parametrize("away", [(3, 3), (2, 5), (4, 2)])
async def test_the_lesson_and_the_score_guide_give_one_take_point(club, away):
    taker, doubler = away
    [taught] = [take.rstrip("%") for score, take, _ in cube_points().rows if score == f"{doubler}a {taker}a"]
    guide = await club.command("score", score=f"{taker}a{doubler}a")
    assert f"Take point for 2 {taught}% v" in guide.attachments[0].description
