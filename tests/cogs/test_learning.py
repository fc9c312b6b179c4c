import pytest

from pippish.render.words.lessons import LESSONS
from tests.club import labels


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
