"""A member's own matches, over time."""

import sqlite3
from dataclasses import replace

import pytest

from pippish.backgammon.matches.review import Judge
from pippish.backgammon.matches.saved import review_from_json, review_to_json
from pippish.backgammon.pr import Tally
from pippish.bot.matches import library
from pippish.bot.store import records
from pippish.bot.store.servers import DAY
from tests.club import answer_to_button_id, labels, menus
from tests.matches import bear_off, zipped

from .conftest import reviewed


async def claimed(club, text, name="North", **options):
    page = await club.click(await reviewed(club, text, **options), "This is me", **options)
    return await club.click(page, f"I am {name}", **options)


async def test_a_claim_says_what_is_kept_and_finds_earlier_and_later_matches(club):
    assert "no matches in your record" in (await club.command("matches")).content
    await reviewed(club, bear_off(1, ("Rival", "NORTH")))
    page = await club.click(await reviewed(club, bear_off(2)), "This is me")
    assert "until you delete them" in page.content
    assert not await club.store.records.names(club.ann.id)
    assert "in 2 matches" in (await club.click(page, "I am North")).content
    await reviewed(club, bear_off(3))
    await reviewed(club, bear_off(3, ("North", "South2")))
    overview = await club.command("matches")
    assert overview.ephemeral
    assert "in 3 matches" in overview.content
    assert "Won 1 of 3" in overview.content
    assert "A trend needs" in overview.content
    assert overview.attachments
    assert "in 3 matches" in (await club.command("stats")).content


async def test_a_claim_gives_nobody_elses_matches(club):
    theirs = await reviewed(club, bear_off(1), by=club.bob)
    assert "Someone else brought" in (await club.click(theirs, "This is me")).content
    assert "Someone else brought" in (await answer_to_button_id(club, "pippish:claim:1:0")).content
    await claimed(club, bear_off(2))
    await reviewed(club, bear_off(3), by=club.bob)
    assert "in 1 match" in (await club.command("matches")).content
    assert "no matches" in (await club.command("matches", by=club.bob)).content
    [kept] = await club.store.records.matches(club.ann.id)
    peek = await answer_to_button_id(club, f"pippish:error:{kept.review}:0:0", by=club.bob)
    assert "no longer have" in peek.content
    await answer_to_button_id(club, f"pippish:delete-match:{kept.review}:0:1", by=club.bob)
    assert await club.store.records.matches(club.ann.id)


async def test_the_wrong_name_can_be_put_right_and_a_generic_one_is_not_remembered(club):
    await claimed(club, bear_off(1), "South")
    await club.click(await club.click(club.posts()[-1], "This is me"), "I am North")
    assert await club.store.records.names(club.ann.id) == ["North"]
    assert [each.performance.opponent for each in await club.store.records.matches(club.ann.id)] == ["South"]
    assert "ask each time" in (await claimed(club, bear_off(2, ("White", "Black")), "White")).content
    assert await club.store.records.names(club.ann.id) == ["North"]


async def test_the_figures_and_errors_outlast_the_rest(club):
    await claimed(club, bear_off(1, day="2025.03.04"))

    async def opened():
        return await club.choose(
            await club.click(await club.command("matches"), "List"), "Open", "4 Mar 2025 v South"
        )

    assert (await club.click(await opened(), "Whole review")).content.startswith("## PR")
    await club.let_pass(31 * DAY)
    await club.store.privacy.expire(club.env.now().timestamp())
    page = await opened()
    assert "Whole review" not in labels(page)
    assert "Blunder" in (await club.click(page, "My errors")).content
    [held] = (await club.export())["reviews"]
    assert held["match"]["turns"] == held["review"]["sound"] == []
    emptied = await club.click(await club.click(page, "Delete"), "Delete it")
    assert "no matches" in emptied.content


async def test_the_oldest_match_makes_room(club, monkeypatch):
    monkeypatch.setattr(records, "MOST_MATCHES_KEPT", 2)
    await claimed(club, bear_off(1, day="2025.03.05"))
    for seed, day in ((2, "2025.03.04"), (3, "2025.03.06")):
        await reviewed(club, bear_off(seed, day=day))
    kept = await club.store.records.matches(club.ann.id)
    assert [each.performance.day for each in kept] == ["2025-03-06", "2025-03-05"]


@pytest.mark.parametrize("by_forgetting", [True, False])
async def test_a_record_is_exported_and_deleted(club, by_forgetting):
    await claimed(club, bear_off(1))
    held = await club.export()
    assert (held["claimed_names"], held["match_record"][0]["figures"]["opponent"]) == (
        [{"name": "North"}],
        "South",
    )
    assert held["blunders"]
    if by_forgetting:
        await club.click(await club.command("forget-me"), "Delete my data")
    else:
        names = await club.click(await club.command("matches"), "Names")
        await club.click(await club.click(names, "Delete my record"), "Delete it")
    held = await club.export()
    assert held["claimed_names"] == held["match_record"] == held["blunders"] == []
    assert len(held["reviews"]) == (0 if by_forgetting else 1)


async def test_a_dropped_name_is_no_longer_known(club):
    await club.choose(await club.click(await claimed(club, bear_off(1)), "Names"), "Drop", "North")
    await reviewed(club, bear_off(2))
    assert "in 1 match" in (await club.command("matches")).content


async def test_a_blunder_comes_back_at_widening_intervals_until_it_is_put_right(club):
    weaknesses = await club.click(await claimed(club, bear_off(1)), "Where it goes")
    assert "no weakness stands clear" in weaknesses.content
    assert menus(weaknesses)[0].options[0].label.startswith("Race: ")
    waits = []
    for days in (1, 3, 7):
        await club.let_pass(days * DAY)
        question = await club.choose(weaknesses, "Practise", "Race")
        assert "Your match against South, 1 January 2026" in question.content
        assert "you chose" not in question.content
        waits.append((await club.answer(question, right=True)).content)
        weaknesses = await club.click(await club.command("matches"), "Where it goes")
    assert "In the match you chose `6/3 5/3`" in waits[0]
    assert "Right 1 of the 3" in waits[0]
    assert "Right 2 of the 3" in waits[1]
    assert "put right" in waits[2]


async def test_a_blunder_that_is_due_joins_the_usual_set_unranked(club):
    await claimed(club, bear_off(1))
    await club.let_pass(DAY)
    fourth = await club.play_set(await club.command("quiz"), [True] * 3)
    assert "Your match against South" in fourth.content
    await club.answer(fourth, right=False)
    assert "3 of 3 right" in (await club.command("stats")).content
    assert "Past mistakes" not in labels(await club.command("stats"))


async def test_only_the_member_shares_their_record_and_not_in_a_live_match(club):
    shared = await club.click(await claimed(club, bear_off(1)), "Share")
    assert (shared.ephemeral, labels(shared)) == (False, [])
    await club.command("settings", by=club.admin, live_match=True)
    assert "live-match" in (await club.command("matches")).content


async def test_a_correction_turns_every_match_round_and_brings_back_none_that_was_deleted(club):
    for seed in (1, 2):
        await reviewed(club, bear_off(seed))
    await claimed(club, bear_off(3), "South")
    assert "Won 0 of 3" in (await claimed(club, bear_off(3), "North")).content
    for each in (await club.store.records.matches(club.ann.id))[1:]:
        await club.store.records.delete(club.ann.id, each.review)
    assert (
        "in 2 matches"
        in (await club.click(await club.click(club.posts()[-1], "This is me"), "I am North")).content
    )


async def test_another_copy_with_other_seats_and_spelling_changes_nothing(club):
    await claimed(club, bear_off(1))
    [before] = await club.store.records.matches(club.ann.id)
    copy = await reviewed(club, bear_off(1, ("North", "Sud"), seats_swapped=True))
    [after] = await club.store.records.matches(club.ann.id)
    assert (after.review, after.performance) == (before.review, before.performance)
    assert "with you as **North**" in (await club.click(copy, "This is me")).content


@pytest.mark.parametrize("restart", [False, True])
async def test_a_claim_that_is_interrupted_finishes_by_itself(club, monkeypatch, restart):
    files = {f"{seed}.mat": bear_off(seed) for seed in range(6)}
    summary = await club.command("review", file=("week.zip", zipped(files)))
    add, allowed = club.store.records.add, iter(range(2))

    async def blocked_after_two(*arguments):
        if next(allowed, None) is None:
            raise sqlite3.OperationalError("database is locked")
        await add(*arguments)

    with monkeypatch.context() as blocked:
        blocked.setattr(club.store.records, "add", blocked_after_two)
        partway = await club.click(await club.click(summary, "This is me"), "I am North")
    assert "in 2 matches" in partway.content
    assert "still have 4 matches to add" in partway.content
    if restart:
        await club.restart()
    await club.tick()
    finished = await club.command("matches")
    assert "in 6 matches" in finished.content
    assert "still have" not in finished.content


@pytest.mark.parametrize("order", [("a.xg", "a.mat"), ("a.mat", "a.xg")])
async def test_xgs_analysis_wins_in_its_members_record_and_in_no_other(club, monkeypatch, order):
    await claimed(club, bear_off(1), by=club.bob)
    [bobs] = await club.store.records.matches(club.bob.id)
    by_engine = review_from_json((await club.store.reviews.by_id(bobs.whole)).review)
    fewer = by_engine.totals[0]._replace(checkers=Tally(0.001, by_engine.totals[0].checkers.decisions - 1))
    by_xg = review_to_json(replace(by_engine, judge=Judge.XG, totals=(fewer, by_engine.totals[1])))
    read = library.read_match_file

    def with_xgs_analysis(name, contents):
        file = read("a.mat", contents)
        return file._replace(stored_review=review_from_json(by_xg)) if name.endswith(".xg") else file

    monkeypatch.setattr(library, "read_match_file", with_xgs_analysis)
    await club.store.records.claim(club.ann.id, ["North"], [], now=0)
    for name in order:
        await reviewed(club, bear_off(1), name=name)
    [anns] = await club.store.records.matches(club.ann.id)
    assert anns.performance.totals == fewer
    assert await club.store.records.matches(club.bob.id) == [bobs]
