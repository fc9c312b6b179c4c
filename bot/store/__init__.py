"""Everything that is kept, in one SQLite file. All the SQL is in this package."""

from pathlib import Path

from .dailies import Dailies
from .database import Database
from .members import Members
from .puzzles import Puzzles
from .servers import Servers
from .settings import StoredSettings
from .standings import Standings


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.dailies = Dailies(database)
        self.members = Members(database)
        self.puzzles = Puzzles(database)
        self.servers = Servers(database)
        self.settings = StoredSettings(database)
        self.standings = Standings(database)

    @classmethod
    async def open(cls, path: Path) -> "Store":
        """Makes or upgrades the file. Raises SetupError, and changes nothing, if it is not one to use."""
        return cls(await Database.open(path))

    async def close(self) -> None:
        await self.database.close()
