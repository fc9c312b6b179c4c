import ast
import os
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
import pytest

from pippish.backgammon.solver import cache, start


def test_any_changed_bit_or_cut_makes_a_table_unusable(tmp_path):
    cache.write_table(tmp_path, "sevens", {"all": np.full(9, 7)})
    assert cache.read_table(tmp_path, "sevens")["all"].sum() == 63
    for file in list(tmp_path.iterdir()):
        sound = file.read_bytes()
        flips = [sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :] for at in range(len(sound))]
        for damaged in (b"", sound[:-1], *flips):
            file.write_bytes(damaged)
            assert cache.read_table(tmp_path, "sevens") is None
        file.write_bytes(sound)


@pytest.mark.parametrize("damage", [lambda file: file.write_bytes(b"cod3"), lambda file: file.unlink()])
def test_damaged_machine_code_is_deleted_before_it_can_run(tmp_path, damage):
    index, code = tmp_path / "core" / "kernel.nbi", tmp_path / "core" / "kernel.nbc"
    with cache.checked_code(tmp_path) as sound:
        assert not sound
        index.parent.mkdir()
        index.write_bytes(b"index")
        code.write_bytes(b"code")
    with cache.checked_code(tmp_path) as sound:
        assert sound
    damage(code)
    with cache.checked_code(tmp_path) as sound:
        assert not sound
        assert not index.exists()
        assert not code.exists()


def test_a_second_start_waits_for_the_code_that_the_first_is_compiling(tmp_path):
    def second_start():
        with cache.checked_code(tmp_path) as sound:
            return sound

    code = tmp_path / "core" / "kernel.nbc"
    with ThreadPoolExecutor() as pool:
        with cache.checked_code(tmp_path):
            code.parent.mkdir()
            code.write_bytes(b"code")
            second = pool.submit(second_start)
            wait([second], timeout=0.3)
        assert second.result()
    assert code.exists()


def test_a_cache_that_cannot_be_written_is_named_and_done_without(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PIPPISH_CACHE", str(tmp_path / "file" / "cache"))
    assert cache.cache_folder.__wrapped__() is None
    assert not caplog.text, "every command imports the solver, and a backup has no use for its tables"

    monkeypatch.setattr(start, "cache_folder", lambda: None)
    monkeypatch.setattr(start, "read_or_build", lambda folder: "built in memory")
    assert start._get_ready.__wrapped__() == "built in memory"
    assert "PIPPISH_CACHE" in caplog.text


def test_only_versions_long_unused_are_deleted(tmp_path):
    for name in ("solver-old", "solver-recent", "solver-this", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "code.sha256").touch()
    for name in ("solver-old", "other"):
        os.utime(tmp_path / name / "code.sha256", (0, 0))
    cache.delete_other_versions(tmp_path / "solver-this")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["other", "solver-recent", "solver-this"]


def test_the_cache_is_named_for_every_file_that_the_solver_imports():
    sources = cache._sources()
    solver = Path(cache.__file__).parent
    assert solver / "exact.py" in sources
    for source in sources:
        for statement in ast.parse(source.read_text(encoding="utf-8")).body:
            if isinstance(statement, ast.ImportFrom) and statement.level:
                imported = source.parents[statement.level - 1].joinpath(*statement.module.split("."))
                assert imported.with_suffix(".py") in sources


def test_a_change_to_any_of_those_files_changes_the_name(tmp_path, monkeypatch):
    source = tmp_path / "exact.py"
    monkeypatch.setattr(cache, "_sources", lambda: [source])
    names = set()
    for scale in (1, 2):
        source.write_text(f"MONEY_SCALE = {scale}", encoding="ascii")
        names.add(cache._fingerprint())
    assert len(names) == 2
