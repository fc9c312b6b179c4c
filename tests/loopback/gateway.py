"""Discord's gateway on loopback: shards, sessions, and resuming with the missed events."""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from . import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    sent: deque = field(default_factory=lambda: deque(maxlen=1000))
    sequence: int = 0

    async def dispatch(self, event, data):
        self.sequence += 1
        self.sent.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if not self.socket.closed:
            await self.socket.send_json(self.sent[-1])


class Gateway:
    def __init__(self, servers, shards):
        self.servers, self.shards = servers, shards
        self.sessions = {}
        self.identified, self.resumed = [], 0
        self.url = None
        self.accepting = asyncio.Event()
        self.accepting.set()

    def shard_of(self, server):
        return (server >> 22) % self.shards

    async def dispatch(self, server, event, data):
        await self.sessions[self.shard_of(server)].dispatch(event, data)

    async def drop(self, code=4000):
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def invalidate(self):
        for session in self.sessions.values():
            await session.socket.send_json({"op": INVALID_SESSION, "d": False})

    async def serve(self, request):
        await self.accepting.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            said = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif said["op"] == IDENTIFY:
                await self._identify(socket, said["d"])
            elif said["op"] == RESUME:
                await self._resume(socket, said["d"])
        return socket

    async def _identify(self, socket, said):
        self.identified.append(said)
        shard = said["shard"][0]
        self.sessions[shard] = session = Session(socket)
        servers = [server for server in self.servers if self.shard_of(server) == shard]
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": said["shard"],
            "application": {"id": str(payloads.BOT), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for server in servers:
            await session.dispatch("GUILD_CREATE", payloads.guild(server))

    async def _resume(self, socket, said):
        session = self.sessions[int(said["session_id"])]
        session.socket = socket
        for missed in [event for event in session.sent if event["s"] > said["seq"]]:
            await socket.send_json(missed)
        await session.dispatch("RESUMED", {})
        self.resumed += 1
