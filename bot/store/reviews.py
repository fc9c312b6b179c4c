"""Matches and their reviews."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from ..models.tables import FORMER_MEMBER
from ..place import NO_SERVER, Place
from .database import SERVER, Connection, PersonalData, Table, as_date
from .servers import KEPT_FOR

MOST_PER_MEMBER = 100


class StoredReview(NamedTuple):
    """The match and the review are JSON, which is read only when it is needed, and off the event loop."""

    id: int
    server: int
    member: int
    spoilered: bool
    match: str
    review: str | None
    kept: bool = False  # It is the cut-down copy in a member's record.


def _stored(row: sqlite3.Row) -> StoredReview:
    return StoredReview(
        row["id"],
        row["server"],
        row["member"],
        bool(row["spoilered"]),
        row["match"],
        row["review"],
        bool(row["kept"]),
    )


class Added(NamedTuple):
    review: int
    pushed_out: int  # This many finished reviews made room for it.


class Reviews(Table):
    PERSONAL_DATA = (
        PersonalData("reviews", "reviews", f"{SERVER}, match, review, {as_date('added_at')}"),
        PersonalData("named_in_reviews", "named_in_opponents_reviews", "seat"),
    )
    EXPIRING = "reviews"
    UNLESS = "kept"

    async def before_forgetting(self, connection: Connection, member: int) -> None:
        """An opponent keeps their review and their record, without the name."""
        for review, seat in await connection.run(
            "SELECT review, seat FROM named_in_reviews WHERE member = ?", member
        ):
            await connection.run(
                "UPDATE reviews SET match = json_set(match, ?2, ?3), review = json_set(review, ?2, ?3), digest = x'', "
                "reusable = 0 WHERE id = ?1",
                review, f"$.heading[0][{seat}]", FORMER_MEMBER,
            )  # fmt: skip
            sql = "UPDATE performances SET figures = json_set(figures, '$.opponent', ?) WHERE review = ?"
            await connection.run(sql, FORMER_MEMBER, review)
            sql = "UPDATE puzzles SET caption = NULL WHERE blunder IN (SELECT id FROM blunders WHERE review = ?)"
            await connection.run(sql, review)

    async def note_opponent(self, review: int, member: int, seat: int) -> None:
        await self._database.write("REPLACE INTO named_in_reviews VALUES (?, ?, ?)", review, member, seat)

    async def add(
        self, place: Place, match: str, review: str | None, *, spoilered: bool, private: bool, now: float
    ) -> Added:
        """A member's match is kept once in a channel, however often they post it. Their oldest make room."""
        digest = hashlib.sha256(f"{match} {review}".encode("ascii")).digest()
        columns = "server, channel, member, spoilered, private, digest"
        same = place.server, place.channel, place.member, spoilered, private, digest
        async with self._database.transaction(place.server) as connection:
            rows = await connection.run(
                f"UPDATE reviews SET added_at = ? WHERE ({columns}) = (?, ?, ?, ?, ?, ?) RETURNING id",
                now,
                *same,
            )
            rows = rows or await connection.run(
                f"INSERT INTO reviews ({columns}, added_at, match, review, reusable) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                *same, now, match, review, review is not None,
            )  # fmt: skip
            oldest = (
                "SELECT id FROM reviews WHERE member = ? AND NOT kept "
                "ORDER BY added_at DESC, id DESC LIMIT -1 OFFSET ?"
            )
            deleted = await connection.run(
                f"DELETE FROM reviews WHERE id IN ({oldest}) RETURNING review IS NOT NULL",
                place.member,
                MOST_PER_MEMBER,
            )
            return Added(rows[0]["id"], sum(was_reviewed for (was_reviewed,) in deleted))

    async def get(self, place: Place, review: int, now: float) -> StoredReview | None:
        """A review opens in its own server or conversation, and in its member's DMs. A private one is theirs alone."""
        row = await self._reader.first(
            "SELECT * FROM reviews WHERE id = ? AND (kept OR added_at > ?)", review, now - KEPT_FOR
        )
        if not row or (row["private"] and place.member != row["member"]):
            return None
        if place.server == NO_SERVER:
            may_see = place.member == row["member"] or place.channel == row["channel"]
        else:
            may_see = place.server == row["server"]
        return _stored(row) if may_see or row["kept"] else None

    async def by_id(self, review: int) -> StoredReview | None:
        """Finds a review for the bot's own use. `get` finds one to show."""
        row = await self._reader.first("SELECT * FROM reviews WHERE id = ?", review)
        return _stored(row) if row else None

    async def make_public(self, review: int, place: Place) -> None:
        await self._database.write(
            "UPDATE reviews SET private = 0 WHERE id = ? AND server = ? AND NOT kept", review, place.server
        )

    async def reusable(self, review: int) -> str | None:
        """Finds a whole review of this very match. Whoever has the file could have had it made."""
        sql = (
            "SELECT review FROM reviews WHERE reusable AND digest = (SELECT digest FROM reviews WHERE id = ?)"
        )
        row = await self._reader.first(sql, review)
        return row["review"] if row else None

    async def finish(self, review: int, text: str, *, reusable: bool) -> None:
        """The names are the match's, since one may have been forgotten while it was being reviewed."""
        await self._database.write(
            "UPDATE reviews SET review = iif(digest = x'', json_set(?1, "
"'$.heading[0]', json_extract(match, '$.heading[0]')), ?1), "
            "reusable = ?2 AND digest != x'' WHERE id = ?3",
            text, reusable, review,
        )  # fmt: skip

    async def discard_unwanted(self, batch: int) -> None:
        """Deletes a batch's matches, but not those that have been reviewed, or whose review is owed to someone."""
        in_batches = "SELECT value FROM batches, json_each(batches.reviews) WHERE batches.id"
        owed = "SELECT json_extract(details, '$.batch') FROM duties WHERE kind = 'review'"
        await self._database.write(
            f"DELETE FROM reviews WHERE review IS NULL AND id IN ({in_batches} = ?) "
            f"AND id NOT IN ({in_batches} IN ({owed}))",
            batch,
        )

    async def discard_from(self, channel: int) -> None:
        await self._database.write("DELETE FROM reviews WHERE channel = ?", channel)
        await self._database.write("DELETE FROM batches WHERE channel = ?", channel)


class Batch(NamedTuple):
    """The matches that were posted together, of which there may be only one."""

    reviews: Sequence[int]
    faults: Sequence[tuple[str, str]] = ()  # These are a name and a sentence for each file that was left out.
    pushed_out: int = 0  # This many of its member's older reviews made room for it.


class Batches(Table):
    PERSONAL_DATA = (PersonalData("batches", "batches", f"{SERVER}, faults, {as_date('added_at')}"),)
    EXPIRING = "batches"

    async def add(self, place: Place, batch: Batch, now: float) -> int:
        [(added,)] = await self._database.write(
            "INSERT INTO batches (server, channel, member, reviews, faults, pushed_out, added_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            place.server, place.channel, place.member, json.dumps(batch.reviews), json.dumps(batch.faults),
            batch.pushed_out, now, server=place.server,
        )  # fmt: skip
        return int(added)

    async def get(self, batch: int) -> Batch | None:
        row = await self._reader.first("SELECT reviews, faults, pushed_out FROM batches WHERE id = ?", batch)
        return (
            Batch(json.loads(row["reviews"]), json.loads(row["faults"]), row["pushed_out"]) if row else None
        )
