from types import SimpleNamespace

import pytest

from pippish.bot.config import Config
from pippish.bot.errors import SetupError


def test_the_rate_and_the_workers_come_from_the_environment(monkeypatch):
    assert (Config.from_environment().request_rate, Config.from_environment().workers) == (38, 2)
    monkeypatch.setenv("PIPPISH_REQUEST_RATE", " 400 ")
    monkeypatch.setenv("PIPPISH_WORKERS", "6")
    assert (Config.from_environment().request_rate, Config.from_environment().workers) == (400, 6)


@pytest.mark.parametrize("variable", ["PIPPISH_REQUEST_RATE", "PIPPISH_WORKERS"])
@pytest.mark.parametrize("value", ["0", "-1", "two", "2.5", "1e9"])
def test_a_bad_number_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=variable):
        Config.from_environment()


@pytest.mark.parametrize(
    ("cores", "gigabytes", "engines"), [(2, 24, 2), (4, 0.4, 1), (4, 1.9, 2), (64, 256, 8)]
)
def test_the_engines_follow_the_machine_unless_they_are_set(monkeypatch, cores, gigabytes, engines):
    monkeypatch.delenv("PIPPISH_ENGINES")
    monkeypatch.setattr("loky.cpu_count", lambda: cores)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))
    assert Config.from_environment().engines == engines
    monkeypatch.setenv("PIPPISH_ENGINES", "12")
    assert Config.from_environment().engines == 12
