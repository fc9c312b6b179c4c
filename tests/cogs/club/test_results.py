import csv
from io import StringIO

import pytest

from pippish.backgammon.club.ratings import rate
from pippish.bot.club.reports import ReportedScore, read_score
from pippish.bot.errors import RefusalError
from tests.club import Club, menus
from tests.clubs import DAY, admin_page, current, open_competition, organise, report
from tests.matches import self_played
from tests.outside import needs_engine


async def ladder(club):
    return (await club.command("club")).content


def test_ratings_follow_the_fibs_formula():
    ratings = rate([(1, 1, 2, 7)])
    assert [round(ratings[each].value) for each in (1, 2)] == [1526, 1474]
    veterans = rate((number, 1 + number % 2, 2 - number % 2, 25) for number in range(17))
    first, second = veterans[1].around(15)[1], veterans[2].around(15)[1]
    assert veterans[1].value - first == pytest.approx(4 * 5 / (10 ** ((first - second) * 5 / 2000) + 1))


@pytest.mark.parametrize("typed", ["7-3", " 7 – 3 ", "7:3", "7 to 3", "`7/3`", "\uff17-\uff13", "7 3."])
def test_a_score_is_read_as_people_type_it(typed):
    assert read_score(typed) == ReportedScore(7, 3)


@pytest.mark.parametrize("typed", ["73", "3-3", "7-3 to 9", "8-7 to 7", "40-3", "won"])
def test_what_is_not_a_finished_match_is_refused(typed):
    with pytest.raises(RefusalError):
        read_score(typed)


async def test_a_result_counts_only_once_the_opponent_confirms_and_only_once(club):
    post = await report(club, club.ann, club.bob, confirm=False)
    assert [each.id for each in post.mentions] == [club.bob.id]
    assert "Only the reporter's opponent" in (await club.click(post, "Confirm")).content
    assert "Nobody is rated" in await ladder(club)
    await club.press(post, "Confirm", by=club.bob)
    assert "ann: 1500 → **1526** (+26)" in current(club, post).content
    assert "already" in (await club.command("result", by=club.bob, opponent=club.ann, score="3-7")).content
    assert "1\\. ann **1526** · 1–0\n2\\. bob **1474** · 0–1" in await ladder(club)
    await report(club, club.ann, club.bob, another=True)
    assert "2–0 v bob" in (await club.click(await club.command("club"), "My results")).content


async def test_both_players_typing_the_same_result_confirms_it(club):
    post = await report(club, club.ann, club.bob, confirm=False)
    await club.command("result", by=club.bob, opponent=club.ann, score="3-7")
    await club.tick()
    assert "1526" in current(club, post).content
    assert len(await club.store.results.everything(club.guild.id)) == 1


async def test_a_dispute_goes_to_an_admin_whose_correction_puts_every_rating_right(club):
    post = await report(club, club.ann, club.bob, confirm=False)
    await club.press(post, "Dispute", by=club.bob)
    assert "Manage Server" in (await club.click(current(club, post), "Admins: settle it")).content
    page = await club.click(current(club, post), "Admins: settle it", by=club.admin)
    page = await club.fill_in(page, "Correct it", by=club.admin, score="5-7")
    await club.tick()
    assert "**bob** beat ann 7–5" in current(club, post).content
    assert "bob **1526**" in await ladder(club)
    await club.click(page, "Void it", by=club.admin)
    assert "Nobody is rated" in await ladder(club)


async def test_an_unanswered_report_goes_to_an_admin_but_not_the_one_who_won(club):
    await report(club, club.admin, club.bob, confirm=False)
    for _ in range(2):
        await club.tick(3 * DAY + 1)
    assert ["no answer" in each.content for each in club.posts()] == [True, True]
    page = await club.click(club.posts()[-1], "Admins: settle it", by=club.admin)
    assert "another admin" in (await club.click(page, "Count it", by=club.admin)).content


async def test_a_forgotten_members_results_stay_under_no_name(club):
    await report(club, club.ann, club.bob)
    assert (await club.export())["club"][0]["results"][0]["won"]
    await club.click(await club.command("forget-me"), "Delete my data")
    assert "1\\. bob **1474**" in await ladder(club)
    assert (
        "A former member" in (await club.click(await club.command("club"), "My results", by=club.bob)).content
    )


async def test_one_server_never_sees_anothers_results(club):
    await report(club, club.ann, club.bob)
    other = Club(club.env)
    await club.env.settle()
    assert "Nobody is rated" in await ladder(other)
    assert not await club.store.results.get(other.guild.id, 1)


async def test_names_stay_text_in_the_export(club):
    await report(club, club.member("=cmd|x"), club.member('007, "Bond"'))
    file = (await club.click(await admin_page(club), "Export as CSV", by=club.admin)).attachments[0]
    [row] = csv.DictReader(StringIO((await file.read()).decode("utf-8-sig")))
    assert (row["winner"], row["loser"]) == ("'=cmd|x", '\'007, "Bond"')


async def test_a_member_can_say_that_they_are_looking_for_a_match(club):
    await club.click(await club.command("club"), "Looking for a match", by=club.bob)
    assert "Looking for a match: bob" in await ladder(club)


@needs_engine
async def test_a_posted_file_replaces_the_typed_result_gives_the_pr_point_and_joins_both_records(club):
    table = await open_competition(club, "league_with_pr", length="1")
    for member in (club.ann, club.bob):
        await club.click(table, "Join", by=member)
    await club.click(await organise(club), "Start now", by=club.admin)
    text, _, score = self_played(3, length=1)
    winner, loser = (club.ann, club.bob) if score[0] else (club.bob, club.ann)
    await report(club, winner, loser, "1-0")
    assert "Still to be given: 1 PR point" in current(club, table).content
    offer = await club.paste("", attachments=[("match.mat", text.encode("utf-8"))])
    asked = await club.click(offer, "Report as a club result")
    await club.ann.select(asked, [club.bob], custom_id=menus(asked)[0].custom_id)
    post = club.posts()[-1]
    await club.press(post, "Confirm", by=club.bob)
    for member in (club.ann, club.bob):
        await club.click(current(club, post), "Add to my record", by=member)
        await club.tick()
    await club.tick()
    assert [each.state for each in await club.store.results.everything(club.guild.id)] == [
        "void",
        "confirmed",
    ]
    [league] = await club.store.competitions.latest(club.guild.id)
    assert (league.is_over, sum(row.points for row in league.table(0))) == (True, 2)
    assert [await club.store.records.names(each.id) for each in (club.ann, club.bob)] == [
        ["North"],
        ["South"],
    ]
    assert len(await club.store.records.matches(club.bob.id)) == 1
    assert "PR" not in await ladder(club)
    await club.click(await club.click(await club.command("club"), "My results"), "Show my PR")
    assert (await ladder(club)).count("PR") == 1
