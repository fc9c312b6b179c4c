"""A loopback Discord, the members in it, and the installed bot running against it as a process."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from pippish.bot.models.schedule import Schedule
from pippish.bot.store import Store

from . import payloads
from .gateway import Gateway
from .rest import TOKEN, Rest

LAUNCHER = Path(__file__).with_name("launcher.py")
COMMAND, COMPONENT = 2, 3


async def until(condition, patience=120):
    """Waits for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)
    return result


class World:
    def __init__(self, folder, servers, shards):
        self.folder = folder
        self.servers = [payloads.server_id(number) for number in range(servers)]
        self.server, self.channel = self.servers[0], payloads.text_channel_of(self.servers[0])
        self.gateway = Gateway(self.servers, shards)
        self.rest = Rest(self.gateway)
        self.database = folder / "data" / "pippish.sqlite3"
        self.environment = {"DISCORD_TOKEN": TOKEN, "PIPPISH_DATABASE": str(self.database)}
        self.files = []
        self.port = self.bot = None
        self._log_file, self._processes = folder / "bot.log", []

    @property
    def log(self):
        return self._log_file.read_text(encoding="utf-8")

    async def _spawn(self, arguments, output, launcher=LAUNCHER):
        process = await asyncio.create_subprocess_exec(
            sys.executable, launcher, str(self.port), *arguments,
            env=os.environ | self.environment, cwd=self.folder, stdout=output, stderr=asyncio.subprocess.STDOUT,
        )  # fmt: skip
        self._processes.append(process)
        return process

    async def run(self, *arguments):
        """Runs a command to its end, and gives its exit status and what it printed."""
        process = await self._spawn(arguments, asyncio.subprocess.PIPE)
        printed, _ = await asyncio.wait_for(process.communicate(), 600)
        return process.returncode, printed.decode("utf-8")

    async def start(self, *, until_logged="Ready as", launcher=LAUNCHER):
        with self._log_file.open("a", encoding="utf-8") as log:
            before = self.log.count(until_logged)
            self.bot = await self._spawn(["run"], log, launcher)
        await until(lambda: self.log.count(until_logged) > before or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.log

    async def stop(self):
        self.bot.terminate()
        return await asyncio.wait_for(self.bot.wait(), 60)

    async def kill(self):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
                await process.wait()

    async def say(self, text, *, member=7, server=None, **more):
        server, post = server or self.server, self.rest.new_id()
        channel = payloads.text_channel_of(server)
        await self.gateway.dispatch(
            server,
            "MESSAGE_CREATE",
            payloads.message(post, channel, member, text, guild_id=str(server), **more),
        )
        return post

    async def edit(self, post, text, *, member=7):
        more = {"guild_id": str(self.server), "edited_timestamp": payloads.JOINED}
        await self.gateway.dispatch(
            self.server, "MESSAGE_UPDATE", payloads.message(post, self.channel, member, text, **more)
        )

    def attach(self, contents):
        """The file host refuses a file whose contents are None, as it does once a link has expired."""
        self.files.append(contents)
        return [
            payloads.attachment(
                f"http://127.0.0.1:{self.port}/files/{len(self.files) - 1}", len(contents or b"")
            )
        ]

    async def serve_file(self, request):
        contents = self.files[int(request.match_info["number"])]
        return web.Response(status=403) if contents is None else web.Response(body=contents)

    async def delete(self, post):
        deleted = {"id": str(post), "channel_id": str(self.channel), "guild_id": str(self.server)}
        await self.gateway.dispatch(self.server, "MESSAGE_DELETE", deleted)

    def posts(self, server=None):
        return list(self.rest.posts[payloads.text_channel_of(server or self.server)].values())

    def replies_to(self, post):
        return [
            each
            for each in self.posts()
            if int(each.get("message_reference", {}).get("message_id", 0)) == post
        ]

    async def interact(self, server, member, kind, data, **more):
        server, interaction = server or self.server, self.rest.new_id()
        self.rest.pressed_on[interaction] = more.get("message")
        await self.gateway.dispatch(
            server,
            "INTERACTION_CREATE",
            payloads.interaction(interaction, server, member, kind, data, **more),
        )
        return interaction

    async def command(self, name, *, member=7, server=None, **options):
        """Each option is text. Gives the interaction's ID."""
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        return await self.interact(
            server, member, COMMAND, {"id": "1", "type": 1, "name": name, "options": given}
        )

    async def click(self, message, index, *, member=7, server=None):
        data = {"component_type": 2, "custom_id": message["components"][0]["components"][index]["custom_id"]}
        return await self.interact(server, member, COMPONENT, data, message=message)

    async def press_first(self, message, *, member=7, server=None):
        """Presses a message's first button or, if it starts with a menu, picks the first thing in that."""
        first = message["components"][0]["components"][0]
        data = {"component_type": first["type"], "custom_id": first["custom_id"]}
        data |= {"values": [first["options"][0]["value"]]} if "options" in first else {}
        return await self.interact(server, member, COMPONENT, data, message=message)

    async def answer_to(self, interaction):
        return await until(lambda: self.rest.answers.get(interaction))


@asynccontextmanager
async def loopback(folder, *, servers=1, shards=1):
    world = World(folder, servers, shards)
    app = web.Application(client_max_size=10 * 2**20)
    app.add_routes(
        [
            web.get("/gateway{slash:/?}", world.gateway.serve),
            web.get("/files/{number}", world.serve_file),
            web.route("*", "/api/{path:.*}", world.rest.serve),
        ]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    world.port = runner.addresses[0][1]
    world.gateway.url = f"ws://127.0.0.1:{world.port}/gateway"
    try:
        yield world
    finally:
        await world.kill()
        await runner.cleanup()


async def schedule_dailies(world, channels, **options):
    """Dailies that are due as soon as the bot starts. `channels` maps each server to its channel."""
    store = await Store.open(world.database)
    for server, channel in channels.items():
        await store.dailies.save(Schedule(server, channel, 0, _zone_near_noon(), **options))
    await store.close()


def _zone_near_noon():
    """In this zone, the local day cannot end during a test."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"
