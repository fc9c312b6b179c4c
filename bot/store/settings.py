"""What servers, channels and members have chosen."""

from dataclasses import astuple

from ..settings import Overrides
from .database import PersonalData, Table

WHOLE_SERVER = 0

# In both, a null leaves the stored value as it is.
_CHANGE_PLACE = """
    INSERT INTO place_settings (server, channel, replies, live_match, theme, home, pictures)
    VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET
        replies = coalesce(excluded.replies, replies), live_match = coalesce(excluded.live_match, live_match),
        theme = coalesce(excluded.theme, theme), home = coalesce(excluded.home, home),
        pictures = coalesce(excluded.pictures, pictures)
"""
_CHANGE_MEMBER = """
    INSERT INTO member_settings (member, theme, home) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET theme = coalesce(excluded.theme, theme), home = coalesce(excluded.home, home)
"""


class StoredSettings(Table):
    PERSONAL_DATA = (PersonalData("member_settings", "board", "theme, home"),)

    async def of_server(self, server: int) -> dict[int, Overrides]:
        """Returns the choices by channel, with WHOLE_SERVER first."""
        sql = """
            SELECT channel, replies, live_match, theme, home, pictures FROM place_settings
            WHERE server = ? ORDER BY channel
        """
        return {channel: Overrides.read(*chosen) for channel, *chosen in await self._reader.run(sql, server)}

    async def of_member(self, member: int) -> Overrides:
        row = await self._reader.first("SELECT theme, home FROM member_settings WHERE member = ?", member)
        return Overrides.read(theme=row["theme"], home=row["home"]) if row else Overrides()

    async def change_place(self, server: int, channel: int, changes: Overrides, *, reset: bool) -> None:
        async with self._database.transaction(server) as connection:
            if reset:
                await connection.run(
                    "DELETE FROM place_settings WHERE server = ? AND channel = ?", server, channel
                )
            if changes:
                await connection.run(_CHANGE_PLACE, server, channel, *astuple(changes))

    async def change_member(self, member: int, changes: Overrides, *, reset: bool) -> None:
        """A member chooses only how boards look."""
        async with self._database.transaction() as connection:
            if reset:
                await connection.run("DELETE FROM member_settings WHERE member = ?", member)
            if changes:
                await connection.run(_CHANGE_MEMBER, member, changes.theme, changes.home)
