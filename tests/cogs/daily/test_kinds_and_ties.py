from datetime import date

from pippish.backgammon import Position
from pippish.backgammon.puzzles import Kind
from tests.club import open_daily_on
from tests.outside import needs_engine
from tests.positions import position

DAY = 24 * 60 * 60
CLEAR = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
TOO_CLOSE = Position.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10")


@needs_engine
async def test_a_contact_daily_counts_and_members_who_tie_share_the_place(club):
    await open_daily_on(club, CLEAR)
    for member in (club.ann, club.bob):
        await club.answer(club.posts()[0], right=True, by=member)
    await club.tick(DAY + 60)
    board = (await club.command("leaderboard", board="dailies", period="all")).content
    assert ("1\\. ann" in board, "1\\. bob" in board) == (True, True)
    await club.tick(8 * DAY)
    assert any("🏆 **ann, bob**" in post.content for post in club.posts())


@needs_engine
async def test_a_position_that_is_too_close_to_call_is_an_unmarked_discussion(club):
    await open_daily_on(club, TOO_CLOSE, marks="at-once")
    [post] = club.posts()
    assert "unmarked discussion" in post.content
    assert "locked in" in (await club.answer(post, right=True)).content
    await club.tick(DAY + 60)
    closed, result = club.posts()
    assert "Too close to call" in closed.content
    assert "Right:" not in closed.content + result.content
    assert "No answers to count" in (await club.command("stats")).content


async def test_the_result_does_not_repeat_the_closed_dailys_table_or_board(club):
    await open_daily_on(club, position("5566", "5566"))
    await club.answer(club.posts()[0], right=True)
    await club.tick(DAY + 60)
    closed, result = club.posts()
    assert not set(closed.content.splitlines()) & set(result.content.splitlines())
    assert result.attachments[0].description.startswith("The vote.")


async def test_an_admin_gives_a_weekday_its_own_kind(club):
    options = {"time": "23:59", "timezone": "UTC", "kind": "koca", "weekday": "Friday"}
    assert "Thu: Mixed, Fri: Koca" in (await club.command("daily setup", by=club.admin, **options)).content
    schedule, _ = await club.store.dailies.get(club.guild.id)
    assert schedule.kind_on(date(2027, 1, 1).weekday()) is Kind.KOCA
    assert (await club.store.stock.dailies_to_supply())[Kind.KOCA, None] == 1


async def test_a_methods_miss_keeps_its_mark_but_is_no_habit_and_does_not_come_back(club):
    await club.command("quiz", position=position("2233", "2233").to_xgid())
    assert "The method's miss" in (await club.click(club.posts()[-1], "Double, pass")).content
    members, ann = club.store.members, (club.guild.id, club.ann.id)
    assert [(each.answers, each.correct) for each in await members.accuracy(*ann)] == [(1, 0)]
    assert await members.recent_misses(*ann, 10) == await members.unmended_mistakes(*ann, 10) == []
