import asyncio
import json
import os
import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from pippish.backgammon import CubeAction, Position
from pippish.backgammon.matches.saved import match_from_json, review_from_json
from pippish.backgammon.puzzles import Choice, Kind, Puzzle
from pippish.bot.errors import SetupError
from pippish.bot.models.puzzles import Explained, Graded, Mode, ServedPuzzle
from pippish.bot.models.sets import Drill
from pippish.bot.models.standings import Leaderboard, Period
from pippish.bot.place import Place
from pippish.bot.store import Store, files
from pippish.bot.store.duties import DutyKind
from pippish.bot.store.puzzle_rows import insert_puzzle
from pippish.bot.store.puzzles import Outcome
from tests.outside import ROOT
from tests.positions import RACE

FIXTURES = ROOT / "tests" / "fixtures"
BECAME_DUTIES = ("announcements", "review_requests")
MIGRATED = {"duties": {"details"}, "reviews": {"reusable"}}  # These have tests of their own.
FRIDAY = 1798200000.0  # When the fixtures were filled.
PUZZLE = Puzzle(
    Position.from_xgid(RACE), Kind.CUBE, Kind.EPC, (Choice("a", 0, True), Choice("b", 0.1, False))
)


@pytest.fixture
async def store(database):
    opened = await Store.open(database)
    yield opened
    await opened.close()


def every_row(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables}


async def serve(store, *, server=1, mode=Mode.RANKED, **more):
    served = ServedPuzzle(
        server=server, mode=mode, puzzle=PUZZLE, explained=Explained("", ""), served_at=FRIDAY, **more
    )
    async with store.database.transaction(server) as connection:
        return await insert_puzzle(connection, served)


async def play(store, member, choices, *, server=1, at=FRIDAY):
    for choice in choices:
        served = await serve(store, server=server, member=member)
        await store.puzzles.answer(server, served.id, member, choice, at)


async def ranking(store, *, server=1, period=Period.WEEK, member=0, now=FRIDAY):
    return await store.standings.page(server, Leaderboard.PRACTICE, period, number=0, member=member, now=now)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("version-*.sqlite3")), ids=lambda path: path.stem)
async def test_every_released_database_opens_whole(fixture, tmp_path):
    path = Path(shutil.copy(fixture, tmp_path))
    before = every_row(path)
    assert all(before.values()), "every table of a fixture must be filled"
    files.prepare(path)
    after = every_row(path)
    store = await Store.open(path)
    try:
        own = (await ranking(store, server=100, member=1)).own
        assert (own.rank, own.answers, own.correct) == (1, 10, 8)
        assert own.rating == pytest.approx((10 * own.pr + 5 * 40) / 15)
        assert await store.history.streaks(100, [1]) == {1: 2}
        assert (await store.dailies.get(100))[0].zone == "Europe/London"
        assert (await store.sets.resume_or_start(100, 2, Drill())).waiting.puzzle.position.is_race
        old = (await store.puzzles.get(100, 1)).explained
        assert "differs from the solver" in old.solution
        assert await store.puzzles.answer(100, 13, 3, 0, FRIDAY + 60) is Outcome.SPENT
    finally:
        await store.close()
    after["showings"] = after["performances"]
    last_ids = {row["name"]: row["seq"] for row in after["sqlite_sequence"]}
    assert all(last_ids[row["name"]] >= row["seq"] for row in before["sqlite_sequence"])
    for table in before.keys() - {"sqlite_sequence", *BECAME_DUTIES}:
        assert len(after[table]) >= len(before[table])  # A later version may add rows and columns at the end.
        for old, new in zip(before[table], after[table], strict=False):
            changed = {column for column, was, now in zip(old.keys(), old, new, strict=False) if was != now}
            assert changed <= MIGRATED.get(table, set()), table


async def test_a_review_that_version_10_owed_is_still_owed_and_one_with_no_luck_is_made_again(tmp_path):
    path = Path(shutil.copy(FIXTURES / "version-10.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(
            "UPDATE reviews SET reusable = 1, review = json_set(review, '$.rolls', json('[]')) WHERE id = 1"
        )
    store = await Store.open(path)
    duty = await store.duties.find(DutyKind.REVIEW, 100, 300)
    batch, reusable = await store.batches.get(duty.details["batch"]), await store.reviews.reusable(1)
    await store.close()
    assert (batch.reviews, reusable) == ([2], None)


async def test_what_version_5_owed_is_still_owed(tmp_path):
    store = await Store.open(Path(shutil.copy(FIXTURES / "version-5.sqlite3", tmp_path)))
    duties, batch = await store.duties.due(2e9), await store.batches.get(1)
    await store.close()
    assert [(duty.kind, duty.server, duty.subject, duty.due_at) for duty in duties] == [
        ("close-daily", 100, 12, FRIDAY),
        ("close-daily", 100, 13, FRIDAY + 86400),
        ("week", 100, 739971, 1798459200),
        ("daily", 100, 0, 0),
        ("review", 100, 300, FRIDAY),
    ]
    assert duties[-1].member == 1
    assert duties[-1].details == {"batch": 1, "channel": 200, "parent": None, "private": 0}
    assert batch.reviews == [2]


async def test_an_upgrade_keeps_the_analysis_that_came_from_xg(tmp_path):
    path = Path(shutil.copy(FIXTURES / "version-5.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE reviews SET review = json_set(review, '$.judge', 'xg') WHERE id = 1")
    store = await Store.open(path)
    kept = await store.reviews.reusable(1)
    await store.close()
    assert review_from_json(kept).judge == "xg"


async def test_a_choice_that_was_stored_as_a_label_has_its_value(tmp_path):
    store = await Store.open(Path(shutil.copy(FIXTURES / "version-5.sqlite3", tmp_path)))
    cube, count = await store.puzzles.get(100, 12), await store.puzzles.get(100, 14)
    play = await store.stock.take(Kind.PLAY, None)
    await store.close()
    assert cube.puzzle.best.value is CubeAction.DOUBLE_PASS
    assert count.puzzle.choice_for(161) == 0
    assert str(play.puzzle.best_play) == "8/5 6/off"
    assert Graded.from_json(play.to_json()) == play


async def test_every_table_that_names_members_declares_its_holding(store):
    rows = await store.database.reader.run(
        "SELECT tables.name FROM pragma_table_list AS tables, pragma_table_info(tables.name) AS columns "
        "WHERE columns.name = 'member'"
    )
    assert {name for (name,) in rows} == {holding.table for holding in store.privacy.personal_data}


async def test_a_large_export_comes_in_whole_parts_that_each_fit(store, monkeypatch):
    monkeypatch.setattr("pippish.bot.store.privacy.LARGEST_PART", 200_000)
    chance = random.Random(0)
    matches = [chance.randbytes(50_000).hex() for _ in range(20)]
    for match in matches:
        await store.reviews.add(
            Place(1, 1, member=7), f'"{match}"', None, spoilered=False, private=False, now=FRIDAY
        )
    parts = list(store.privacy.export(7))
    held = [json.loads(ZipFile(BytesIO(part.contents)).read("pippish.json")) for part in parts]
    assert [part.name for part in parts[:2]] == ["pippish.zip", "pippish-2.zip"]
    assert max(len(part.contents) for part in parts) < 300_000
    assert [review["match"] for each in held for review in each["reviews"]] == matches


def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(database, monkeypatch):
    files.prepare(database)
    version, before = files.checked_version(database), every_row(database)
    scripts = [*files.migrations(), "CREATE TABLE half (a INTEGER) STRICT; INSERT INTO nowhere VALUES (1);"]
    monkeypatch.setattr(files, "migrations", lambda: scripts)
    with pytest.raises(SetupError):
        files.prepare(database)
    assert (files.checked_version(database), every_row(database)) == (version, before)
    assert every_row(database.with_name(f"{database.name}.version-{version}.backup")) == before


def _alter(sql):
    def alter(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(sql)

    return alter


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (_alter("PRAGMA user_version = 99"), "newer"),
        (_alter("PRAGMA application_id = 0"), "another program's"),
        (lambda path: path.write_text("shopping list\n" * 99, encoding="utf-8"), "not a database"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:8192] + bytes(8192) + path.read_bytes()[16384:]),
            "damaged",
        ),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused_and_left_alone(spoil, says, tmp_path):
    path = Path(shutil.copy(FIXTURES / "version-1.sqlite3", tmp_path))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(SetupError, match=says):
        asyncio.run(Store.open(path))
    assert path.read_bytes() == before


async def test_a_new_database_is_strict_and_in_wal_mode(store):
    read = store.database.reader
    assert (await read.first("PRAGMA journal_mode"))[0] == "wal"
    assert not await read.run(
        "SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite_%'"
    )


async def test_a_good_record_beats_one_perfect_set_and_ties_go_to_the_earlier(store):
    await play(store, 1, [0] * 27 + [1] * 3)
    await play(store, 2, [0] * 10, at=FRIDAY + 1)
    await play(store, 3, [0] * 10)
    await play(store, 4, [0] * 11, at=FRIDAY + 2)
    await play(store, 5, [0] * 9)
    await play(store, 6, [0] * 10, server=2)
    page = await ranking(store, member=5)
    assert [(row.member, row.pr) for row in page.rows] == [(1, 5), (4, 0), (3, 0), (2, 0)]
    assert page.rows[0].rating == pytest.approx((30 * 5 + 5 * 40) / 35)
    assert page.own.rank is None
    assert [(await ranking(store, member=row.member)).own for row in page.rows] == page.rows
    assert not (await ranking(store, now=FRIDAY + 3 * 86400)).rows
    assert [row.member for row in (await ranking(store, period=Period.ALL, now=FRIDAY + 1e7)).rows] == [1]


async def test_a_puzzle_cannot_be_answered_from_another_server_or_by_another_member(store):
    served = await serve(store, member=1)
    assert await store.puzzles.answer(2, served.id, 1, 0, FRIDAY) is Outcome.GONE
    assert await store.puzzles.answer(1, served.id, 2, 0, FRIDAY) is Outcome.GONE


async def test_simultaneous_answers_and_closings_count_once(store):
    served = await serve(store, mode=Mode.DAILY, closes_at=FRIDAY + 1)
    outcomes = await asyncio.gather(
        *(store.puzzles.answer(1, served.id, 1 + n // 2, n % 2, FRIDAY) for n in range(40))
    )
    assert Counter(outcomes) == {Outcome.RECORDED: 20, Outcome.ALREADY_ANSWERED: 20}
    assert await store.puzzles.answer(1, served.id, 99, 0, FRIDAY + 1) is Outcome.CLOSED
    await asyncio.gather(*(store.puzzles.close(served.id, FRIDAY + 1) for _ in range(3)))
    assert (await store.database.reader.first("SELECT sum(answers) FROM totals WHERE period = 'all'"))[
        0
    ] == 20


async def test_forgetting_leaves_the_members_id_in_no_table(store, database):
    member = 987654321987654321
    for server in (1, 2):
        await play(store, member, [0, 1], server=server)
        await serve(store, server=server, member=member)
        await store.sets.resume_or_start(server, member, Drill())
        await store.reviews.add(
            Place(server, 1, member=member), "{}", None, spoilered=False, private=False, now=FRIDAY
        )
        await store.members.note_name(server, member, "Ann")
    shared = await serve(store, mode=Mode.PUBLIC, closes_at=FRIDAY + 9)
    await store.puzzles.answer(1, shared.id, member, 0, FRIDAY)
    assert await store.privacy.forget(member, server=2) == 2
    assert await store.privacy.forget(member) == 3
    assert str(member) not in str([list(map(tuple, rows)) for rows in every_row(database).values()])
    assert len(every_row(database)["puzzles"]) == 1


async def test_a_stored_match_and_its_review_are_still_read(tmp_path):
    store = await Store.open(Path(shutil.copy(FIXTURES / "version-5.sqlite3", tmp_path)))
    try:
        stored = await store.reviews.get(Place(100, 200), 1, FRIDAY)
    finally:
        await store.close()
    review = review_from_json(stored.review)
    assert [(error.turn.made, error.best) for error in review.errors] == [
        ("pass", "take"),
        ("no double", "double"),
    ]
    assert str(match_from_json(stored.match).turns[0].play) == "6/off 5/off"


@pytest.mark.parametrize("is_being_read", [False, True])
async def test_a_forgotten_name_is_in_no_file(club, database, is_being_read):
    def files_that_name_her():
        return [file.name for file in database.parent.iterdir() if b"Zenobia" in file.read_bytes()]

    member = club.member("Zenobia")
    await club.answer(await club.command("quiz", kind="koca", by=member), right=True, by=member)
    assert files_that_name_her()
    with closing(sqlite3.connect(database)) as backup:
        if is_being_read:
            backup.executescript("BEGIN; SELECT * FROM member_names")
        await club.click(await club.command("forget-me", by=member), "Delete my data", by=member)
    if is_being_read:
        await club.tick(30)
    assert files_that_name_her() == []


async def test_a_running_bot_expires_an_upgrades_backup_and_any_that_a_kill_left(club, database, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        files.copy(database, database.with_name(f"{database.name}.version-5.backup"))
    files.copy(database, database.with_name(f"{database.name}.version-10.backup"))
    copies = list(database.parent.glob("*.backup*"))
    await club.tick(3600)
    assert [copy.exists() for copy in copies] == [True, True]
    for copy in copies:
        os.utime(copy, (0, 0))
    await club.tick(2 * 3600)
    assert [copy.exists() for copy in copies] == [False, False]


@pytest.mark.parametrize(
    ("problem", "mends"), [("I need View Channel in <#1>.", True), ("The channel has been deleted.", False)]
)
async def test_an_older_dailys_problem_still_mends_itself_or_not(tmp_path, problem, mends):
    path = Path(shutil.copy(FIXTURES / "version-10.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE schedules SET problem = ?", (problem,))
    store = await Store.open(path)
    schedule, _ = await store.dailies.get(100)
    await store.close()
    assert schedule.problem == (problem, mends)


async def test_a_stored_game_can_still_be_finished_and_is_then_rated(tmp_path):
    store = await Store.open(Path(shutil.copy(FIXTURES / "version-12.sqlite3", tmp_path)))
    table = await store.game_tables.get(1)
    assert (table.step, table.ending) == (13, None)
    while not table.ending:
        table = table.after(table.referee.choices[0], FRIDAY)
    await store.game_tables.save(table, FRIDAY)
    [league] = await store.competitions.latest(100)
    await store.close()
    assert league.fixtures[0].result.game_table == 1
