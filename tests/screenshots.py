"""Draws the manual's pictures: python -m tests.screenshots [FOLDER]

It needs `pip install 'simcord[screenshot]'`, and chromium-headless-shell on the PATH.
"""

import asyncio
import io
import os
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from pippish.backgammon import Position
from pippish.bot.connection.client import PippishBot
from pippish.render import board_png
from pippish.render.board.themes import THEMES
from tests.club import Club
from tests.outside import ROOT
from tests.positions import RACE

PHONE = 420
BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=shutil.which("chromium-headless-shell")
)


async def photograph(club, message, path, viewer=None):
    async with club.env.preview(
        club.channel, viewers=[viewer or club.ann], width=PHONE, height=1400
    ) as preview:
        await preview.screenshot(path, target=message, allow_incomplete=True)


def draw_themes(path):
    game = Position.from_xgid("XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:0:0:0:3:8")
    sheet = Image.new("RGB", (3 * 410 - 10, 372), "white")
    for number, theme in enumerate(THEMES):
        board = Image.open(io.BytesIO(board_png(game, theme=theme))).convert("RGB")
        sheet.paste(board.resize((400, 372), Image.Resampling.LANCZOS), (410 * number, 0))
    sheet.quantize().save(path)


async def main(folder):
    draw_themes(folder / "themes.png")
    async with simcord.run(PippishBot(shard_count=1), settle_timeout=60) as env:
        club = Club(env)
        await env.settle()
        pasted = await club.paste(f"Is this a cube? `{RACE}`")
        await photograph(club, pasted, folder / "pasted.png")
        await photograph(club, await club.command("race", position=RACE), folder / "reply.png")
        await photograph(club, await club.command("quiz"), folder / "quiz.png")
        for label in ("Rolls", "Scores"):
            (folder / f"{label.lower()}.png").write_bytes(
                await (await club.click(pasted, label)).attachments[0].read()
            )
        await env.bot.unload_extension("pippish.cogs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PIPPISH_DATABASE"] = f"{scratch}/pippish.sqlite3"
        asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"))
