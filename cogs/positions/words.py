"""Reads a member's words about a position, whether they came with it or in a reply."""

import re
from dataclasses import replace
from functools import partial

from pippish.backgammon.position import PositionError
from pippish.backgammon.typed.follow_up import Request, read_follow_up, read_posts_words
from pippish.backgammon.typed.talk.questions import Asks
from pippish.bot.context import Context
from pippish.bot.errors import EngineError, OverAllowanceError
from pippish.render.words.guidance import FOLLOW_UPS
from pippish.render.words.what_if import unused_note

from ..shared.errors import explain
from .reading import Posted, Reading

MENTION = re.compile(r"<@[!&]?\d+>")
_WHICH = "That has several positions. Press a number, and then Why or What if."
_AS_POSTED = "So this is the position as it was posted."


async def read_reply(
    context: Context, about: tuple[Posted, ...], text: str, *, is_to_the_bot: bool
) -> Reading:
    """Gives an empty reading for chat. A question that cannot be read may be meant for the club."""
    text = MENTION.sub("", text)
    try:
        request = await context.in_thread(partial(read_follow_up, text, about[0].position))
        if request.asks is Asks.CHAT or (request.asks is Asks.HELP and not is_to_the_bot):
            return Reading()
        if len(about) > 1 or (request.asks is Asks.HELP and not request.unused):
            return answered_with(about, FOLLOW_UPS)
        return replace(await _changed(context, about[0], request, text), is_a_reply=True)
    except (PositionError, EngineError, OverAllowanceError) as fault:
        return answered_with(about, explain("Completing a play", fault))


def answered_with(about: tuple[Posted, ...], sentence: str) -> Reading:
    """The sentence keeps the position's buttons, so that the member can reply to it in turn."""
    if len(about) > 1:
        return Reading(notes=(_WHICH,))
    return Reading(about, (sentence,), request=Request(Asks.HELP))


async def with_its_words(context: Context, reading: Reading, *, has_its_conditions: bool = False) -> Reading:
    """Reads the words that came with the positions. Whatever cannot be used is said, under the plain answer."""
    text, plain = MENTION.sub("", reading.words), replace(reading, words="")
    if not reading.positions or not re.search(r"\w", text):
        return plain
    first, *others = reading.positions
    try:
        request = await context.in_thread(partial(read_posts_words, text, first.position))
        if has_its_conditions:
            request = replace(request, change=request.change.without_conditions())
        if request == Request(Asks.VERDICT) or (await context.disclosure(first.position)).withheld:
            return plain
        if others:
            note = "-# With several positions I leave your question out. Press a number, or post one alone."
        elif request.unused:
            note = f"-# {unused_note(request.unused)}. {_AS_POSTED}"
        else:
            changed = await _changed(context, first, request, text)
            return replace(changed, notes=(*reading.notes, *changed.notes))
    except (PositionError, EngineError, OverAllowanceError) as fault:
        note = f"-# {explain('Completing a play', fault)} {_AS_POSTED}"
    return replace(plain, notes=(*plain.notes, note))


async def _changed(context: Context, posted: Posted, request: Request, text: str) -> Reading:
    if withheld := (await context.disclosure(posted.position)).withheld:
        return Reading(notes=(withheld.sentence,))
    what_if = await context.analyst.apply(request.change, posted.position, context.requester)
    pasted = posted.pasted if what_if.after == posted.position else None
    after = Posted(what_if.after, posted.spoilered or "||" in text, what_if.plays_with(posted.plays), pasted)
    return Reading((after,), what_if=what_if, request=request)
