"""What the cogs depend on, built in one place."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

from .config import Config
from .connection.pacer import Pacer
from .jobs.duties import Duties
from .jobs.long_jobs import LongJobs
from .practice.stock import Stock
from .store import Store
from .store.lock import sole_use
from .work.analyst import Analyst
from .work.pictures import PictureReader
from .work.shutdown import Shutdown
from .work.threads import Threads

_GRACE = 2.5  # Seconds. A job that is already on a thread cannot be cancelled, and may take a few more.
_ENGINE_NICENESS = 10  # Boards and acknowledgements come before the engine.


@dataclass(frozen=True)
class Services:
    config: Config
    store: Store
    threads: Threads
    analyst: Analyst
    long_jobs: LongJobs
    duties: Duties
    stock: Stock
    pacer: Pacer
    shutdown: Shutdown
    pictures: PictureReader
    _lock: ExitStack

    @classmethod
    async def open(cls, config: Config) -> Self:
        """Raises SetupError if the database cannot be used, or another process is using it."""
        with ExitStack() as lock:
            lock.enter_context(sole_use(config.database))
            store = await Store.open(config.database)
            threads = Threads(config.workers)
            shutdown = Shutdown()
            analyst = Analyst(threads, config.engine, _ENGINE_NICENESS, engines=config.engines)
            return cls(
                config=config,
                store=store,
                threads=threads,
                analyst=analyst,
                long_jobs=LongJobs(),
                duties=Duties(store.duties, shutdown),
                stock=Stock(store, analyst, config),
                pacer=Pacer(config.request_rate),
                shutdown=shutdown,
                pictures=PictureReader(),
                _lock=lock.pop_all(),
            )

    async def close(self) -> None:
        """Finishes the work under way, if that is quick, and leaves no thread or process behind."""
        await self.shutdown.finish(_GRACE)
        self.threads.close()
        await self.analyst.close()
        await self.pictures.close()
        await self.store.close()
        self._lock.close()
