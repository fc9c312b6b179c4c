from types import SimpleNamespace

import pytest

from pippish.bot.cli import doctor


@pytest.mark.parametrize(
    ("machine", "python", "use", "says"),
    [
        ("aarch64", (3, 12), "on", "no ready-made build for ARM. Install a C++ compiler"),
        ("x86_64", (3, 15), "on", "Install Pippish with Python 3.11 to 3.14"),
        ("x86_64", (3, 12), "on", "run `pip install '.[engine]'`"),
        ("x86_64", (3, 12), "off", "Set PIPPISH_ENGINE"),
    ],
)
async def test_a_missing_engine_has_its_cause_and_its_remedy(
    no_engine, monkeypatch, capsys, machine, python, use, says
):
    monkeypatch.setenv("PIPPISH_ENGINE", use)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr(doctor, "sys", SimpleNamespace(version_info=python))
    await doctor.examine()
    assert says in capsys.readouterr().out
