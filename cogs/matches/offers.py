"""The reply to a post that holds matches, before anyone has asked for their review."""

from discord import ButtonStyle

from pippish.bot.place import Place
from pippish.bot.reviews import library
from pippish.bot.reviews.library import Brought
from pippish.bot.services import Services
from pippish.render.words import review as words
from pippish.render.words.blocks import Bold, Line
from pippish.render.words.career import files_left_out, matches
from pippish.render.words.markdown import markdown

from ..shared.feature import now
from ..shared.message import Card
from .orders import Order

_MOST_NOTES = 2


def why_none(brought: Brought) -> str:
    return markdown(files_left_out(brought.faults)) if brought.is_batch else brought.faults[0][1]


async def order_for(services: Services, place: Place, brought: Brought, *, private: bool = False) -> Order:
    """Keeps the matches, so that a button or a duty needs only an ID."""
    if brought.is_batch:
        batch = await library.keep_batch(services, place, brought, now(), private=private)
        return Order(services, place, batch, is_batch=True)
    return Order(
        services, place, await library.keep(services, place, brought.matches[0], now(), private=private)
    )


async def offer_card(services: Services, place: Place, brought: Brought) -> Card:
    """Names what was brought, and offers to review it."""
    first = brought.matches[0]
    if brought.is_batch:
        blocks = [Line(Bold(matches(len(brought.matches)))), *files_left_out(brought.faults)]
    else:
        blocks = [*words.introduction(first.heading), *words.notes(first.heading, _MOST_NOTES)]
    if not first.has_decisions:
        return Card(markdown([*blocks, Line("It has no plays to review.")]))
    order = await order_for(services, place, brought)
    return Card(markdown(blocks), buttons=[order.start.link("Review", ButtonStyle.primary)])
