"""One bot to a database. Two would each post every daily."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import SetupError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Raises SetupError if another process is using it. The system lets go of the lock however a process ends."""
    real = database.resolve()
    lock = FileLock(
        real.with_name(f"{real.name}.lock"), blocking=False, thread_local=False, is_singleton=True
    )
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another Pippish is already using {database}; stop it, or give this one its own PIPPISH_DATABASE."
        ) from None
    except OSError as error:
        raise SetupError(
            f"Cannot write {database} ({error}); set PIPPISH_DATABASE to a writable place."
        ) from None
    try:
        yield
    finally:
        lock.release()
