"""Each server's secret and season, and what happens to its data when the bot is removed."""

import hmac

from .database import Connection, Table

DAY = 24 * 60 * 60
KEPT_FOR = 30 * DAY


async def keyed_hash(connection: Connection, server: int, text: str) -> bytes:
    """Returns a hash that cannot be guessed without the server's secret."""
    [(secret,)] = await connection.run("SELECT secret FROM servers WHERE id = ?", server)
    return hmac.digest(secret, text.encode(), "sha256")


class Servers(Table):
    async def season(self, server: int) -> int:
        row = await self._reader.first("SELECT season FROM servers WHERE id = ?", server)
        return int(row["season"]) if row else 1

    async def end_season(self, server: int, season: int, now: float) -> bool:
        """Clears the leaderboards and keeps the answers. Returns False if that season has already ended."""
        async with self._database.transaction(server) as connection:
            ended = await connection.run(
                "UPDATE servers SET season = season + 1, season_began_at = ? WHERE id = ? AND season = ? RETURNING id",
                now, server, season,
            )  # fmt: skip
            if ended:
                await connection.run("DELETE FROM totals WHERE server = ?", server)
            return bool(ended)

    async def note_removal(self, server: int, bot: int, now: float) -> None:
        await self._database.write(
            "UPDATE servers SET removed_at = ?, removed_bot = ? WHERE id = ?", now, bot, server
        )

    async def note_presence(self, server: int) -> None:
        # Every server is announced at every start, so look before taking the write lock.
        if await self._reader.first("SELECT 1 FROM servers WHERE id = ? AND removed_at IS NOT NULL", server):
            await self._database.write(
                "UPDATE servers SET removed_at = NULL, removed_bot = NULL WHERE id = ?", server
            )

    async def expired(self, bot: int, now: float) -> list[int]:
        """Lists the servers that removed this bot long enough ago for their data to go."""
        sql = "SELECT id FROM servers WHERE removed_bot = ? AND removed_at <= ?"
        return [row["id"] for row in await self._reader.run(sql, bot, now - KEPT_FOR)]

    async def delete(self, server: int) -> None:
        await self._database.write("DELETE FROM servers WHERE id = ?", server)
