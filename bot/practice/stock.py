"""Keeps puzzles ready, so that neither a member nor a day's dailies wait for them to be made."""

import logging
import secrets
from collections import Counter
from math import ceil

from pippish.backgammon.puzzles import Kind, Level
from pippish.backgammon.puzzles.misses import Worked
from pippish.render.words.markdown import markdown
from pippish.render.words.solutions import explanation

from ..config import Config, EngineUse
from ..errors import EngineError
from ..models.puzzles import Explained, Graded
from ..store import Store
from ..store.stock import Shelf
from ..work.analyst import Analyst
from ..work.queue import IDLE_WORK, Requester

log = logging.getLogger(__name__)

_RANKED_MIX_KEEPS = 5  # It keeps this many times as many as a drill does.


def with_its_text(worked: Worked) -> Graded:
    solution, working = explanation(worked)
    return Graded(worked.puzzle, Explained(markdown(solution), markdown(working)))


class Stock:
    def __init__(self, store: Store, analyst: Analyst, config: Config) -> None:
        self._store, self._analyst, self._size = store, analyst, config.stock
        self._uses_engine = config.engine is EngineUse.ON  # Otherwise the engine waits to be asked.

    async def take(self, kind: Kind, level: Level | None, requester: Requester) -> Graded:
        """Makes one if none is ready. Raises BusyError, or EngineError for a kind that needs the engine."""
        if kind.needs_engine:
            self._analyst.engine.require()
        graded = await self._store.stock.take(kind, level)
        graded = graded or await self._make((kind, level or secrets.choice(list(Level))), requester)
        self._uses_engine |= kind.needs_engine
        return graded

    async def fill(self, *_: object) -> None:
        """Makes the puzzles that are lacking, one at a time and behind all other work."""
        while self._size and (shelf := await self._emptiest()):
            try:
                await self._store.stock.add(shelf, await self._make(shelf, IDLE_WORK))
            except EngineError as error:
                self._uses_engine = False
                log.info("No more contact puzzles will be made until one is asked for. %s", error)

    async def _emptiest(self) -> Shelf | None:
        """Returns None when all are full. Between equals the engine's come last, since they are slow."""
        held, wanted = await self._store.stock.counts(), await self._wanted()
        short = [shelf for shelf in wanted - held if self._uses_engine or not shelf[0].needs_engine]
        return min(
            short, key=lambda shelf: (held[shelf] / wanted[shelf], shelf[0].needs_engine), default=None
        )

    async def _wanted(self) -> Counter[Shelf]:
        dailies, wanted = await self._store.stock.dailies_to_supply(), Counter[Shelf]()
        for kind in Kind:
            for_members = self._size * (_RANKED_MIX_KEEPS if kind is Kind.CUBE else 1)
            for level in Level:
                wanted[kind, level] = (
                    for_members + dailies[kind, level] + ceil(dailies[kind, None] / len(Level))
                )
        return wanted

    async def _make(self, shelf: Shelf, requester: Requester) -> Graded:
        return with_its_text(await self._analyst.make_puzzle(secrets.token_bytes(16), *shelf, requester))
