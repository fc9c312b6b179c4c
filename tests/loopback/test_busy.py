"""A club night: many members at once."""

from tests.club import pips_shown
from tests.positions import xgid

from .world import until


async def test_forty_pastes_at_once_in_one_server_are_all_answered(world):
    await world.start()
    for member in range(40):
        await world.say(xgid([6] * 9 + [7 + member % 5], [6] * 8 + [5 + member // 5]), member=100 + member)
    await until(lambda: len(world.posts()) == 40)
    assert "WARNING" not in world.log


async def test_sixty_quizzes_at_once_in_one_server_are_all_served(world):
    await world.start()
    asked = [await world.command("quiz", member=100 + member) for member in range(60)]
    assert all(["Cube action?" in (await world.answer_to(each))["content"] for each in asked])


async def test_after_quick_edits_the_reply_ends_on_the_last(world):
    await world.start()
    post = await world.say(xgid("1", "66"))
    for checkers in range(2, 16):
        await world.edit(post, xgid([1] * checkers, "66"))
        if checkers < 6:  # These use up the edits that are answered at once.
            await until(lambda: any(pips_shown(each) == f"{checkers} v 12" for each in world.posts()))  # noqa: B023
    await until(lambda: pips_shown(world.posts()[0]) == "15 v 12")
    assert len(world.posts()) == 1
