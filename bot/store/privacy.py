"""Exports and deletes what is held about a member, in every table that declares personal data."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO, TextIOWrapper
from itertools import count
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from .database import Database, Table
from .duties import erase_what_was_deleted
from .files import read_only
from .puzzles import forget_puzzles_answered
from .servers import KEPT_FOR

LARGEST_PART = 7 * 2**20  # Discord takes 10 MiB, and a part runs over by at most one match.
_NAME = "pippish.json"
_JSON_COLUMNS = {"match", "figures", "faults", "results", "competitions"}


class ExportPart(NamedTuple):
    name: str
    contents: bytes


class Privacy:
    def __init__(self, database: Database, tables: Sequence[Table]) -> None:
        self._database = database
        self._tables = tables
        self._expiring = [table for table in tables if table.EXPIRING]
        self.personal_data = [data for table in tables for data in table.PERSONAL_DATA]

    async def forget(self, member: int, server: int | None = None) -> int:
        """Deletes a member's quiz entries in one server, or everything about them. Returns how many answers went."""
        async with self._database.transaction() as connection:
            answers = await forget_puzzles_answered(connection, member, server)
            for table in self._tables if server is None else ():
                await table.before_forgetting(connection, member)
            for data in self.personal_data:
                if server is None:
                    await connection.run(f"DELETE FROM {data.table} WHERE member = ?", member)
                elif data.is_quiz_entry:
                    await connection.run(
                        f"DELETE FROM {data.table} WHERE member = ? AND server = ?", member, server
                    )
        await erase_what_was_deleted(self._database)
        return answers

    async def expire(self, now: float) -> None:
        for table in self._expiring:
            sql = f"DELETE FROM {table.EXPIRING} WHERE added_at <= ? AND NOT {table.UNLESS}"
            await self._database.write(sql, now - KEPT_FOR)

    def export(self, member: int, as_shown: Callable[[str], str] = str) -> Iterator[ExportPart]:
        """Yields one JSON file or, if that is too large, zipped parts with the same keys. Each step blocks.

        `as_shown` takes a review's JSON, and leaves out what the member may not see yet.
        """
        with read_only(self._database.path) as database:
            database.row_factory = sqlite3.Row
            unwritten = {
                key: database.execute(
                    f"SELECT {columns} FROM {table} {joined_to} WHERE {table}.member = ? {order}", (member,)
                )
                for table, key, columns, joined_to, order, _ in self.personal_data
            }
            for number in count(1):
                packed = _packed(member, unwritten, as_shown)
                is_last = packed.tell() <= LARGEST_PART
                with ZipFile(packed) as archive:
                    if number == 1 and is_last and archive.getinfo(_NAME).file_size <= LARGEST_PART:
                        yield ExportPart(_NAME, archive.read(_NAME))
                    else:
                        name = "pippish.zip" if number == 1 else f"pippish-{number}.zip"
                        yield ExportPart(name, packed.getvalue())
                if is_last:
                    return


def _packed(member: int, unwritten: dict[str, sqlite3.Cursor], as_shown: Callable[[str], str]) -> BytesIO:
    """Zips rows until there are no more or the part is full. Only one row is in memory at a time."""
    packed = BytesIO()
    with (
        ZipFile(packed, "w", ZIP_DEFLATED) as archive,
        TextIOWrapper(archive.open(_NAME, "w"), "ascii") as file,
    ):
        file.write(f'{{"member": "{member}"')
        for key, rows in unwritten.items():
            file.write(f',\n"{key}": [')
            separator = "\n"
            while packed.tell() <= LARGEST_PART and (row := rows.fetchone()):
                entry = dict(row)
                entry |= {column: json.loads(entry[column]) for column in entry.keys() & _JSON_COLUMNS}
                if "match" in entry:
                    entry["review"] = row["review"] and json.loads(as_shown(row["review"]))
                file.write(separator + json.dumps(entry))
                separator = ",\n"
            file.write("]")
        file.write("}\n")
    return packed
