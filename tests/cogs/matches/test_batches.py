"""Several matches in a post or a zip."""

import pytest

from pippish.bot.reviews import library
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
