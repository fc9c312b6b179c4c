import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from pippish.backgammon.solver import load_tables

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def tables():
    load_tables()


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """Every test gets a database of its own, and never the operator's token."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN_FILE", raising=False)
    monkeypatch.setenv("PIPPISH_DATABASE", str(tmp_path / "data" / "pippish.sqlite3"))
    return tmp_path / "data" / "pippish.sqlite3"
