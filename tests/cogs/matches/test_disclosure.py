"""What a review may show, and to whom."""

from dataclasses import replace
from itertools import count

from pippish.backgammon import Owner, Position
from pippish.backgammon.files.mat import read_match_text
from pippish.bot.place import NO_SERVER, Place
from pippish.bot.store.servers import DAY
from tests.club import answer_to_button_id, labels, open_daily_on
from tests.matches import game_text, match_text, self_played
from tests.outside import needs_engine
from tests.positions import RACE

from .conftest import FILE, reviewed


def one_move(play):
    game = game_text([f"65: {play}"], before=["; Set Pos=-----CD------------dc-----/0"])
    return match_text(game, length=0, tags={"Jacoby": "Off"})


async def test_a_one_move_match_does_not_give_the_daily_away(club):
    texts = [one_move("6/0 5/0"), one_move("6/0 6/1")]
    await reviewed(club, texts[1])
    await open_daily_on(club, read_match_text(texts[0]).turns[0].position)
    right, wrong = [await reviewed(club, text) for text in texts]
    assert (right.content, labels(right)) == (wrong.content, labels(wrong))
    assert labels(wrong) == ["Replay", "This is me"]
    assert "left out" in wrong.content
    assert "PR" not in wrong.content
    held = await club.click(await club.click(wrong, "This is me"), "I am North")
    assert held.content.startswith("I still have 2 matches to add")
    assert "PR" not in held.content
    await club.restart()
    await club.tick(DAY + 1)
    assert "in 1 match" in (await club.command("matches")).content
    assert "1 blunder" in (await reviewed(club, texts[1])).content


@needs_engine
async def test_an_opening_roll_as_the_daily_withholds_only_its_own_page(club):
    text = next(
        text
        for seed in count()
        for text, rolled, _ in [self_played(seed, length=1)]
        if rolled[0].roll == (3, 1)
    )
    before = await reviewed(club, text)
    totals, opening = before.content.splitlines()[:6], read_match_text(text).turns[0].position
    await open_daily_on(club, opening)
    during = await club.command("review", file=("a.mat", text.encode("ascii")))
    assert during.content.splitlines()[:6] == totals
    assert "its page is left out" in during.content
    assert "daily puzzle" in (await club.click(during, "Replay")).content
    record = await club.click(await club.click(during, "This is me"), "I am North")
    assert record.content.startswith(f"{totals[0].partition(' v ')[0]} in 1 match")


async def test_a_daily_withholds_its_own_dice_and_side_at_any_score_or_cube(club):
    daily = Position.from_xgid(RACE.replace(":00:", ":62:"))
    await open_daily_on(club, daily)

    async def is_withheld(position):
        return "daily puzzle" in (await club.command("analyse", position=position.to_xgid())).content

    same = replace(daily, dice=(2, 6), cube=2, owner=Owner.ROLLER, colour=daily.colour.other)
    assert await is_withheld(same.at_score((3, 5)))
    for other in (
        replace(daily, dice=(6, 3)),
        replace(daily, dice=None),
        replace(daily.turned(), dice=(6, 2)),
    ):
        assert not await is_withheld(other)
    rolls = await club.click(await club.command("analyse", position=RACE), "Rolls")
    assert "daily puzzle" in (await club.click(rolls, "By roll")).content


async def test_a_withheld_error_does_not_block_the_pages_after_it(club):
    summary = await reviewed(club)
    first = await club.click(summary, "North's errors")
    pages = int(first.content.split(" of ")[1].split()[0])
    xgid = (await club.click(first, "IDs")).content.split("`")[1]
    await club.click(first, "Back")
    worst = first.content.splitlines()[1]
    await open_daily_on(club, Position.from_xgid(xgid))
    page = await club.click(summary, "North's errors")
    assert worst not in page.content
    assert int(page.content.split(" of ")[1].split()[0]) < pages
    assert "Previous" not in labels(page)
    assert "can't show that error" in (await club.click(first, "Share")).content


async def test_a_private_review_opens_only_for_its_member_until_they_share_it(club):
    private = await club.command("review", file=FILE, private=True)
    for word in ("error:1:0:0", "share-review:1", "quiz-me:1"):
        assert "no longer have" in (await answer_to_button_id(club, f"pippish:{word}", by=club.bob)).content
    shared = await club.click(private, "Share")
    assert "North" in (await club.click(shared, "North's errors", by=club.bob)).content


async def test_in_a_dm_a_review_opens_only_for_its_member(club):
    await reviewed(club)
    now = club.env.now().timestamp()
    for member, opens in ((club.ann, True), (club.bob, False)):
        in_a_dm = Place(NO_SERVER, channel=1, member=member.id)
        assert bool(await club.store.reviews.get(in_a_dm, 1, now)) == opens


async def test_an_export_does_not_give_the_daily_away(club):
    texts = [one_move("6/0 5/0"), one_move("6/0 6/1")]
    for text in texts:
        await reviewed(club, text)
    await open_daily_on(club, read_match_text(texts[0]).turns[0].position)
    right, wrong = [held["review"] for held in (await club.export())["reviews"]]
    assert right == wrong
