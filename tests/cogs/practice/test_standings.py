from tests.club import labels
from tests.positions import RACE


async def test_the_leaderboard_stats_and_a_new_season(club):
    for member, misses in ((club.ann, 3), (club.bob, 0)):
        for number in range(10):
            await club.answer(await club.command("quiz", by=member), right=number >= misses, by=member)
    board = (await club.command("leaderboard", period="week")).content
    assert "1\\. bob **13.3** · PR 0.0 · 10/10 right\n2\\. ann" in board
    assert "ann is number 2" in board
    assert "running PR" in (await club.command("stats")).attachments[0].description

    await club.click(
        await club.command("standings remove", by=club.admin, member=club.bob),
        "Delete their entries",
        by=club.admin,
    )
    assert "1\\. ann" in (await club.command("leaderboard", period="week")).content
    await club.click(
        await club.command("standings new-season", by=club.admin), "Start a new season", by=club.admin
    )
    assert "season 2\nNobody is ranked" in (await club.command("leaderboard", period="week")).content
    assert (await club.command("stats")).attachments


async def test_the_leaderboard_turns_its_pages(club):
    await club.store.database.write("INSERT INTO servers (id) VALUES (?)", club.guild.id)
    for member in range(1, 26):
        await club.store.database.write(
            "INSERT INTO totals VALUES (?1, 'practice', 'all', ?2, 30, 30, 0, 0, ?2, ?2)",
            club.guild.id,
            member,
        )
    second = await club.click(await club.command("leaderboard", period="all"), "Next")
    assert "11\\. A former member **11.0**" in second.content
    await club.ann.click(second, label="Next")
    assert "25\\. A former member" in second.content
    assert labels(second)[:2] == ["Previous", "Dailies"]


async def test_a_name_is_shown_as_text_and_goes_with_the_answers(club):
    odd = club.member("odd", nick="**x** ||<@1>|| @everyone")
    await club.command("quiz", position=RACE)
    await club.click(club.posts()[0], "Double, take", by=odd)
    await club.tick(3600)
    assert r"Right: \*\*x\*\* \|\|\<\@1>\|\| \@everyone" in club.posts()[0].content
    assert (await club.export(odd))["names"][0]["name"] == "**x** ||<@1>|| @everyone"
    await club.store.privacy.forget(odd.id, club.guild.id)
    assert not await club.store.members.names(club.guild.id, [odd.id])


async def test_a_name_from_before_they_were_kept_is_looked_up_once(club):
    await club.command("quiz", position=RACE)
    await club.click(club.posts()[0], "Double, take")
    await club.store.database.write("DELETE FROM member_names")
    await club.tick(3600)
    assert "Right: ann" in club.posts()[0].content
    assert await club.store.members.names(club.guild.id, [club.ann.id]) == {club.ann.id: "ann"}
