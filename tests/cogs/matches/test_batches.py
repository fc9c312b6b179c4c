"""Several matches in a post or a zip."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from pippish.bot.jobs.long_jobs import JobKind, LongJob
from pippish.bot.matches import library
from pippish.bot.place import Place
from tests.club import labels, menus
from tests.matches import bear_off, zipped

WEEK = {f"week/{seed}.mat": bear_off(seed, ("North", f"Rival {seed}")) for seed in range(3)}


async def offered(club, files, **options):
    return await club.paste("", attachments=[("week.zip", zipped(files))], **options)


async def test_a_zip_gets_one_offer_and_one_summary_that_names_each_bad_file(club):
    extras = {
        "again.txt": bear_off(0),
        "*bad*.mat": "nonsense",
        "notes.txt": "Hello",
        "__MACOSX/._0.mat": "x",
    }
    offer = await offered(club, WEEK | extras)
    assert offer.content.startswith("**3 matches**")
    await club.click(offer, "Review")
    [summary] = club.posts()
    assert summary.content.startswith("## 3 matches reviewed\n**North**: PR ")
    assert "Won 0 of 3" in summary.content
    for left_out in (
        r"\*bad\*.mat. I review",
        "notes.txt. There is no match",
        "The same match is in another file",
    ):
        assert left_out in summary.content
    assert "._0" not in summary.content
    assert (await club.choose(summary, "Open a match", "2. ", by=club.bob)).content.startswith("## PR")


async def test_several_files_in_a_post_and_a_zip_given_to_the_command(club):
    files = [(name[5:], text.encode("ascii")) for name, text in WEEK.items()]
    await club.click(await club.paste("", attachments=files), "Review")
    assert "3 matches reviewed" in club.posts()[-1].content
    summary = await club.command("review", file=("week.zip", zipped(WEEK)), private=True, by=club.bob)
    assert "3 matches reviewed" in summary.content


async def test_fifty_matches_fit_in_a_message(club):
    seeds = {bear_off(seed): seed for seed in range(70)}.values()
    files = {f"{seed}.mat": bear_off(seed, ("_" * 30, f"{seed}*" * 9)) for seed in list(seeds)[:50]}
    await club.click(await offered(club, files), "Review")
    assert [len(menu.options) for menu in menus(club.posts()[-1])] == [25, 25]


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({f"{number}.mat": "" for number in range(51)}, "up to 50"),
        ({"huge.mat": " " * (41 * 2**20)}, "unpacks to over 40 MB"),
        ({"large.mat": " " * (3 * 2**20)}, "over 2 MB"),
    ],
)
async def test_a_zip_past_a_limit_is_refused(club, files, says):
    assert says in (await offered(club, files)).content


async def test_a_zip_of_something_else_gets_no_comment_unless_it_was_asked_about(club):
    assert not await offered(club, {"cat.png": "", "readme.txt": "Hello"})
    assert not await club.paste("", attachments=[("broken.zip", b"PK")])
    assert "damaged" in (await club.command("review", file=("broken.zip", b"PK"))).content


async def test_a_batch_carries_on_after_a_restart(club, graded):
    graded.go.clear()
    await club.click(await offered(club, WEEK), "Review")
    await club.restart()
    await club.tick()
    assert "3 matches reviewed" in club.posts()[-1].content


async def test_a_match_that_fails_costs_only_itself(club, monkeypatch, caplog):
    make = library.make_review

    async def fails_once(*given):
        monkeypatch.setattr(library, "make_review", make)
        raise RuntimeError

    monkeypatch.setattr(library, "make_review", fails_once)
    await club.click(await offered(club, WEEK), "Review")
    summary = club.posts()[-1]
    assert "no review yet of North v Rival 0" in summary.content
    await club.click(summary, "Finish")
    assert "Finish" not in labels(club.posts()[-1])
    caplog.clear()


async def test_logs_and_a_readme_count_towards_no_limit(club):
    logs = {f"log-{number}.txt": "Started.\n" * 1000 for number in range(80)} | {
        "huge.txt": " " * (41 * 2**20)
    }
    assert not await offered(club, logs)
    fifty = list(dict.fromkeys(bear_off(seed) for seed in range(70)))[:50]
    offer = await offered(
        club, {f"{number}.txt": text for number, text in enumerate(fifty)} | {"readme.txt": "Hi"}
    )
    assert offer.content.splitlines() == [
        "**50 matches**",
        "-# Left out readme.txt. There is no match in it.",
    ]


async def test_a_zip_in_a_zip_is_opened_and_a_deeper_one_is_named(club):
    offer = await offered(club, {"week.zip": zipped(WEEK | {"deep.zip": zipped({"a.mat": bear_off(9)})})})
    assert offer.content.startswith("**3 matches**\n-# Left out deep.zip. It is a zip inside two others")


async def test_searches_hold_up_no_zip(club):
    async def search(_):
        await club.env.external_wait(asyncio.Event().wait(), reason="a rollout takes long")

    jobs = [LongJob(Place(server, 1, member=server), JobKind.SEARCH) for server in range(1, 5)]
    searches = [asyncio.create_task(club.services.long_jobs.run(job, search)) for job in jobs]
    assert (await offered(club, WEEK)).content == "**3 matches**"
    for each in searches:
        each.cancel()


async def test_a_zip_is_charged_to_its_member_but_is_read_to_its_end(club, monkeypatch):
    three_seconds_a_job = SimpleNamespace(thread_time=count(step=3).__next__)
    monkeypatch.setattr("pippish.bot.work.threads.time", three_seconds_a_job)
    offer = await offered(club, WEEK)
    assert offer.content == "**3 matches**"
    assert "others need a turn" in (await offered(club, WEEK)).content
    await club.click(offer, "Review")
    assert "3 matches reviewed" in club.posts()[0].content


async def test_reviews_that_are_pushed_out_are_mentioned(club, monkeypatch):
    monkeypatch.setattr("pippish.bot.store.reviews.MOST_PER_MEMBER", 3)
    first = await club.command("review", file=("week.zip", zipped(WEEK)))
    assert "made room" not in first.content
    assert (
        "their oldest review made room"
        in (await club.command("review", file=("a.mat", bear_off(8).encode("ascii")))).content
    )
    assert (
        "2 oldest reviews"
        in (await offered(club, {f"{seed}.mat": bear_off(seed) for seed in (9, 10)})).content
    )


async def test_a_batch_gives_way_between_its_matches(club, monkeypatch):
    make, order = library.make_review, []

    async def noted(context, stored, progress):
        await make(context, stored, progress)
        order.append("reviewed")

    async def give_way(_):
        order.append("gave way")

    monkeypatch.setattr(library, "make_review", noted)
    monkeypatch.setattr(club.services.long_jobs, "give_way", give_way)
    await club.click(await offered(club, WEEK), "Review")
    assert order == ["reviewed", "gave way", "reviewed", "gave way", "reviewed"]
