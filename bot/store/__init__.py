"""Everything that is kept, in one SQLite file. All the SQL is in this package."""

from pathlib import Path

from .ballots import Ballots
from .competitions import Competitions
from .dailies import Dailies
from .database import Database, Table
from .duties import StoredDuties
from .game_tables import GameTables
from .history import History
from .members import Members
from .messages import StoredReplies, WhatIfs
from .players import Players
from .privacy import Privacy
from .puzzles import Puzzles
from .records import Records
from .results import Results
from .reviews import Batches, Reviews
from .servers import Servers
from .sets import Sets
from .settings import StoredSettings
from .standings import Standings
from .stock import StoredStock


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.batches = Batches(database)
        self.records = Records(database)
        self.dailies = Dailies(database)
        self.duties = StoredDuties(database)
        self.ballots = Ballots(database)
        self.competitions = Competitions(database)
        self.game_tables = GameTables(database)
        self.players = Players(database)
        self.results = Results(database)
        self.history = History(database)
        self.members = Members(database)
        self.puzzles = Puzzles(database)
        self.replies = StoredReplies(database)
        self.reviews = Reviews(database)
        self.servers = Servers(database)
        self.sets = Sets(database)
        self.settings = StoredSettings(database)
        self.standings = Standings(database)
        self.stock = StoredStock(database)
        self.what_ifs = WhatIfs(database)
        self.privacy = Privacy(database, [each for each in vars(self).values() if isinstance(each, Table)])

    @classmethod
    async def open(cls, path: Path) -> "Store":
        """Makes or upgrades the file. Raises SetupError, and changes nothing, if it is not one to use."""
        return cls(await Database.open(path))

    async def close(self) -> None:
        await self.database.close()
