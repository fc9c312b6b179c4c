"""/help."""

import discord
from discord import app_commands

from pippish.render.words.guidance import ANY_ID, HOW_TO_COPY, HOW_TO_SHOW, HOW_TO_TYPE

from .chat.post_reader import LARGEST_FILE
from .positions.reading import MOST_POSITIONS
from .shared.checks import EVERYWHERE
from .shared.errors import guarded
from .shared.feature import Feature
from .shared.message import Card
from .shared.responses import reply_at_once

_PASTING = f"**Paste {ANY_ID}** and I reply with the board and the verdict."
_PASTING_IS_OFF = "I can't see ordinary messages here, so **mention me with an ID**, or use a command."
_COMMANDS = f"""\
I read up to {MOST_POSITIONS} positions a post, and text files up to {LARGEST_FILE // 1024} KB. {HOW_TO_COPY}
{HOW_TO_SHOW} {HOW_TO_TYPE}

**Positions**
Reply to my answer as you would to a friend: `why not 13/6?`, `65 at 3a5a`, `roll it out`.
`/analyse` (or `/race`) the verdict, at any score or cube
`/score` take points and gammon values
`/board` the picture alone
`/pips`, `/bearoff` a race typed in by hand
On someone else's post: Apps → Analyse position, or reply to it and mention me.

**Matches**
Post a `.mat`, `.txt` or `.xg` file, or a zip, for PR, luck and errors. Or use `/review`, or Apps → Review match.
`/matches` your own record

**Practice**
`/quiz` a set of ten: cubes, plays or counts
`/leaderboard` · `/stats` which way you err
`/learn` a course in races · `/odds` dice tables
`/theme` your own board · `/forget-me` delete your data

**Admins**
`/daily`, `/settings`, `/standings`

Every figure says what it is: *exact*, *solved* by my race solver, or an *engine estimate*."""


class Help(Feature, name="Pippish.Help"):
    @app_commands.command(description="What Pippish does, and its commands")
    @EVERYWHERE
    @guarded
    async def help(self, interaction: discord.Interaction) -> None:
        opening = _PASTING if self.bot.intents.message_content else _PASTING_IS_OFF
        await reply_at_once(interaction, Card(f"{opening} {_COMMANDS}"))
