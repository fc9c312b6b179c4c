from tests.club import labels


async def test_the_leaderboard_stats_and_a_new_season(club):
    for member, misses in ((club.ann, 3), (club.bob, 0)):
        for number in range(10):
            await club.answer(await club.command("quiz", by=member), right=number >= misses, by=member)
    board = (await club.command("leaderboard", period="week")).content
    assert f"1. {club.bob.mention} **0.0** · 10/10 right\n2. {club.ann.mention}" in board
    assert f"{club.ann.mention} is number 2" in board
    assert "500 × mean equity lost" in board
    assert "running PR" in (await club.command("stats")).attachments[0].description

    await club.click(
        await club.command("standings remove", by=club.admin, member=club.bob),
        "Delete their entries",
        by=club.admin,
    )
    assert f"1. {club.ann.mention}" in (await club.command("leaderboard", period="week")).content
    await club.click(
        await club.command("standings new-season", by=club.admin), "Start a new season", by=club.admin
    )
    assert "season 2\nNobody is ranked" in (await club.command("leaderboard", period="week")).content
    assert (await club.command("stats")).attachments


async def test_the_leaderboard_turns_its_pages(club):
    await club.store.database.write("INSERT INTO servers (id) VALUES (?)", club.guild.id)
    for member in range(1, 26):
        await club.store.database.write(
            "INSERT INTO totals VALUES (?, 'practice', 'all', ?, 30, 30, 0, 0, ?)",
            club.guild.id,
            member,
            member,
        )
    second = await club.click(await club.command("leaderboard", period="all"), "Next")
    assert "11. <@11>" in second.content
    await club.ann.click(second, label="Next")
    assert ("25. <@25>" in second.content, labels(second)) == (True, ["Previous"])
