"""Keeps puzzles ready, so that neither a member nor a day's dailies wait for them to be made."""

import asyncio
import logging
import secrets
import sqlite3
from collections import Counter
from contextlib import suppress
from math import ceil

from pippish.backgammon.puzzles import Kind, Level
from pippish.backgammon.puzzles.misses import Worked
from pippish.render.words.markdown import markdown
from pippish.render.words.solutions import explanation

from ..config import Config, EngineUse
from ..errors import BusyError, EngineError
from ..store.records import Explained, Graded
from ..store.stock import Shelf, StoredStock
from ..work.analyst import Analyst
from ..work.queue import IDLE_WORK, Requester

log = logging.getLogger(__name__)

_RANKED_MIX_KEEPS = 5  # Times as many as a drill.
_BETWEEN_LOOKS = 60  # Seconds, when nothing is taken. A new daily needs its puzzle too.


def with_its_text(worked: Worked) -> Graded:
    solution, working = explanation(worked)
    return Graded(worked.puzzle, Explained(markdown(solution), markdown(working)))


class Stock:
    def __init__(self, stored: StoredStock, analyst: Analyst, config: Config) -> None:
        self._stored, self._analyst, self._size = stored, analyst, config.stock
        self._uses_engine = config.engine is EngineUse.ON  # Or else, once one of its puzzles is asked for.
        self._taken_from = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    async def take(self, kind: Kind, level: Level | None, requester: Requester) -> Graded:
        """Makes one if none is ready. Raises BusyError, or EngineError for a kind that needs the engine."""
        if kind.needs_engine:
            self._analyst.engine.require()
        graded = await self._stored.take(kind, level)
        graded = graded or await self._make((kind, level or secrets.choice(list(Level))), requester)
        self._uses_engine |= kind.needs_engine
        self._taken_from.set()
        return graded

    def start(self) -> None:
        if self._size:
            self._keeper = asyncio.create_task(self._keep_full())

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def fill(self) -> None:
        """One puzzle at a time, behind all other work."""
        while shelf := await self._emptiest():
            try:
                await self._stored.add(shelf, await self._make(shelf, IDLE_WORK))
            except EngineError as error:
                self._uses_engine = False
                log.info("No more contact puzzles will be made until one is asked for. %s", error)

    async def _keep_full(self) -> None:
        while True:
            self._taken_from.clear()
            try:
                await self.fill()
            except (BusyError, sqlite3.OperationalError):
                await asyncio.sleep(_BETWEEN_LOOKS)  # Members are told of these, and their work comes first.
            except Exception:
                log.exception("Making a puzzle failed.")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken_from.wait(), _BETWEEN_LOOKS)

    async def _emptiest(self) -> Shelf | None:
        """None when all are full. Between equals the engine's come last, since they are slow."""
        held, wanted = await self._stored.counts(), await self._wanted()
        short = [shelf for shelf in wanted - held if self._uses_engine or not shelf[0].needs_engine]
        return min(
            short, key=lambda shelf: (held[shelf] / wanted[shelf], shelf[0].needs_engine), default=None
        )

    async def _wanted(self) -> Counter[Shelf]:
        dailies, wanted = await self._stored.dailies_to_supply(), Counter[Shelf]()
        for kind in Kind:
            for_members = self._size * (_RANKED_MIX_KEEPS if kind is Kind.CUBE else 1)
            for level in Level:
                wanted[kind, level] = (
                    for_members + dailies[kind, level] + ceil(dailies[kind, None] / len(Level))
                )
        return wanted

    async def _make(self, shelf: Shelf, requester: Requester) -> Graded:
        return with_its_text(await self._analyst.make_puzzle(secrets.token_bytes(16), *shelf, requester))
