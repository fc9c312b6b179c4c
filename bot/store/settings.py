"""What servers, channels and members have chosen."""

import sqlite3
from collections.abc import Iterable
from typing import Any

from .database import Table
from .servers import ensure_server

WHOLE_SERVER = 0
Chosen = dict[str, Any]
"""Settings by name. One that is not there is inherited."""

_OF_PLACES = ("replies", "live_match", "theme", "home")
_OF_MEMBERS = ("theme", "home")


def _chosen(row: sqlite3.Row | None, names: Iterable[str]) -> Chosen:
    return {name: row[name] for name in names if row[name] is not None} if row else {}


class Settings(Table):
    async def of_server(self, server: int) -> dict[int, Chosen]:
        """By channel, with WHOLE_SERVER first."""
        rows = await self._reader.run(
            "SELECT * FROM place_settings WHERE server = ? ORDER BY channel", server
        )
        return {row["channel"]: _chosen(row, _OF_PLACES) for row in rows}

    async def of_member(self, member: int) -> Chosen:
        return _chosen(
            await self._reader.first("SELECT * FROM member_settings WHERE member = ?", member), _OF_MEMBERS
        )

    async def change_place(self, server: int, channel: int, changes: Chosen, *, reset: bool) -> None:
        async with self._database.transaction() as connection:
            await ensure_server(connection, server)
            if reset:
                await connection.run(
                    "DELETE FROM place_settings WHERE server = ? AND channel = ?", server, channel
                )
            if changes:
                await connection.run(
                    _merge("place_settings", 2, _OF_PLACES), server, channel, *map(changes.get, _OF_PLACES)
                )

    async def change_member(self, member: int, changes: Chosen, *, reset: bool) -> None:
        async with self._database.transaction() as connection:
            if reset:
                await connection.run("DELETE FROM member_settings WHERE member = ?", member)
            if changes:
                await connection.run(
                    _merge("member_settings", 1, _OF_MEMBERS), member, *map(changes.get, _OF_MEMBERS)
                )


def _merge(table: str, keys: int, names: tuple[str, ...]) -> str:
    """An insert in which a null leaves the stored value as it is."""
    updates = ", ".join(f"{name} = coalesce(excluded.{name}, {name})" for name in names)
    return f"INSERT INTO {table} VALUES ({', '.join('?' * (keys + len(names)))}) ON CONFLICT DO UPDATE SET {updates}"
