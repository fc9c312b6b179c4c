"""The part of Discord's HTTP API that Pippish uses, with its rate limit, and faults on request."""

import asyncio
import json
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import count

import discord
from aiohttp import web

from pippish.bot.connection.permissions import INVITED_WITH
from tests.discord_limits import over_limits

from . import payloads

TOKEN = "loopback.only.not-a-real-token"
MESSAGE_CONTENT_FLAG = 1 << 19
RATE_LIMIT = 50
DEFERRED_UPDATE = 6


@dataclass
class Request:
    method: str
    path: str
    body: object
    at: float
    status: int = 0


@dataclass
class Fault:
    """The next `times` matching requests get this status. With `lands`, they take effect all the same."""

    method: str
    pattern: str
    status: int = 200
    code: int = 0
    times: int = 1
    lands: bool = False
    delay: float = 0


def _reply(data, status=200):
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    limits = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49", "X-RateLimit-Reset-After": "1"}
    return web.Response(body=json.dumps(data).encode("utf-8"), status=status, headers=headers | limits)


class Rest:
    def __init__(self, gateway):
        self.gateway = gateway
        self.requests, self.faults = [], []
        self.flags, self.permissions = MESSAGE_CONTENT_FLAG, INVITED_WITH.value
        self.portal = {}  # Settings of the application that differ from the manual's.
        self.banned = False  # By the firewall in front of Discord, which answers in HTML.
        self.posts = defaultdict(dict)  # The bot's messages, by channel and ID.
        self.threads, self.threads_on_posts = [], {}  # The first are a forum's.
        self.acknowledged, self.answers = {}, {}  # By interaction: when, and the latest message.
        self.pressed_on = {}  # By interaction: the message whose button it was.
        self._recent, self._nonces, self._serial = deque(), {}, count()
        self._routes = [
            ("GET", "/users/@me", lambda _: payloads.user(payloads.BOT)),
            ("GET", "/oauth2/applications/@me", lambda _: payloads.application(self.flags, **self.portal)),
            ("GET", "/gateway/bot", self._gateway),
            ("PUT", r"/applications/\d+/commands", lambda _: []),
            ("POST", r"/channels/(\d+)/messages", self._post),
            ("GET", r"/channels/(\d+)/messages", lambda _, channel: list(self.posts[channel].values())[::-1]),
            (
                "GET",
                r"/channels/(\d+)/messages/(\d+)",
                lambda _, channel, post: self.posts[channel].get(post),
            ),
            ("PATCH", r"/channels/(\d+)/messages/(\d+)", self._edit),
            (
                "DELETE",
                r"/channels/(\d+)/messages/(\d+)",
                lambda _, channel, post: self.posts[channel].pop(post),
            ),
            ("POST", r"/channels/(\d+)/threads", self._post_in_forum),
            ("POST", r"/channels/(\d+)/messages/(\d+)/threads", self._start_thread),
            ("GET", r"/guilds/(\d+)/threads/active", lambda *_: {"threads": self.threads, "members": []}),
            (
                "GET",
                r"/channels/(\d+)/threads/archived/public",
                lambda *_: {"threads": [], "has_more": False},
            ),
            ("GET", r"/guilds/(\d+)", lambda _, server: payloads.guild(server, self.permissions)),
            ("GET", r"/guilds/\d+/members/(\d+)", lambda _, member: payloads.member(member)),
            ("GET", r"/channels/(\d+)", self._channel),
            ("POST", r"/interactions/(\d+)/\w+/callback", self._acknowledge),
            (
                "GET",
                r"/webhooks/\d+/token(\d+)/messages/@original",
                lambda _, asked: self.answers.get(asked) or self._answer({}, asked),
            ),
            ("PATCH", r"/webhooks/\d+/token(\d+)/messages/@original", self._edit_original),
            ("POST", r"/webhooks/\d+/token(\d+)", self._answer),
            ("DELETE", r"/webhooks/\d+/token(\d+)/messages/@original", lambda *_: {}),
        ]

    def new_id(self):
        return discord.utils.time_snowflake(discord.utils.utcnow()) + next(self._serial) % 2**22

    async def serve(self, http):
        if http.content_type == "multipart/form-data":
            body = json.loads((await http.post())["payload_json"])
        else:
            body = await http.json() if http.can_read_body else None
        request = Request(http.method, http.path.removeprefix("/api"), body, time.monotonic())
        self.requests.append(request)
        response = self._refusal(http, request) or await self._with_faults(request)
        request.status = response.status
        return response

    def _refusal(self, http, request):
        if self.banned:
            return web.Response(text="<html>Error 1015</html>", status=429, content_type="text/html")
        if faults := over_limits(request.body):
            return _reply({"message": f"Invalid Form Body: {faults}", "code": 50035}, 400)
        if request.path.startswith(("/interactions", "/webhooks")):
            return None
        if http.headers.get("Authorization") != f"Bot {TOKEN}":
            return _reply({"message": "401: Unauthorized", "code": 0}, 401)
        while self._recent and self._recent[0] <= request.at - 1:
            self._recent.popleft()
        if len(self._recent) >= RATE_LIMIT:
            return _reply({"message": "You are being rate limited.", "retry_after": 1, "global": True}, 429)
        self._recent.append(request.at)
        return None

    async def _with_faults(self, request):
        matching = (
            each
            for each in self.faults
            if each.method == request.method and re.search(each.pattern, request.path)
        )
        if not (fault := next((each for each in matching if each.times), None)):
            return self._route(request)
        fault.times -= 1
        response = self._route(request) if fault.lands or fault.status == 200 else None
        await asyncio.sleep(fault.delay)
        error = {"message": "Injected", "code": fault.code, "retry_after": 0.2, "global": False}
        return response if fault.status == 200 else _reply(error, fault.status)

    def _route(self, request):
        for method, pattern, handler in self._routes:
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
                answer = handler(request.body, *map(int, match.groups()))
                return answer if isinstance(answer, web.Response) else _reply(answer)
        raise NotImplementedError(f"{request.method} {request.path}")

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}

    def _post(self, body, channel, post=None):
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self._nonces[body["nonce"]]
        post = post or self.new_id()
        kept = {key: body[key] for key in ("components", "message_reference") if body.get(key)}
        self.posts[channel][post] = made = payloads.message(
            post, channel, payloads.BOT, body["content"], attachments=_pictures(body), **kept
        )
        self._nonces[body.get("nonce")] = made
        return made

    def _edit(self, body, channel, post):
        self.posts[channel][post].update({key: body[key] for key in ("content", "components") if key in body})
        if "attachments" in body:
            self.posts[channel][post].update(attachments=_pictures(body))
        return self.posts[channel][post]

    def _post_in_forum(self, body, forum):
        post = self.new_id()
        self.threads.append(payloads.thread(post, forum - 2, body["name"]))
        return self.threads[-1] | {"message": self._post(body["message"], post, post)}

    def _start_thread(self, body, channel, post):
        if post in self.threads_on_posts:
            return _reply(
                {"message": "A thread has already been created for this message", "code": 160004}, 400
            )
        self.threads_on_posts[post] = payloads.thread(post, channel - 1, body["name"]) | {
            "parent_id": str(channel)
        }
        return self.threads_on_posts[post]

    def _channel(self, _, channel):
        return self.threads_on_posts.get(channel) or payloads.channel(channel, channel - 1)

    def _acknowledge(self, body, interaction):
        if interaction in self.acknowledged:
            return _reply({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        self.acknowledged[interaction] = time.monotonic()
        if body["type"] != DEFERRED_UPDATE:
            self.pressed_on.pop(interaction, None)
        if "content" in body.get("data", {}):
            self._answer(body["data"], interaction)
        return {"interaction": {"id": str(interaction), "type": 2}}

    def _edit_original(self, body, interaction):
        """After a deferred update, the original is the post whose button was pressed."""
        answer, pressed_on = self._answer(body, interaction), self.pressed_on.get(interaction)
        if pressed_on and int(pressed_on["id"]) in self.posts[int(pressed_on["channel_id"])]:
            return self._edit(body, int(pressed_on["channel_id"]), int(pressed_on["id"]))
        return answer

    def _answer(self, body, interaction):
        components = body.get("components") or []
        self.answers[interaction] = payloads.message(
            self.new_id(), 1, payloads.BOT, body.get("content", ""), components=components
        )
        return self.answers[interaction]


def _pictures(body):
    return [
        payloads.attachment("", 0) | {"description": each.get("description")}
        for each in body.get("attachments", [])
    ]
