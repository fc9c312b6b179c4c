"""Draws the manual's pictures: python -m tests.screenshots [FOLDER]

Given a folder, it also draws every other kind of reply, to be looked over.
It needs `pip install 'simcord[screenshot]'`, and chromium-headless-shell on the PATH.
"""

import asyncio
import io
import os
import random
import re
import shutil
import sys
import tempfile
from functools import partialmethod
from itertools import cycle
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from pippish.backgammon import Colour, Position
from pippish.backgammon.engine.network import at_a_glance, value_of
from pippish.backgammon.puzzles import Kind
from pippish.backgammon.self_play import novice
from pippish.bot.connection.client import PippishBot
from pippish.bot.connection.pacer import Pacer
from pippish.bot.work.queue import OPERATOR
from pippish.render import board_png
from pippish.render.board.themes import THEMES
from pippish.render.words.lessons import LESSONS
from tests.club import Club, menus
from tests.clubs import current, open_competition, organise, report
from tests.fortnight import fortnight
from tests.matches import self_played, zipped
from tests.outside import ROOT
from tests.playing import play_out_in_private, press_on
from tests.positions import RACE

PHONE = 400
CONTACT = "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:-1:63:0:2:0:7:10"
BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=shutil.which("chromium-headless-shell")
)
Pacer.wait = lambda _: asyncio.sleep(0)  # simcord has no rate limit, and two clocks.


async def photograph(club, message, path, viewer=None):
    async with club.env.preview(
        club.channel, viewers=[viewer or club.ann], width=PHONE, height=1800
    ) as preview:
        await preview.screenshot(path, target=message, allow_incomplete=True)


def draw_themes(path):
    game = Position.from_xgid("XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:0:0:0:3:8")
    sheet = Image.new("RGB", (3 * 410 - 10, 372), "white")
    for number, theme in enumerate(THEMES):
        board = Image.open(io.BytesIO(board_png(game, theme=theme))).convert("RGB")
        sheet.paste(board.resize((400, 372), Image.Resampling.LANCZOS), (410 * number, 0))
    sheet.quantize().save(path)


async def draw_the_rest(club, folder):
    """Each member's posts are limited, so several take turns."""
    members = cycle([club.member(name) for name in ("cat", "dan", "eve", "fay")])
    cube, doubled = CONTACT.replace(":63:", ":00:"), RACE.replace(":00:", ":D:")
    for replies in ("spoiler", "open"):
        await club.command("settings", by=club.admin, replies=replies)
        posts = {
            "play": CONTACT,
            "cube": cube,
            "take": doubled,
            "several": f"{RACE} {CONTACT} {cube} {doubled}",
        }
        for name, text in posts.items():
            await photograph(club, await club.paste(text, by=next(members)), folder / f"{name}-{replies}.png")
        contact = await club.paste(CONTACT, by=next(members))
        for name, words in {"why": "why not 15/6?", "play": "24/18?", "help": "eh?"}.items():
            asked = await club.paste(words, by=next(members), reply_to=contact)
            await photograph(club, asked, folder / f"asked-{name}-{replies}.png")
    race, contact = await club.paste(RACE), await club.paste(CONTACT)
    for answer, label in ((race, "More"), (race, "Working"), (race, "Scores"), (contact, "Show play")):
        await photograph(club, await club.click(answer, label), folder / f"panel-{label}.png")
    await photograph(club, await club.click(await club.paste(cube), "Deeper"), folder / "panel-Deeper.png")


async def draw_the_first_minute(club, folder):
    [greeting] = club.posts()
    await photograph(club, greeting, folder / "greeting.png")
    await photograph(club, await club.click(greeting, "Help"), folder / "help.png")


async def draw_a_reading(club, folder):
    screenshot = board_png(Position.from_xgid(CONTACT), theme="midnight")
    page = await club.command("analyse", picture=("screenshot.png", screenshot))
    await photograph(club, page, folder / "seen.png")
    await photograph(club, await club.click(page, "Correct the board"), folder / "editor.png")


def at_first_sight(position, dice):
    return at_a_glance(position, dice)[0].play


def when_well_ahead(position, chance):
    return 0.67 < value_of(position, 1).chances.win < 0.76 and position.away[0] > 1


async def draw_review(club, folder, *, everything):
    text, _, _ = self_played(
        2, length=5, names=("Ann", "Bob"), choose=at_first_sight, doubles=when_well_ahead
    )
    offer = await club.paste("", attachments=[("match.mat", text.encode("utf-8"))])
    if everything:
        await photograph(club, offer, folder / "offer.png")
    await club.click(offer, "Review")
    summary = club.posts()[-1]
    await photograph(club, summary, folder / "review.png")
    page = await club.click(summary, "Ann's errors")
    while "/" not in page.content.splitlines()[2]:  # This finds an error in a play.
        page = await club.click(page, "Next")
    await photograph(club, page, folder / "error.png")
    if everything:
        await photograph(club, await club.click(page, "Why"), folder / "error-why.png")


async def draw_a_month(club, folder, *, everything):
    """Ann brings three matches a week, and plays better each week."""
    chance = random.Random(1)

    def now_and_then_a_novice(position, dice):
        is_careless = position.colour is Colour.BLACK or chance.random() < 0.5 - 0.15 * week
        return (
            novice(position, dice)
            if is_careless and chance.random() < 0.3
            else at_first_sight(position, dice)
        )

    for week in range(4):
        files = {"notes.txt": "Good week."}
        for number, rival in enumerate(("Bob", "Cat", "Dan")):
            text, _, _ = self_played(
                10 * week + number,
                length=5,
                names=("Ann", rival),
                choose=now_and_then_a_novice,
                doubles=when_well_ahead,
            )
            files[f"{rival}.mat"] = f'; [EventDate "2025.12.{7 * week + 2 * number + 1:02}"]\n{text}'
        await club.click(await club.paste("", attachments=[("week.zip", zipped(files))]), "Review")
        summary = club.posts()[-1]
        if not week:
            claim = await club.click(summary, "This is me")
            if everything:
                await photograph(club, summary, folder / "batch.png")
                await photograph(club, claim, folder / "claim.png")
            await club.click(claim, "I am Ann")
    await photograph(club, await club.command("matches"), folder / "record.png")
    weaknesses = await club.click(await club.command("matches"), "Where it goes")
    await photograph(club, weaknesses, folder / "weaknesses.png")
    if everything:
        listed = await club.click(await club.command("matches"), "List")
        await photograph(club, listed, folder / "list.png")
        kept = await club.choose(listed, "Open", "26 Dec")
        await photograph(club, kept, folder / "kept.png")
        whole = await club.click(kept, "Whole review")
        await photograph(club, whole, folder / "whole.png")
        step = await club.click(await club.click(whole, "Replay"), "Next")
        await photograph(club, step, folder / "step.png")
        await photograph(club, await club.click(step, "Next error"), folder / "step-error.png")
        await photograph(
            club, await club.click(await club.command("matches"), "My blunders"), folder / "blunder.png"
        )


async def draw_practice(club, folder, *, everything):
    await club.command("settings", by=club.admin, reset=True)
    question = await club.play_set(await club.command("quiz"), [True, True, False])
    await photograph(club, question, folder / "quiz.png")
    result = await club.answer(question, right=False)
    await photograph(club, result, folder / "result.png")
    card = await club.play_set(await club.click(result, "Next"), [True] * 6)
    await photograph(club, card, folder / "set-summary.png")
    await photograph(club, await club.command("learn"), folder / "course.png")
    await photograph(club, await club.command("learn", method="short"), folder / "short-count.png")
    await fortnight(club)
    *_, result, week, daily = club.posts()
    for member in (club.bob, club.admin):
        await club.answer(daily, right=member is club.bob, by=member)
    await photograph(club, await club.answer(daily, right=True), folder / "daily-answer.png")
    await photograph(club, result, folder / "daily-result.png")
    await photograph(club, week, folder / "week.png")
    if not everything:
        return
    for number, post in enumerate(club.posts()[-31:]):
        await photograph(club, post, folder / f"fortnight-{number:02}.png")
    for kind in Kind:
        result = await club.answer(await club.command("quiz", kind=kind.value), right=False)
        await photograph(club, result, folder / f"result-{kind}.png")
    for lesson in LESSONS:
        await photograph(club, await club.command("learn", method=lesson), folder / f"lesson-{lesson}.png")
    await photograph(club, await club.command("stats"), folder / "stats.png")


async def draw_play(club, folder):
    message = await club.command("play", length=3)
    for _ in range(5):
        message = await press_on(club, message)
    while not menus(message):
        message = await press_on(club, message)
    await photograph(club, message, folder / "play.png")
    await photograph(club, await play_out_in_private(club, message), folder / "play-end.png")
    await club.command("play", by=club.admin, club=1, position=CONTACT)
    await club.tick()
    [menu] = menus(club.posts()[-1])
    for member, choice in ((club.ann, 0), (club.bob, 0), (club.admin, 1)):
        await club.choose(club.posts()[-1], "Choose", menu.options[choice].label, by=member, exactly=True)
    await club.tick(60 * 60 + 1)
    await photograph(club, club.posts()[-1], folder / "club-game.png")


async def draw_the_club(club, folder):
    chance = random.Random(1)
    members = [club.ann, club.bob, *(club.member(f"Player {number}") for number in range(3, 14))]
    for kind, name in (("league", "Winter league"), ("knock_out", "Club cup")):
        table = await open_competition(club, kind, name)
        for member in members:
            await club.click(table, "Join", by=member)
        await club.click(await organise(club, name), "Start now", by=club.admin)
        for _ in range(2):
            await club.tick()
            pairs = re.findall(r"<@(\d+)> v <@(\d+)>", club.posts()[-1].content)
            for pair in pairs:
                winner, loser = chance.sample([each for each in members if str(each.id) in pair], 2)
                await report(club, winner, loser, f"7-{chance.randrange(7)}", another=True)
        await photograph(club, current(club, table), folder / f"{kind.replace('_', '-')}.png")
    await photograph(club, await club.command("club"), folder / "ladder.png")


async def main(folder, *, everything):
    draw_themes(folder / "themes.png")
    async with simcord.run(PippishBot(shard_count=1), settle_timeout=600) as env:
        club = Club(env)
        await env.settle()
        await draw_the_first_minute(club, folder)
        pasted = await club.paste(f"Is this a cube? `{RACE}`")
        await photograph(club, pasted, folder / "pasted.png")
        await photograph(club, await club.command("analyse", position=RACE), folder / "reply.png")
        await club.services.analyst.analyse(Position.from_xgid(CONTACT), OPERATOR)
        contact = await club.command("analyse", position=CONTACT)
        await photograph(club, contact, folder / "contact.png")
        await photograph(club, await club.click(contact, "Why"), folder / "why-play.png")
        await photograph(club, await club.click(pasted, "Why"), folder / "why-cube.png")
        await photograph(club, await club.paste("and at 2a2a?", reply_to=pasted), folder / "what-if.png")
        await photograph(club, await club.command("score", score="3a5a"), folder / "score.png")
        for label in ("Rolls", "Scores"):
            (folder / f"{label.lower()}.png").write_bytes(
                await (await club.click(pasted, label)).attachments[0].read()
            )
        await draw_a_reading(club, folder)
        if everything:
            await draw_the_rest(club, folder)
        await draw_review(club, folder, everything=everything)
        await draw_practice(club, folder, everything=everything)
        await draw_a_month(club, folder, everything=everything)
        other = Club(env)
        await env.settle()
        await draw_play(other, folder)
        await draw_the_club(other, folder)
        await env.bot.unload_extension("pippish.cogs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PIPPISH_DATABASE"] = f"{scratch}/pippish.sqlite3"
        os.environ["PIPPISH_STOCK"] = "0"
        given = sys.argv[1:]
        asyncio.run(main(Path(given[0]) if given else ROOT / "docs" / "images", everything=bool(given)))
