"""`pippish run`: starting, and stopping in good order."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from pippish.backgammon.solver import load_tables

from ..config import Config, read_token
from ..connection.account import logged_in, may_read_messages, plain_errors
from ..connection.client import PippishBot
from ..connection.login_limit import wait_to_start
from ..connection.portal import Severity, portal_findings
from ..store.files import prepare
from ..store.lock import sole_use
from ..work.allocator import return_freed_memory

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_SECONDS_TO_CLOSE = 4


class HidingFormatter(logging.Formatter):
    """Keeps the token out of every message and traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run() -> None:
    token, config = read_token(), Config.from_environment()
    handler = logging.StreamHandler()
    handler.setFormatter(HidingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
    sys.excepthook = lambda kind, error, trace: log.critical("Crashed", exc_info=(kind, error, trace))
    # No work is under way yet. A container's first process would otherwise ignore these.
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda *_: sys.exit(0))
    with sole_use(config.database):
        prepare(config.database)
        wait_to_start()
        return_freed_memory()
        load_tables()
        gc.freeze()  # Collections then skip everything that was loaded above.
        asyncio.run(_serve_until_stopped(token))
    log.info("Stopped.")


async def _serve_until_stopped(token: str) -> None:
    loop, serving = asyncio.get_running_loop(), asyncio.create_task(_serve(token))
    stopping = asyncio.Event()
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    serving.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving


async def _serve(token: str) -> None:
    async with logged_in(token) as client:
        message_content = may_read_messages(client)
        for finding in portal_findings(client):
            if finding.severity is not Severity.OK:
                log.warning(finding.text)
    bot = PippishBot(message_content=message_content)
    try:
        with plain_errors():
            await bot.start(token)
    finally:
        # Closing unloads the extension, which finishes the work under way.
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _SECONDS_TO_CLOSE)
