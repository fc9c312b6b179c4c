import numpy as np
import pytest

from pippish.backgammon.solver.cache import CachedTable


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:200], lambda data: data.replace(b"\x07", b"\x08")]
)
def test_a_damaged_table_is_rebuilt(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("PIPPISH_CACHE", str(tmp_path))
    builds = []

    def sevens():
        return CachedTable("sevens", lambda: builds.append(1) or {"all": np.full(99, 7)})["all"].sum()

    assert (sevens(), sevens(), len(builds)) == (693, 693, 1)
    file = tmp_path / "sevens.npz"
    file.write_bytes(damage(file.read_bytes()))
    assert (sevens(), sevens(), len(builds)) == (693, 693, 2)


def test_a_cache_that_cannot_be_written_is_no_obstacle(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PIPPISH_CACHE", str(tmp_path / "file" / "cache"))
    assert CachedTable("sevens", lambda: {"all": np.full(3, 7)})["all"].sum() == 21
    assert "PIPPISH_CACHE" in caplog.text
