"""A member's reply, in words, to an answer or to the post that it answered."""

import re
from dataclasses import dataclass
from functools import partial

import discord

from pippish.backgammon import PositionError
from pippish.backgammon.ids.play_code import read_position_code
from pippish.backgammon.typed.follow_up import read_follow_up
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.context import Context
from pippish.bot.errors import EngineError, OverAllowanceError
from pippish.render.words.guidance import FOLLOW_UPS

from ..positions.buttons import ShowPanel
from ..positions.reading import Posted, Reading
from ..shared.button import read_button
from ..shared.errors import explain
from ..shared.message import button_ids

MENTION = re.compile(r"<@[!&]?\d+>")
_WHICH = "That has several positions. Press a number, and then Why or What if."


@dataclass(frozen=True, slots=True)
class FollowUp:
    post: discord.Message
    about: tuple[Posted, ...]
    is_to_the_bot: bool  # A question that cannot be read may otherwise be meant for the club.

    async def read(self, context: Context) -> Reading:
        """Gives an empty reading for chat."""
        try:
            return await self._read(context)
        except (PositionError, EngineError) as fault:
            return self.answered_with(str(fault))

    def answered_with(self, sentence: str) -> Reading:
        """The sentence keeps the position's buttons, so that the member can reply to it in turn."""
        if len(self.about) > 1:
            return Reading(notes=(_WHICH,))
        return Reading(self.about, (sentence,), asks=Asks.HELP)

    async def _read(self, context: Context) -> Reading:
        position, spoilered, plays = self.about[0]
        text = MENTION.sub("", self.post.content)
        request = await context.in_thread(partial(read_follow_up, text, position))
        if request.asks is Asks.CHAT or (request.asks is Asks.HELP and not self.is_to_the_bot):
            return Reading()
        if request.asks is Asks.HELP or len(self.about) > 1:
            return self.answered_with(FOLLOW_UPS)
        if withheld := (await context.disclosure(position)).withheld:
            return Reading(notes=(withheld.sentence,))
        try:
            what_if = await context.analyst.apply(request.change, position, context.requester)
        except OverAllowanceError as error:
            return self.answered_with(explain("Completing a play", error))
        posted = Posted(what_if.after, spoilered or "||" in text, what_if.plays_with(plays))
        return Reading((posted,), what_if=what_if, asks=request.asks)


def replied_to(post: discord.Message) -> discord.Message | None:
    earlier = post.reference.resolved if post.reference else None
    return earlier if isinstance(earlier, discord.Message) else None


def positions_in(answer: discord.Message) -> tuple[Posted, ...]:
    """An answer's buttons hold its position, so this works for a message of any age."""
    found = {}
    for button in map(read_button, button_ids(answer)):
        if isinstance(button, ShowPanel):
            position, plays = read_position_code(button.code)
            found[position] = Posted(position, bool(button.spoilered), plays)
    return tuple(found.values())
