"""What the cogs depend on, built in one place."""

from dataclasses import dataclass, field

from .config import database_path
from .connection.pacer import Pacer
from .store import Store
from .work.engine import EnginePool
from .work.queue import Workers
from .work.shutdown import InHand

_GRACE = 2.5  # Seconds. The longest job that may then be running still ends within 5 of a stop.


@dataclass(frozen=True)
class Services:
    store: Store
    workers: Workers = field(default_factory=Workers)
    engine: EnginePool = field(default_factory=EnginePool)
    pacer: Pacer = field(default_factory=Pacer)
    in_hand: InHand = field(default_factory=InHand)

    @classmethod
    async def open(cls) -> "Services":
        return cls(await Store.open(database_path()))

    async def close(self) -> None:
        await self.in_hand.finish(_GRACE)
        await self.workers.close()
        await self.engine.close()
        await self.store.close()
