"""The README's examples, the manual's links, and the shape of the package."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tomllib
from collections import Counter

import pytest

from pippish.bot.cli import main
from tests.outside import ROOT

README = ROOT / "README.md"
LAYERS = ["backgammon", "render", "vision", "bot", "cogs"]


def test_the_readmes_first_command_answers_and_draws(tmp_path, monkeypatch, capsys):
    [first, second, *_] = re.findall(
        r"^```sh\n(.*?)\n```", README.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )
    assert "\n" not in first + second
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(first.rpartition("&&")[2])[1:]) == 0
    assert "Double, take" in capsys.readouterr().out
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_the_readmes_python():
    failed, attempted = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted


@pytest.mark.parametrize(
    "page", [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert (
            not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()
        ), link


def test_imports_keep_to_the_contracts_in_pyproject():
    linter = shutil.which("lint-imports", path=sysconfig.get_path("scripts"))
    # The linter cannot follow package-dir, so it reads the same mirror that mypy does.
    environment = os.environ | {"PYTHONPATH": str(ROOT / ".typing")}
    result = subprocess.run([linter, "--no-cache"], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_no_package_is_left_out_of_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    listed = project["tool"]["setuptools"]["packages"]
    folders = (
        file.parent.relative_to(ROOT) for layer in LAYERS for file in (ROOT / layer).rglob("__init__.py")
    )
    listed.append("pippish.vision.training")  # It is left out on purpose, since it needs PyTorch.
    assert sorted(listed) == sorted(".".join(("pippish", *folder.parts)) for folder in folders)


def test_the_lock_file_has_every_dependency():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    locked = (ROOT / "deploy" / "requirements.lock").read_text(encoding="utf-8")
    names = [re.split("[<>=;]", each)[0].replace(".", "-") for each in wanted]
    assert [name for name in names if f"\n{name}==" not in locked] == []


def test_no_two_types_share_a_name():
    files = (file for layer in LAYERS for file in (ROOT / layer).rglob("*.py"))
    names = Counter(
        name
        for file in files
        for name in re.findall(
            r"^(?:class (?=\w)|(?=\w+ = ))(_?[A-Z][a-z]\w*)", file.read_text(encoding="utf-8"), re.MULTILINE
        )
    )
    assert [name for name, count in names.items() if count > 1] == []
