"""Members' names. A mention that pings nobody shows as an unknown user to most viewers."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.services import Services
from pippish.render.words.markdown import as_plain_name

_ROOM_FOR_A_LIST = 600  # Characters.


async def names_of(
    services: Services, guild: discord.Guild | None, server: int, members: Sequence[int]
) -> list[str]:
    """Returns names that are ready to print. Someone whose name cannot be had is given as a mention."""
    known = await services.store.members.names(server, members)
    for member in members:
        if member not in known and guild and (name := await _look_up(services, guild, member)):
            known[member] = name
            await services.store.members.note_name(server, member, name)
    return [as_plain_name(known[member]) if member in known else f"<@{member}>" for member in members]


async def _look_up(services: Services, guild: discord.Guild, member: int) -> str | None:
    """Asks Discord about someone who last answered before names were kept."""
    with suppress(*NETWORK_ERRORS):
        async with services.pacer.request():
            try:
                return (await guild.fetch_member(member)).display_name
            except discord.NotFound:
                return "A former member"
    return None


def listed(names: Sequence[str], out_of: int, room: int = _ROOM_FOR_A_LIST) -> str:
    """Names as many as there is room for, and says how many more there are."""
    while names and len(", ".join(names)) > min(room, _ROOM_FOR_A_LIST):
        names = names[:-1]
    text = ", ".join(names)
    return f"{text} and {out_of - len(names):,} more" if out_of > len(names) else text
