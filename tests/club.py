"""The real bot, in process, against simcord."""

import asyncio
import json
import re
import textwrap
from dataclasses import dataclass
from math import inf

import discord
import simcord

from pippish.backgammon.puzzles.misses import is_the_methods_miss
from pippish.bot.connection.client import PippishBot


@dataclass
class Club:
    """A server with one channel, two members and an admin."""

    env: simcord.Env

    def __post_init__(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.ann, self.bob = self.member("ann"), self.member("bob")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("admin", roles=[admins])

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def channel_without(self, permission):
        """Makes a channel in which the bot lacks this permission."""
        denied = {self.guild.me: discord.PermissionOverwrite(**{permission: False})}
        channel = self.guild.create_text_channel("strict", overwrites=denied)
        await self.env.settle()
        return channel

    def posts(self, channel=None):
        """Returns what the bot has said in public."""
        return [
            each for each in (channel or self.channel).history() if each.author.bot and not each.is_system()
        ]

    async def paste(self, text, *, by=None, channel=None, **options):
        """Posts the text, and returns the bot's reply or None."""
        channel = channel or self.channel
        before = len(self.posts(channel))
        await (by or self.ann).send(channel, text, **options)
        replies = self.posts(channel)[before:]
        assert len(replies) <= 1
        return replies[0] if replies else None

    async def command(self, name, *, by=None, channel=None, **options):
        return _answer(await (by or self.ann).slash(channel or self.channel, name, **options))

    async def click(self, message, label, *, by=None):
        """Goes by way of More, for a button that is not on the message itself."""
        return _answer(await self.press(message, label, by=by))

    async def press(self, message, label, *, by=None):
        if label not in labels(message) and "More" in labels(message):
            message = await self.click(message, "More", by=by)
        return await (by or self.ann).click(message, label=label)

    async def choose(self, message, menu, option, *, by=None, exactly=False):
        """Picks from the menu whose placeholder starts with `menu` the option whose label starts with `option`."""
        [found] = [each for each in menus(message) if each.placeholder.startswith(menu)]
        [value] = [
            each.value
            for each in found.options
            if (each.label == option if exactly else each.label.startswith(option))
        ]
        return _answer(await (by or self.ann).select(message, [value], custom_id=found.custom_id))

    async def fill_in(self, message, label, *, by=None, **fields):
        """Opens a form and submits it. Each field is named by the first word of its label."""
        form = await self.press(message, label, by=by)
        inputs = [row["components"][0] for row in form.modal["components"]]
        ids = {re.match(r"\w+", each["label"])[0].lower(): each["custom_id"] for each in inputs}
        return _answer(
            await (by or self.ann).submit_modal(form, {ids[name]: text for name, text in fields.items()})
        )

    @property
    def upkeep(self):
        return self.env.bot.get_cog("Pippish.Upkeep")

    @property
    def services(self):
        return self.upkeep.services

    @property
    def store(self):
        return self.services.store

    async def tick(self, seconds_from_now=0):
        """Runs the schedule as if it were later. Moving simcord's own clock would run every tick between."""
        duties = self.services.duties
        earlier = set(duties._ticks)
        await duties.tick(self.env.now().timestamp() + seconds_from_now)
        while started := duties._ticks - earlier:  # One duty can start a tick for the next.
            await asyncio.wait(started)
        await self.env.settle()

    async def owed(self):
        """Returns the kinds of the duties that will end once they are done."""
        duties = await self.store.duties.due(inf)
        return [duty.kind for duty in duties if duty.kind not in ("daily", "stock", "clean-up")]

    async def export(self, by=None):
        exported = await self.click(await self.command("forget-me", by=by), "Export my data", by=by)
        return json.loads(await exported.attachments[0].read())

    async def puzzle_in(self, message):
        """Returns the stored puzzle behind a message's buttons."""
        button = getattr(message, "message", message).components[0].children[0]
        return await self.store.puzzles.get(self.guild.id, int(button.custom_id.split(":")[2]))

    async def answer(self, message, *, right, by=None):
        puzzle = (await self.puzzle_in(message)).puzzle
        choices = puzzle.choices
        if puzzle.is_typed:
            count = int(puzzle.best.label) + (0 if right else 2)
            return await self.fill_in(message, "Type the count", by=by, pips=str(count))
        fitting = [each for each in choices if each.right == right]
        own = [each for each in fitting if not is_the_methods_miss(puzzle, each)]
        return await self.click(message, (own or fitting)[0].label, by=by)

    async def play_set(self, message, marks, *, by=None):
        """Answers a puzzle for each mark, true for right, and gives what comes after the last."""
        for right in marks:
            result = await self.answer(message, right=right, by=by)
            message = await self.click(result, next(each for each in labels(result) if each != "Why"), by=by)
        return message

    async def let_pass(self, seconds):
        """Moves simcord's clock, and runs the schedule once at the end."""
        self.upkeep.ticker.cancel()
        self.env.bot.heartbeat.cancel()  # It would otherwise run for every 15 seconds that pass.
        await self.env.advance_time(seconds)
        await self.tick()

    async def restart(self):
        await self.env.bot.unload_extension("pippish.cogs")
        await self.env.restart_bot(PippishBot(shard_count=1))


def _answer(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def _components(message, kind):
    message = getattr(message, "message", message)
    return [each for row in message.components for each in row.children if isinstance(each, kind)]


def labels(message):
    return [button.label for button in _components(message, discord.Button)]


def menus(message):
    return _components(message, discord.SelectMenu)


async def press_button_id(club, custom_id, *, by=None):
    """Clicks a button with this ID, on a post that the running bot did not make."""
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    channel = club.env.bot.get_channel(club.channel.id)
    await channel.send("An old post", view=view, allowed_mentions=discord.AllowedMentions.none())
    await club.env.settle()
    return await (by or club.ann).click(club.posts()[-1], custom_id=custom_id)


async def answer_to_button_id(club, custom_id, *, by=None):
    return _answer(await press_button_id(club, custom_id, by=by))


def pips_shown(message):
    """Reads pips such as `19 v 38` from the alt text in a message, or in the body of a request to Discord."""
    text = (
        message["attachments"][0]["description"]
        if isinstance(message, dict)
        else message.attachments[0].description
    )
    return " v ".join(re.findall(r"(\d+) pips", text))


def outside_spoiler(text):
    return "".join(text.split("||")[::2])


def lines_on_a_phone(text):
    """About 38 letters fit across 400 pixels, or 30 of code, or 45 of small print."""
    count = 0
    for line in text.splitlines():
        width = {"`": 30, "-": 45}.get(line[:1], 38)
        count += len(textwrap.wrap(re.sub(r"^-# |\*\*|`", "", line), width, break_on_hyphens=False)) or 1
    return count


async def open_daily_on(club, position, marks="at-the-close"):
    await club.command("daily queue", by=club.admin, position=position.to_xgid())
    options = {"channel": club.channel, "time": "00:00", "timezone": "UTC", "marks": marks}
    await club.admin.slash(club.channel, "daily setup", **options)
    await club.tick()
    await club.command("daily pause", by=club.admin)


async def set_up_by_form(club, greeting, *, time, zone, kind):
    form = await club.admin.click(greeting, label="Admins: set up the daily")
    ids = [label["component"]["custom_id"] for label in form.modal["components"]]
    values = [[club.channel], time, zone, [kind]]
    return _answer(await club.admin.submit_modal(form, dict(zip(ids, values, strict=True))))
