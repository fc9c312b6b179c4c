"""Finds what a member's reply is about."""

import discord

from pippish.backgammon.ids.play_code import read_position_code

from ..positions.buttons import OpenPanel, ShowPanel
from ..positions.reading import Posted
from ..shared.button import read_button
from ..shared.message import button_ids


def replied_to(post: discord.Message) -> discord.Message | None:
    earlier = post.reference.resolved if post.reference else None
    return earlier if isinstance(earlier, discord.Message) else None


def positions_in(answer: discord.Message) -> tuple[Posted, ...]:
    """An answer's buttons hold its position, so this works for a message of any age."""
    buttons = [button for button in map(read_button, button_ids(answer)) if isinstance(button, ShowPanel)]
    found = {}
    # A button that opens a new message may lead to another position, such as one where the decision flips.
    for button in [button for button in buttons if not isinstance(button, OpenPanel)] or buttons:
        position, plays = read_position_code(button.code)
        found[position] = Posted(position, bool(button.spoilered), plays)
    return tuple(found.values())
