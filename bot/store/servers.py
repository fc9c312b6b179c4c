"""Each server's secret and season, and what happens to its data when the bot is removed."""

import hmac

from .database import Connection, Table

DAY = 24 * 60 * 60
KEPT_FOR = 30 * DAY


async def keyed_hash(connection: Connection, server: int, text: str) -> bytes:
    """Returns a hash that cannot be guessed without the server's secret."""
    [(secret,)] = await connection.run("SELECT secret FROM servers WHERE id = ?", server)
    return hmac.digest(secret, text.encode("utf-8"), "sha256")


class Servers(Table):
    async def season(self, server: int) -> int:
        row = await self._reader.first("SELECT season FROM servers WHERE id = ?", server)
        return int(row["season"]) if row else 1

    async def claim_greeting(self, server: int) -> bool:
        """Returns True only the first time. It is recorded before it is sent, so that none is ever sent twice."""
        if await self._reader.first("SELECT 1 FROM servers WHERE id = ? AND greeted", server):
            return False
        sql = "UPDATE servers SET greeted = 1 WHERE id = ? AND NOT greeted RETURNING id"
        return bool(await self._database.write(sql, server, server=server))

    async def note_removal(self, server: int, bot: int, now: float) -> None:
        await self._database.write(
            "UPDATE servers SET removed_at = ?, removed_bot = ? WHERE id = ?", now, bot, server
        )

    async def note_presence(self, server: int, bot: int) -> None:
        # Every server is announced at every start, so look before taking the write lock.
        is_news = "id = ?1 AND (removed_at IS NOT NULL OR seen_by IS NOT ?2)"
        if await self._reader.first(f"SELECT 1 FROM servers WHERE {is_news}", server, bot):
            sql = f"UPDATE servers SET removed_at = NULL, removed_bot = NULL, seen_by = ?2 WHERE {is_news}"
            await self._database.write(sql, server, bot)

    async def thought_present(self, bot: int) -> list[int]:
        """Lists the servers that this bot has been in, and has not seen itself removed from.

        A server with only reviews may never have had the bot, since a member's own install works anywhere.
        """
        has_had_a_bot = """
            id IN (SELECT server FROM schedules UNION SELECT server FROM place_settings UNION SELECT server FROM totals)
        """
        sql = f"SELECT id FROM servers WHERE id AND removed_at IS NULL AND iif(seen_by, seen_by = ?, {has_had_a_bot})"
        return [row["id"] for row in await self._reader.run(sql, bot)]

    async def expired(self, bot: int, now: float) -> list[int]:
        """Lists the servers that removed this bot long enough ago for their data to go."""
        sql = "SELECT id FROM servers WHERE removed_bot = ? AND removed_at <= ?"
        return [row["id"] for row in await self._reader.run(sql, bot, now - KEPT_FOR)]

    async def delete(self, server: int) -> None:
        await self._database.write("DELETE FROM servers WHERE id = ?", server)
