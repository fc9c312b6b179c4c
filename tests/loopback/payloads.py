"""The least of Discord's objects that discord.py will accept."""

from pippish.bot.connection.permissions import INVITED_WITH

BOT = 424_242_424_242_424_242
TEXT, PUBLIC_THREAD, FORUM = 0, 11, 15
JOINED = "2026-01-01T00:00:00+00:00"


def server_id(number):
    """Consecutive numbers fall on consecutive shards."""
    return (1000 + number) << 22


def text_channel_of(server):
    return server + 1


def forum_of(server):
    return server + 2


def user(member):
    return {
        "id": str(member),
        "username": f"user{member}",
        "discriminator": "0",
        "avatar": None,
        "bot": member == BOT,
    }


def member(member_id, permissions=0):
    return {
        "user": user(member_id),
        "roles": [],
        "joined_at": JOINED,
        "flags": 0,
        "permissions": str(permissions),
    }


def application(flags, **more):
    return {
        "id": str(BOT), "name": "Pippish", "description": "", "icon": None, "bot_public": True,
        "bot_require_code_grant": False, "owner": user(1), "verify_key": "", "flags": flags,
        "integration_types_config": {
            "0": install("bot", "applications.commands"), "1": install("applications.commands"),
        },
    } | more  # fmt: skip


def install(*scopes, permissions=INVITED_WITH.value):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


def attachment(url, size):
    return {"id": "1", "filename": "message.txt", "size": size, "url": url, "proxy_url": url}


def channel(channel_id, server, kind=TEXT, **more):
    basics = {"id": str(channel_id), "guild_id": str(server), "type": kind, "name": "races", "position": 0}
    return basics | {"permission_overwrites": [], "permissions": "0"} | more


def thread(thread_id, server, name):
    metadata = {"archived": False, "auto_archive_duration": 4320, "archive_timestamp": JOINED}
    counts = {"message_count": 1, "member_count": 1, "thread_metadata": metadata}
    return channel(
        thread_id,
        server,
        PUBLIC_THREAD,
        name=name,
        parent_id=str(forum_of(server)),
        owner_id=str(BOT),
        **counts,
    )


def guild(server, permissions=INVITED_WITH.value):
    return {
        "id": str(server), "name": f"Club {server >> 22}", "owner_id": "1", "member_count": 2, "unavailable": False,
        "roles": [{"id": str(server), "name": "@everyone", "permissions": str(permissions), "colors": {}}],
        "channels": [channel(text_channel_of(server), server), channel(forum_of(server), server, FORUM)],
        "members": [member(BOT)],
    }  # fmt: skip


def message(message_id, channel_id, author, content="", **more):
    return {
        "id": str(message_id), "channel_id": str(channel_id), "author": user(author), "content": content, "type": 0,
        "timestamp": JOINED, "edited_timestamp": None, "tts": False, "mention_everyone": False, "pinned": False,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [], "components": [],
    } | more  # fmt: skip


def interaction(interaction_id, server, member_id, kind, data, **more):
    return {
        "id": str(interaction_id), "application_id": str(BOT), "type": kind, "token": f"token{interaction_id}",
        "version": 1, "guild_id": str(server), "channel": channel(text_channel_of(server), server), "data": data,
        "member": member(member_id, permissions=1 << 5), "app_permissions": str(INVITED_WITH.value),
        "attachment_size_limit": 10 * 2**20, "entitlements": [], "authorizing_integration_owners": {},
    } | more  # fmt: skip
