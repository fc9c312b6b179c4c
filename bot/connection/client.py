"""The stand-alone bot: a bare host for the `pippish.cogs` extension."""

import hashlib
import json
import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from pippish.backgammon.ids.finder import might_hold_id
from pippish.backgammon.play.typed import is_a_turn

from ..config import note_path
from .discord_internals import RawMessage, drop_messages_unless, silence_voice_warnings
from .health import HEARTBEAT, note_connected
from .login_limit import wait_to_log_in
from .portal import note_sync_failure

log = logging.getLogger(__name__)


def _may_need_a_reply(message: RawMessage) -> bool:
    if any(map(message.get, ("attachments", "embeds", "message_snapshots"))) or not message.get("guild_id"):
        return True
    earlier = message.get("referenced_message")
    if earlier and (earlier.get("components") or earlier["author"]["id"] == message["author"]["id"]):
        return True  # It may follow up an answer, or the member's own post.
    content = message.get("content", "")
    return "<@" in content or might_hold_id(content) or is_a_turn(content)


class PippishBot(commands.AutoShardedBot):
    def __init__(self, *, message_content: bool = True, shard_count: int | None = None) -> None:
        silence_voice_warnings()
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,  # Edits and deletions are followed through raw events.
            shard_count=shard_count,
        )
        self._connected: set[int] = set()
        drop_messages_unless(self, _may_need_a_reply)

    async def setup_hook(self) -> None:
        await self.load_extension("pippish.cogs")
        self._keep_to_the_portals_installs()
        await self._sync_if_changed()
        self.heartbeat.start()

    async def close(self) -> None:
        self.heartbeat.cancel()
        note_connected(False)
        await super().close()

    @tasks.loop(seconds=HEARTBEAT)
    async def heartbeat(self) -> None:
        note_connected(len(self._connected) == self.shard_count)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await wait_to_log_in()

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        await self.heartbeat()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        await self.heartbeat()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    def _keep_to_the_portals_installs(self) -> None:
        """Discord may refuse every command if one offers an install that the application has not ticked."""
        assert self.application
        if self.application.guild_integration_config and not self.application.user_integration_config:
            for command in self.tree.get_commands():
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
                if command.allowed_contexts:
                    command.allowed_contexts.private_channel = False

    async def _sync_if_changed(self) -> None:
        """Discord allows 200 command creations a day, so a restart must not spend them."""
        listed = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(listed, sort_keys=True).encode("utf-8")).hexdigest()
        note = note_path("commands")
        if note.exists() and note.read_text(encoding="ascii", errors="replace") == digest:
            note_sync_failure(None)
            return
        try:
            await self.tree.sync()
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(digest, encoding="ascii")
        except (discord.HTTPException, OSError) as error:
            log.warning("Syncing the commands did not finish, so the next start will try again: %s", error)
            note_sync_failure(str(error))
        else:
            note_sync_failure(None)
            log.info("Synced the commands.")
