"""Posts that a duty owes to a channel: sending one exactly once, and saying why one cannot be sent."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands

from pippish.bot.connection.faults import may_pass
from pippish.bot.context import Context
from pippish.bot.errors import GoneError, UnreachableError
from pippish.bot.models.schedule import Problem
from pippish.bot.services import Services
from pippish.bot.store.duties import Duty
from pippish.bot.work.queue import Lane

from .feature import Feature, now, place_in
from .message import Card
from .sender import Channel, Sender, require_room_to_post


def lasting_problem(error: UnreachableError | discord.HTTPException) -> Problem:
    """Raises again an error that may pass, so that it is tried later."""
    if isinstance(error, UnreachableError):
        return Problem(str(error), mends_itself=not isinstance(error, GoneError))
    if may_pass(error):
        raise error
    cause = error.text.splitlines()[0] if error.text else error.status
    return Problem(f"Discord refused the post: {cause}.", mends_itself=False)


@contextmanager
def owed_to_channel(what: str) -> Iterator[None]:
    """Ends quietly if there is nowhere left to post. A refusal becomes an UnreachableError that names the post."""
    try:
        yield
    except (GoneError, discord.NotFound):
        pass
    except (UnreachableError, discord.HTTPException) as error:
        raise UnreachableError(f"{what} {lasting_problem(error).sentence}") from None


class Poster(Feature):
    """A feature that posts in channels without being asked."""

    def __init__(self, bot: commands.Bot, services: Services) -> None:
        super().__init__(bot, services)
        self.sender = Sender(bot, services.pacer)

    def context_in(self, channel: Channel) -> Context:
        return Context.at(self.services, place_in(channel), Lane.UNASKED)

    async def post_once(
        self, duty: Duty, channel: Channel, card: Card, *, title: str = "", other_than: int | None = None
    ) -> discord.Message:
        """Returns the post that an earlier attempt made, if there is one. An attempt is recorded before it is made."""
        require_room_to_post(channel)
        if self.services.duties.may_be_done(duty):
            where, since = duty.tried_in or channel.id, duty.tried_at or duty.due_at
            if post := await self.sender.find(
                duty.server, where, card.first_button, since, other_than=other_than
            ):
                return post
        await self.services.store.duties.note_attempt(duty, channel.id, now())
        return await self.sender.post(channel, card, title=title)
