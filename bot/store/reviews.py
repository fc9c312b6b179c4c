"""Matches, their reviews, and who is waiting for one."""

import hashlib
from typing import NamedTuple

from ..place import NO_SERVER, Place
from .database import Table
from .servers import DAY, ensure_server

KEPT_FOR = 30 * DAY
MOST_PER_MEMBER = 100


class StoredReview(NamedTuple):
    """The JSON is read only when it is needed, and off the event loop."""

    id: int
    spoilered: bool
    match: str
    review: str | None


class Request(NamedTuple):
    message: int
    review: int
    place: Place
    private: bool
    restarts: int = 0


class Reviews(Table):
    async def add(self, place: Place, match: str, review: str | None, *, spoilered: bool, now: float) -> int:
        """A member's match is kept once in a channel, however often they post it. Their oldest make room."""
        digest = hashlib.sha256(f"{match} {review}".encode("ascii")).digest()
        same = place.server, place.channel, place.member, spoilered, digest
        async with self._database.transaction() as connection:
            await ensure_server(connection, place.server)
            rows = await connection.run(
                "UPDATE reviews SET added_at = ? "
                "WHERE (server, channel, member, spoilered, digest) = (?, ?, ?, ?, ?) RETURNING id",
                now, *same,
            )  # fmt: skip
            rows = rows or await connection.run(
                "INSERT INTO reviews VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                *same,
                now,
                match,
                review,
            )
            oldest = (
                "SELECT id FROM reviews WHERE member = ? ORDER BY added_at DESC, id DESC LIMIT -1 OFFSET ?"
            )
            await connection.run(f"DELETE FROM reviews WHERE id IN ({oldest})", place.member, MOST_PER_MEMBER)
            return int(rows[0]["id"])

    async def get(self, place: Place, review: int, now: float) -> StoredReview | None:
        """In its own server or conversation, and in DMs for the member whose match it is."""
        row = await self._reader.first(
            "SELECT * FROM reviews WHERE id = ? AND added_at > ?", review, now - KEPT_FOR
        )
        if not row:
            return None
        if place.server == NO_SERVER:
            may_see = place.member == row["member"] or place.channel == row["channel"]
        else:
            may_see = place.server == row["server"]
        return StoredReview(review, bool(row["spoilered"]), row["match"], row["review"]) if may_see else None

    async def of_the_same_match(self, review: int) -> list[str]:
        """Every analysis that there is of this very match. Whoever has the file could have had it made."""
        rows = await self._reader.run(
            "SELECT DISTINCT review FROM reviews "
            "WHERE digest = (SELECT digest FROM reviews WHERE id = ?) AND review IS NOT NULL",
            review,
        )
        return [text for (text,) in rows]

    async def finish(self, review: int, analysed: str) -> None:
        await self._database.write("UPDATE reviews SET review = ? WHERE id = ?", analysed, review)

    async def expire(self, now: float) -> None:
        expired = "FROM reviews WHERE added_at <= ?"
        if await self._reader.first(f"SELECT 1 {expired}", now - KEPT_FOR):  # Spares a write.
            await self._database.write(f"DELETE {expired}", now - KEPT_FOR)

    async def note_request(self, request: Request) -> None:
        place = request.place
        await self._database.write(
            "REPLACE INTO review_requests SELECT ?, id, ?, ?, ?, ?, 0 FROM reviews WHERE id = ?",
            request.message, place.channel, place.parent, place.member, request.private, request.review,
        )  # fmt: skip

    async def drop_request(self, message: int) -> None:
        await self._database.write("DELETE FROM review_requests WHERE message = ?", message)

    async def interrupted_requests(self) -> list[Request]:
        """Call this once at a start, which it counts."""
        if not await self._reader.first("SELECT 1 FROM review_requests"):
            return []
        await self._database.write("UPDATE review_requests SET restarts = restarts + 1")
        rows = await self._reader.run(
            "SELECT requests.*, server FROM review_requests AS requests "
            "JOIN reviews ON id = requests.review ORDER BY message"
        )
        return [
            Request(message, review, Place(server, channel, parent, member), bool(private), restarts)
            for message, review, channel, parent, member, private, restarts, server in rows
        ]
