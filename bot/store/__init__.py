"""Everything that is kept, in one SQLite file. All the SQL is in this package."""

from pathlib import Path

from .announcements import Announcements
from .dailies import Dailies
from .database import Database
from .history import History
from .members import Members
from .puzzles import Puzzles
from .reviews import Reviews
from .servers import Servers
from .sets import Sets
from .settings import StoredSettings
from .standings import Standings
from .stock import StoredStock


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.announcements = Announcements(database)
        self.dailies = Dailies(database)
        self.history = History(database)
        self.members = Members(database)
        self.puzzles = Puzzles(database)
        self.reviews = Reviews(database)
        self.servers = Servers(database)
        self.sets = Sets(database)
        self.settings = StoredSettings(database)
        self.standings = Standings(database)
        self.stock = StoredStock(database)

    @classmethod
    async def open(cls, path: Path) -> "Store":
        """Makes or upgrades the file. Raises SetupError, and changes nothing, if it is not one to use."""
        return cls(await Database.open(path))

    async def close(self) -> None:
        await self.database.close()
