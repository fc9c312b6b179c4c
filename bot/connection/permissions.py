"""The permissions that the bot needs, under the names that Discord's settings give them."""

import discord

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
}
THREAD_NEEDS = [
    "create_public_threads"
]  # Without it a daily has no thread, and members cannot play each other.
INVITED_WITH = discord.Permissions(**dict.fromkeys(_NAMES, True))


def sending_needs(channel: object) -> list[str]:
    """Lists what it takes to say anything at all in a channel."""
    return [
        "view_channel",
        "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages",
    ]


def posting_needs(channel: object) -> list[str]:
    """History is how a post that is in doubt is found again. A forum post is a thread, and is edited as one."""
    needs = [*sending_needs(channel), "attach_files", "read_message_history"]
    if isinstance(channel, discord.ForumChannel):
        needs.append("send_messages_in_threads")
    return needs


def missing(held: discord.Permissions, needed: list[str]) -> str:
    """Names the needed permissions that are not held. The text is empty if all are held."""
    return " and ".join(_NAMES[name] for name in needed if not getattr(held, name))


def not_asked_for(asked: discord.Permissions) -> str:
    """Names the permissions that the bot cannot do without, and that these leave out."""
    return (
        "" if asked.administrator else missing(asked, [name for name in _NAMES if name not in THREAD_NEEDS])
    )
