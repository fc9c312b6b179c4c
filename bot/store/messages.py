"""What the bot must remember of its own messages: which post each answers, and what What if changed in it."""

from typing import NamedTuple

from ..place import Place
from .database import SERVER, PersonalData, Table


class StoredReply(NamedTuple):
    channel: int
    message: int
    is_a_review: bool


class StoredReplies(Table):
    EXPIRING = "replies"

    async def add(self, place: Place, post: int, message: int, now: float) -> None:
        sql = "INSERT INTO replies VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET message = excluded.message"
        await self._database.write(sql, post, place.server, place.channel, message, now, server=place.server)

    async def to(self, post: int) -> StoredReply | None:
        row = await self._reader.first(
            "SELECT channel, message, is_a_review FROM replies WHERE post = ?", post
        )
        return StoredReply(*row) if row else None

    async def note_review(self, message: int) -> None:
        await self._database.write("UPDATE replies SET is_a_review = 1 WHERE message = ?", message)

    async def remove(self, message: int) -> None:
        await self._database.write("DELETE FROM replies WHERE message = ?", message)


class WhatIfs(Table):
    PERSONAL_DATA = (PersonalData("what_ifs", "what_ifs", f"{SERVER}, change"),)
    EXPIRING = "what_ifs"

    async def add(self, place: Place, message: int, change: str, now: float) -> None:
        sql = "INSERT INTO what_ifs VALUES (?, ?, ?, ?, ?)"
        await self._database.write(sql, message, place.server, place.member, change, now, server=place.server)

    async def made_in(self, message: int) -> list[str]:
        rows = await self._reader.run("SELECT change FROM what_ifs WHERE message = ? ORDER BY rowid", message)
        return [change for (change,) in rows]
