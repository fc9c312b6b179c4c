"""Each hook against the real discord.py, so that an upgrade that breaks one fails here."""

from io import BytesIO

import discord
import pytest

from pippish.bot.connection.discord_internals import (
    FileSentOnce,
    InDoubtError,
    as_attachment,
    drop_messages_unless,
    silence_voice_warnings,
)
from tests.loopback.rest import TOKEN, Fault
from tests.loopback.world import loopback


async def test_a_dropped_message_reaches_no_listener(club):
    heard = []

    async def on_message(message):
        heard.append(message.content)

    club.env.bot.add_listener(on_message)
    drop_messages_unless(club.env.bot, lambda message: "keep" in message["content"])
    for text in ("keep, but it is only chat", "keep this xgid", "drop this xgid"):
        await club.ann.send(club.channel, text)
    assert heard == ["keep this xgid"]


async def test_a_file_sent_once_stops_the_retry_after_a_5xx(tmp_path, monkeypatch):
    client = discord.Client(intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none())
    async with loopback(tmp_path) as world, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{world.port}/api")
        await client.login(TOKEN)
        channel = client.get_partial_messageable(world.channel)
        await channel.send("sound", file=FileSentOnce(BytesIO(b"png"), "a.png"))
        world.rest.faults.append(Fault("POST", "/messages", 502))
        with pytest.raises(InDoubtError):
            await channel.send("in doubt", file=FileSentOnce(BytesIO(b"png"), "a.png"))
        assert [each.status for each in world.rest.requests if each.method == "POST"] == [200, 502]


@pytest.mark.parametrize("silenced", [False, True])
def test_the_voice_warnings_are_silenced(caplog, monkeypatch, silenced):
    monkeypatch.setattr(discord.VoiceClient, "warn_nacl", True)
    monkeypatch.setattr(discord.VoiceClient, "warn_dave", True)
    if silenced:
        silence_voice_warnings()
    discord.Client(intents=discord.Intents.none())
    assert caplog.text.count("voice will NOT be supported") == (0 if silenced else 2)


async def test_a_proxys_address_can_be_read_as_an_attachment(club):
    post = await club.ann.send(club.channel, "", attachments=[("board.png", b"picture")])
    linked = as_attachment(post, post.attachments[0].url, "SPOILER_linked.png", 40, 30)
    assert (await linked.read(), linked.is_spoiler(), linked.width) == (b"picture", True, 40)
