"""Members' records of their matches. A record belongs to its member, and to no server."""

from collections.abc import Collection, Sequence

from pippish.backgammon.matches.saved import performance_from_json, performance_to_json
from pippish.backgammon.matches.stages import WEAKNESSES, Weakness

from ..models.misses import Miss
from ..models.puzzles import Graded
from ..models.records import (
    MOST_MATCHES_KEPT,
    MOST_SAVED,
    SAVED,
    Blunder,
    KeptMatch,
    Quality,
    RecordedMatch,
    ReviewSeat,
)
from ..place import NO_SERVER
from .database import Connection, PersonalData, Table, as_date
from .duties import DutyKind, erase_what_was_deleted, owe
from .puzzle_rows import spellings
from .reviews import StoredReview

_NEWEST_FIRST = "FROM performances WHERE member = ? ORDER BY day DESC, review DESC"
_IS_STILL_OWED = (
    "SELECT 1 FROM reviews JOIN duties ON subject = reviews.id AND kind = 'record' WHERE reviews.id = ?"
)
_SAME_MATCH = """
    SELECT performances.review, whole, moved_first, decisions,
        json_extract(reviews.review, '$.judge') = 'xg' AS is_xgs,
        NOT json_extract(reviews.review, '$.has_gaps') AS is_whole,
        json_extract(figures, '$.luck') IS NOT NULL AS has_luck
    FROM performances JOIN reviews ON id = performances.review WHERE performances.member = ? AND fingerprint = ?
"""


class Records(Table):
    PERSONAL_DATA = (
        PersonalData("claims", "claimed_names", "name"),
        PersonalData("performances", "match_record", "day, figures"),
        PersonalData(
            "blunders",
            "blunders",
            "stage, slip, loss, times_right, iif(review IS NULL, "
            f"json_extract(graded, '$[0]'), NULL) AS xgid, {as_date('due_at')}",
        ),
    )

    async def names(self, member: int) -> list[str]:
        return [
            name for (name,) in await self._reader.run("SELECT name FROM claims WHERE member = ?", member)
        ]

    async def claim(
        self, member: int, names: Collection[str], seats: Sequence[ReviewSeat], now: float
    ) -> None:
        """Sets the member's names, and owes their record these matches. It does both or neither."""
        async with self._database.transaction() as connection:
            await connection.run("DELETE FROM claims WHERE member = ?", member)
            for name in names:
                await connection.run("INSERT INTO claims VALUES (?, ?)", member, name)
            await _owe_records(connection, seats, now)

    async def owe(self, seats: Sequence[ReviewSeat], now: float) -> None:
        """Owes each match to the record of the member who brought it."""
        async with self._database.transaction() as connection:
            await _owe_records(connection, seats, now)

    async def drop_name(self, member: int, name: str) -> None:
        await self._database.write("DELETE FROM claims WHERE member = ? AND name = ?", member, name)
        await erase_what_was_deleted(self._database)

    async def players_in_reviews(self, member: int) -> dict[int, tuple[str, str]]:
        """Names the players in each of the member's whole reviews."""
        rows = await self._reader.run(
            "SELECT id, json_extract(review, '$.heading[0][0]'), json_extract(review, '$.heading[0][1]') FROM reviews "
            "WHERE member = ? AND NOT kept AND review IS NOT NULL ORDER BY id",
            member,
        )
        return {review: (first, second) for review, first, second in rows}

    async def seat_in(self, member: int, review: int) -> int | None:
        """Returns which player the member is in a review, whole or cut down, if it is in their record."""
        sql = (
            "SELECT iif(review = ?2, player, player_in_whole) FROM performances "
            "WHERE member = ?1 AND ?2 IN (review, whole)"
        )
        row = await self._reader.first(sql, member, review)
        return row[0] if row else None

    async def has_all_of(self, seat: ReviewSeat) -> bool:
        """Says whether a review is in its member's record as it now stands. One with gaps may yet be made again."""
        sql = (
            "SELECT 1 FROM performances JOIN reviews ON id = performances.review "
            "WHERE whole = ? AND player_in_whole = ? AND NOT json_extract(reviews.review, '$.has_gaps')"
        )
        return await self._reader.first(sql, *seat) is not None

    async def add(self, whole: StoredReview, kept: KeptMatch, now: float) -> None:
        """The same match counts once. It is replaced only by a better analysis, or by the other player's side of it."""
        member = whole.member
        async with self._database.transaction(NO_SERVER) as connection:
            if not await connection.first(_IS_STILL_OWED, whole.id):
                return  # The member has deleted their record or their data meanwhile.
            same = await connection.first(_SAME_MATCH, member, kept.fingerprint)
            if same and same["moved_first"] == kept.moved_first:
                quality = Quality(*(same[name] for name in Quality._fields))
                if quality.is_better_than(kept.quality) and same["whole"]:
                    return
                if not kept.quality.is_better_than(quality):
                    sql = "UPDATE performances SET whole = ?, player_in_whole = ? WHERE review = ?"
                    await connection.run(sql, whole.id, kept.player, same["review"])
                    return
            await connection.run("DELETE FROM reviews WHERE id = ?", same and same["review"])
            await _insert(connection, whole, kept, now)
            oldest = f"SELECT review {_NEWEST_FIRST} LIMIT -1 OFFSET ?"
            await connection.run(f"DELETE FROM reviews WHERE id IN ({oldest})", member, MOST_MATCHES_KEPT)

    async def matches(self, member: int) -> list[RecordedMatch]:
        """Lists the whole record, newest first."""
        rows = await self._reader.run(f"SELECT review, whole, player, figures {_NEWEST_FIRST}", member)
        return [
            RecordedMatch(review, whole, player, performance_from_json(figures))
            for review, whole, player, figures in rows
        ]

    async def delete(self, member: int, review: int | None = None) -> None:
        """Deletes one match or, with none named, the whole record and its names."""
        async with self._database.transaction() as connection:
            sql = "DELETE FROM reviews WHERE member = ? AND kept AND id = coalesce(?, id)"
            await connection.run(sql, member, review)
            if review is None:
                await connection.run("DELETE FROM claims WHERE member = ?", member)
                await connection.run(
                    "DELETE FROM duties WHERE member = ? AND kind = ?", member, DutyKind.RECORD
                )
        await erase_what_was_deleted(self._database)

    async def blunders(
        self, member: int, now: float, most: int, *, only_due: bool = False, kind: str | None = None
    ) -> list[Blunder]:
        """Lists blunders that are not yet put right: the due ones, with those under way first, and then the unasked."""
        rows = await self._reader.run(
            """
            SELECT id, (SELECT reviews.review FROM reviews WHERE reviews.id = blunders.review), page, graded
            FROM blunders WHERE member = ?1 AND due_at IS NOT NULL AND (due_at <= ?2 OR NOT ?3)
                AND iif(?4 IS NULL, review IS NOT NULL OR ?3, ?4 IN (stage, slip))
            ORDER BY due_at > ?2, (graded IS NULL) = (due_at <= ?2), loss DESC LIMIT ?5
            """,
            member, now, only_due, kind, most,
        )  # fmt: skip
        return [Blunder(*row) for row in rows]

    async def blunders_left(self, member: int) -> dict[Weakness, int]:
        """Counts the blunders that are not yet put right. One with the cube counts for its stage and for its kind."""
        sql = "SELECT stage, slip, count(*) FROM blunders WHERE member = ? AND due_at IS NOT NULL GROUP BY stage, slip"
        rows = await self._reader.run(sql, member)
        counts = {kind: sum(row[2] for row in rows if word in row[:2]) for word, kind in WEAKNESSES.items()}
        return {kind: count for kind, count in counts.items() if count}

    async def save(self, member: int, graded: Graded, now: float) -> None:
        """A position that is saved again starts afresh. The oldest make room."""
        own = "FROM blunders WHERE member = ?1 AND review IS NULL"
        async with self._database.transaction() as connection:
            await connection.run(
                f"DELETE {own} AND json_extract(graded, '$[0]') IN (?2, ?3)",
                member,
                *spellings(graded.puzzle.position),
            )
            await connection.run(
                "INSERT INTO blunders (member, page, stage, loss, due_at, graded) VALUES (?, 0, ?, 0, ?, ?)",
                member, SAVED, Miss.made(now).due_at, graded.to_json(),
            )  # fmt: skip
            oldest = f"SELECT id {own} ORDER BY due_at IS NULL, id DESC LIMIT -1 OFFSET ?2"
            await connection.run(f"DELETE FROM blunders WHERE id IN ({oldest})", member, MOST_SAVED)

    async def note_puzzle(self, blunder: int, graded: str | None) -> None:
        """A blunder that gives no puzzle is never asked."""
        sql = "UPDATE blunders SET graded = ?1, due_at = iif(?1 IS NULL, NULL, due_at) WHERE id = ?2"
        await self._database.write(sql, graded, blunder)


async def _owe_records(connection: Connection, seats: Sequence[ReviewSeat], now: float) -> None:
    for review, player in seats:
        for server, member in await connection.run("SELECT server, member FROM reviews WHERE id = ?", review):
            await owe(connection, DutyKind.RECORD, server, review, now, member, player=player)


async def _insert(connection: Connection, whole: StoredReview, kept: KeptMatch, now: float) -> None:
    member, performance = whole.member, kept.performance
    [(review,)] = await connection.run(
        "INSERT INTO reviews (server, channel, member, spoilered, private, kept, digest, added_at, match, review) "
        "VALUES (?, 0, ?, 0, 1, 1, x'', ?, ?, ?) RETURNING id",
        NO_SERVER, member, now, kept.match, kept.review,
    )  # fmt: skip
    await connection.run(
        "INSERT INTO performances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        review, whole.id, member, kept.fingerprint, kept.player, performance.day, performance.totals.overall.decisions,
        performance_to_json(performance), kept.player, kept.moved_first,
    )  # fmt: skip
    await connection.run(
        "INSERT INTO named_in_reviews SELECT ?, member, seat FROM named_in_reviews WHERE review = ?",
        review,
        whole.id,
    )
    for blunder in kept.blunders:
        await connection.run(
            "INSERT INTO blunders (review, member, page, stage, slip, loss, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
            review, member, *blunder, Miss.made(now).due_at,
        )  # fmt: skip
