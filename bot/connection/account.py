"""The bot's account with Discord, reached without a gateway connection."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from ..errors import OfflineError, SetupError
from .discord_internals import silence_voice_warnings
from .permissions import INVITED_WITH

_BAD_TOKEN = (
    "Discord refused the token; press Reset Token on the Developer Portal's Bot page, and use the new one."
)
_AUTHENTICATION_FAILED = 4004


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns a failure to log in or stay connected into a sentence."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise OfflineError(
            "The Message Content intent was turned off; the next start will do without it."
        ) from None
    except (
        discord.ConnectionClosed,
        discord.GatewayNotFound,
        discord.HTTPException,
        aiohttp.ClientError,
        OSError,
    ) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise SetupError(_BAD_TOKEN) from None
        raise OfflineError(
            f"Cannot reach Discord ({type(error).__name__}); check the network and try again."
        ) from None


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """This does not count against the daily limit on logins, which is for the gateway.

    Raises SetupError for a bad token, and OfflineError if Discord cannot be reached.
    """
    silence_voice_warnings()
    with plain_errors():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            yield client


def may_read_messages(client: discord.Client) -> bool:
    flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


async def invite_link(token: str) -> str:
    async with logged_in(token) as client:
        return discord.utils.oauth_url(str(client.application_id), permissions=INVITED_WITH)
