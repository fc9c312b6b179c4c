"""A member's reply, in words, to one of the bot's answers."""

import re
from functools import partial

import discord

from pippish.backgammon import Position, PositionError
from pippish.backgammon.typed.follow_up import read_follow_up
from pippish.bot.services import Services
from pippish.bot.work.queue import Lane, Requester

from ..positions.buttons import ShowPanel
from ..positions.reading import Posted, Reading
from ..shared.button import read_button
from ..shared.feature import place_of
from ..shared.message import button_ids

_MENTION = re.compile(r"<@[!&]?\d+>")
_WHICH = "That answer has several positions. Press a number, and then What if."


class FollowUp:
    """Making one is quick enough for any message."""

    def __init__(self, post: discord.Message, bot: discord.abc.User | None) -> None:
        self._post = post
        answer = post.reference.resolved if post.reference else None
        self.about = (
            _positions_in(answer) if isinstance(answer, discord.Message) and answer.author == bot else []
        )
        self.change = read_follow_up(_MENTION.sub("", post.content)) if self.about else None

    async def read(self, services: Services) -> Reading:
        if not self.change:
            return Reading()
        if len(self.about) > 1:
            return Reading(notes=(_WHICH,))
        [(position, spoilered)] = self.about
        requester = Requester.at(place_of(self._post), Lane.UNASKED)
        try:
            what_if = await services.threads.run(partial(self.change.applied_to, position), requester)
        except PositionError as fault:
            return Reading(notes=(str(fault),))
        return Reading((Posted(what_if.after, spoilered),), what_if=what_if)


def _positions_in(answer: discord.Message) -> list[Posted]:
    """An answer's buttons hold its position, so this works for a message of any age."""
    buttons = {
        (button.xgid, bool(button.spoilered))
        for button in map(read_button, button_ids(answer))
        if isinstance(button, ShowPanel)
    }
    return [Posted(Position.from_xgid(xgid), spoilered) for xgid, spoilered in buttons]
