import asyncio
import re

from pippish.backgammon.puzzles import Kind, Level
from pippish.backgammon.puzzles.misses import is_the_methods_miss
from pippish.bot.context import Context
from pippish.bot.models.puzzles import Graded
from pippish.bot.place import Place
from pippish.bot.practice import practice
from tests.club import answer_to_button_id, labels
from tests.positions import position

DAY = 24 * 60 * 60


async def test_a_set_is_ten_puzzles_in_one_message_and_ends_on_a_card(club):
    first = await club.command("quiz")
    assert first.content.startswith("-# Ranked · 1 of 10\n")
    fourth = await club.play_set(first, [True, False, True])
    assert fourth.content.startswith("-# Ranked · 4 of 10 · 2 right\n")
    card = await club.play_set(fourth, [True] * 5 + [False, True])
    assert (card.id, card.attachments, labels(card)) == (first.id, [], ["#2", "#9", "Share", "Again"])
    losses = [float(loss) for loss in re.findall(r"lost (\S+)", card.content)]
    assert card.content.startswith("## 8 of 10 right\n✅❌✅✅✅✅✅✅❌✅\nPR ")
    assert abs(float(re.search(r"PR (\S+)", card.content)[1]) - 50 * sum(losses)) < 0.11

    reopened = await club.click(card, "#2")
    assert reopened.content[0] == "❌"
    assert "1 of 2 right" in reopened.content
    explored = await club.click(reopened, "Analyse")
    assert explored.id != card.id
    assert "What if" in labels(explored)
    card = await club.click(reopened, "Summary")
    await club.click(card, "Share")
    [shared] = club.posts()
    assert "8 of 10" in shared.content
    assert "Played by ann" in shared.content
    assert "lost" not in shared.content
    for button, by in ((card, club.ann), (shared, club.bob)):
        assert "Ranked · 1 of 10" in (await club.click(button, labels(button)[-1], by=by)).content


async def test_a_set_survives_a_restart_and_the_first_click_stands(club):
    question = await club.play_set(await club.command("quiz"), [True])
    stale = await club.command("quiz")
    await club.restart()
    first = await club.answer(question, right=False)
    assert re.match(r"❌ .* loses [01]\.\d{3}", first.content)
    assert (await club.answer(stale, right=True)).content == f"Your first answer stands.\n{first.content}"
    assert "3 of 10 · 1 right" in (await club.click(first, "Next")).content


async def test_leaving_a_set_ducks_no_ranked_puzzle(club):
    second = await club.play_set(await club.command("quiz"), [True])
    waiting = (await club.puzzle_in(second)).id
    assert "unranked · 1 of 10" in (await club.command("quiz", level="easy")).content
    for again in (await club.command("quiz"), await answer_to_button_id(club, "pippish:next:cube:any:0")):
        assert (await club.puzzle_in(again)).id == waiting
        assert "2 of 10" in again.content


async def test_a_ranked_puzzle_from_before_there_were_sets_opens_the_next_one(club):
    waiting = (await club.puzzle_in(await club.command("quiz"))).id
    await club.store.database.write("DELETE FROM sets")
    assert (await club.puzzle_in(await club.command("quiz"))).id == waiting


async def test_two_clicks_at_once_bring_one_puzzle(club):
    await club.answer(await club.command("quiz"), right=True)
    place = Place(club.guild.id, club.channel.id, member=club.ann.id)
    both = await asyncio.gather(
        *(practice.carry_on(Context.at(club.services, place), 1, 0) for _ in range(2))
    )
    assert [played.waiting.id for played in both] == [2, 2]


async def test_another_members_set_and_working_are_not_shown(club):
    await club.answer(await club.command("quiz"), right=True)
    for custom_id in ("pippish:set:1", "pippish:steps:1", "pippish:explore:1", "pippish:result:1"):
        assert (await answer_to_button_id(club, custom_id, by=club.bob)).content.startswith(
            ("I no", "I have no")
        )


async def test_a_miss_comes_back_changed_and_unranked_until_it_has_been_right_three_times(club):
    question = await club.command("quiz")
    missed = (await club.puzzle_in(question)).puzzle
    question = await club.play_set(question, [False])
    for days, says in ((1, "Right 1 of the 3"), (3, "Right 2 of the 3"), (7, "now put right")):
        assert "Ranked" in question.content
        await club.answer(question, right=True)
        await club.let_pass(days * DAY)
        again = await club.command("quiz")
        variation = (await club.puzzle_in(again)).puzzle
        assert "Second try" in again.content
        assert variation.position != missed.position
        result = await club.answer(again, right=True)
        assert says in result.content
        question = await club.click(result, "Next")
    assert "needs 26 more answers" in (await club.command("leaderboard", period="all")).content
    assert "all your mistakes right" in (await answer_to_button_id(club, "pippish:mistakes")).content


async def test_a_cards_pr_counts_its_second_tries(club):
    await club.play_set(await club.command("quiz"), [False] + [True] * 9)
    await club.let_pass(DAY)
    card = await club.play_set(await club.command("quiz"), [False] + [True] * 9)
    loss, pr = (float(re.search(pattern, card.content)[1]) for pattern in (r"lost (\S+)", r"PR (\S+)"))
    assert "1 tried again" in card.content
    assert abs(pr - 50 * loss) < 0.11


async def test_the_mix_is_unranked_when_it_is_chosen_as_a_kind(club):
    card = await club.play_set(await club.command("quiz", kind="cube"), [True] * 10)
    assert "unranked" in (await club.click(card, "Again")).content
    assert "needs 30 more answers" in (await club.command("leaderboard", period="all")).content


async def test_a_member_who_follows_the_method_into_its_miss_is_told_so(club):
    await club.command("quiz", position=position("2233", "2233").to_xgid())
    puzzle = (await club.puzzle_in(club.posts()[0])).puzzle
    assert [each.label for each in puzzle.choices if is_the_methods_miss(puzzle, each)] == ["Double, pass"]
    result = await club.click(club.posts()[0], "Double, pass")
    assert result.content.startswith(
        "❌ **The method's miss, not yours:** the short count says Double, pass, which loses"
    )
    assert "EPC" not in result.content


async def test_stats_compare_this_month_with_the_last(club):
    await club.play_set(await club.command("quiz", kind="match"), [True] * 3)
    await club.let_pass(31 * DAY)
    await club.play_set(await club.command("quiz", kind="match"), [True] * 2)
    assert re.search(r"` +Jan +Feb`\n`At a score +0 \(3\) +0 \(2\)`", (await club.command("stats")).content)


async def test_stats_open_with_the_whole_record_and_offer_the_weakest_drill_and_past_mistakes(club):
    await club.play_set(await club.command("quiz"), [True] * 10)
    await club.play_set(await club.command("quiz"), [True] * 10)
    await club.play_set(await club.command("quiz", kind="keith"), [False, False, True])
    stats = await club.command("stats")
    assert re.match(r"## 21 of 23 right · PR \d+\.\d\nPractice this month: \*\*number 1 of 1", stats.content)
    assert "**Which way you err**" in stats.content
    assert (await club.puzzle_in(await club.click(stats, "Drill your weakest: Keith"))).puzzle.kind == "keith"

    card = await club.play_set(await club.click(stats, "Past mistakes"), [True, False])
    assert "1 of 2 right" in card.content
    assert "Past mistakes" in card.content
    result = await club.answer(await club.click(card, "Past mistakes"), right=True)
    assert "Right 0 of the 3 times needed" in result.content, "an answer just shown retires nothing"
    assert (await club.command("stats")).content.startswith("## 21 of 23"), "a second try changes no record"


async def test_asking_again_does_not_restart_the_clock_unless_the_set_was_left_long_ago(club):
    for wait, took in ((300, "5 min"), (7200, "0 s")):
        await club.command("quiz", kind="pips")
        await club.let_pass(wait)
        result = await club.answer(await club.command("quiz", kind="pips"), right=True)
        assert f"Answered in {took}" in result.content


async def test_the_open_dailys_checkers_are_not_served_and_strand_nobody(club):
    question = await club.command("quiz", kind="koca")
    await club.command(
        "daily queue", by=club.admin, position=(await club.puzzle_in(question)).puzzle.position.to_xgid()
    )
    await club.admin.slash(club.channel, "daily setup", channel=club.channel, time="0", timezone="UTC")
    await club.tick()
    recorded = await club.answer(question, right=False)
    assert "is recorded" in recorded.content
    assert labels(recorded) == ["Next"]
    daily = await club.puzzle_in(club.posts()[0])
    await club.store.stock.add((Kind.KOCA, Level.EASY), Graded(daily.puzzle, daily.explained))
    await club.let_pass(DAY)
    assert (
        await club.puzzle_in(await club.click(recorded, "Next"))
    ).puzzle.position.sides != daily.puzzle.position.sides
