"""/play, and the turns that are typed in a game's thread."""

from contextlib import suppress
from functools import partial

import discord
from discord import ButtonStyle, SelectOption, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.play.opponent import Strength
from pippish.backgammon.play.typed import is_a_turn, read_act
from pippish.backgammon.position import Colour, Position
from pippish.bot.connection.faults import NETWORK_ERRORS
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.matches.library import Upload
from pippish.bot.models.tables import HOUR, GameTable, Seat, Sitter, Terms
from pippish.bot.play.aftermath import as_posted
from pippish.bot.play.tables import ANYONE, line_of
from pippish.render.words.blocks import Block, Bold, Line, Name
from pippish.render.words.markdown import markdown

from ..matches.reviewer import Reviewer
from ..positions.reading import read_text
from ..positions.words import MENTION
from ..shared.button import Button, chosen
from ..shared.checks import EVERYWHERE
from ..shared.errors import explain, guarded
from ..shared.feature import cog_of, context_of, now, place_of
from ..shared.message import Card
from ..shared.owed_posts import Poster
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from .buttons import ReviewTable
from .cards import terms_of
from .starting import challenge, start_against_the_bot, start_for_the_club
from .turns import at_table, show_table, take_turn

_USUAL = Terms(length=3, strength=Strength.ADVANCED)
_LEVELS = {Strength.CASUAL: "Casual", Strength.ADVANCED: "Advanced", Strength.EXPERT: "Expert"}
_MOST_LISTED = 15


class Playing(Poster, name="Pippish.Playing"):
    @app_commands.command(
        description="Play me, or challenge a member. Alone, it also leads back to your running games"
    )
    @app_commands.describe(
        opponent="A member to challenge to a slow match (default: me)",
        length=f"The match's length, or 0 for one money game (default {_USUAL.length})",
        level=f"How well I play (default: PR {_USUAL.strength})",
        position="The ID of a position to play on from",
        tutor="Against me, stop my blunders before they stand",
        anyone="Challenge whoever in the channel accepts first",
        club="Admins: the channel plays me by vote, with this many hours for each vote",
    )
    @app_commands.choices(
        level=[
            Choice(name=f"{_LEVELS[each]}, {each.label}" if each in _LEVELS else "Its best", value=each.value)
            for each in Strength
        ]
    )
    @EVERYWHERE
    @guarded
    async def play(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        length: Range[int, 0, FURTHEST] | None = None,
        level: str | None = None,
        position: str | None = None,
        tutor: bool = False,
        anyone: bool = False,
        club: Range[int, 1, 72] | None = None,
    ) -> None:
        is_bare = length is None and not (opponent or level or position or tutor)
        opponent = None if opponent and opponent == self.bot.user else opponent
        if sum(map(bool, (opponent, anyone, club, tutor))) > 1 or (level and (opponent or anyone)):
            raise RefusalError(
                "Choose one of `opponent`, `anyone`, `club` and `tutor`. `level` is for games against me."
            )
        if opponent and opponent.bot:
            raise RefusalError("Another bot can't play. Leave `opponent` out to play me.")
        start = _start(position, length)
        strength = Strength(level or (Strength.BEST if club else _USUAL.strength))
        terms = Terms(
            (1 if club else _USUAL.length) if length is None else length,
            start,
            strength,
            tutor,
            seconds_to_vote=HOUR * (club or 0),
        )
        if club:
            await start_for_the_club(interaction, terms)
        elif opponent or anyone:
            await challenge(
                interaction,
                Seat(Sitter.MEMBER, opponent.display_name, opponent.id) if opponent else ANYONE,
                terms,
            )
        else:
            await acknowledge(interaction, private=True)
            running = (
                await self.services.store.game_tables.running_for(interaction.user.id) if is_bare else []
            )
            if running := [table for table in running if table.has_begun or not table.is_private]:
                await deliver(interaction, _list_card(running[:_MOST_LISTED], interaction.user.id))
            else:
                await start_against_the_bot(interaction, terms, _decider(start))

    @commands.Cog.listener()
    async def on_message(self, post: discord.Message) -> None:
        text = MENTION.sub("", post.content).strip()
        if post.author.bot or not isinstance(post.channel, discord.Thread) or not is_a_turn(text):
            return
        try:
            with self.services.shutdown.waits_for_this():
                for table in await self.services.store.game_tables.running_in(
                    post.channel.guild.id, post.channel.id
                ):
                    await self._take_typed_turn(post, text, table)
        except Exception as error:
            with suppress(*NETWORK_ERRORS):
                await self.sender.reply(post, Card(explain("Taking a typed turn", error)), quotes_it=True)

    async def _take_typed_turn(self, post: discord.Message, text: str, table_id: int) -> None:
        """Others may talk about plays in the thread. A player who has not been shown the turn cannot have meant it."""
        context = Context.at(self.services, place_of(post))
        async with line_of(self.services, table_id):
            table = await context.store.game_tables.get(table_id)
            if (
                not table
                or not table.to_act
                or table.to_act.member != post.author.id
                or post.id < (table.message or 0)
                or table.shown != table.step
            ):
                return
            act = await context.in_thread(partial(read_act, text, table.referee.game))
            await take_turn(context, table, act, post.author.display_name)
        self.services.duties.start_tick(now(), table.server)


def _start(typed: str | None, length: int | None) -> Position | None:
    if typed and length is not None:
        raise RefusalError("A position has its own score, so leave `length` out.")
    first, *others = read_text(typed).or_refuse().positions if typed else [None]
    if others:
        raise RefusalError("Give one position to play on from.")
    return first.position if first else None


def _decider(start: Position | None) -> Colour:
    if not start:
        return Colour.WHITE
    return start.colour.other if start.offer else start.colour


def _list_card(tables: list[GameTable], member: int) -> Card:
    blocks: list[Block] = [Line(Bold("Your running games"))]
    options = []
    for table in tables:
        own = table.colour_of(member) or Colour.WHITE
        score = "{}–{}".format(*table.referee.match.score[:: -1 if own.seat else 1])
        is_own_turn = table.to_act and table.to_act.member == member
        state = (
            f"{score}, {'your' if is_own_turn else 'their'} turn" if table.has_begun else "not yet accepted"
        )
        where = "" if table.is_private else f" <#{table.venue}>"
        blocks.append(Line(("v ", Name(table.names[own.other.seat]), f", {terms_of(table)}: {state}{where}")))
        if table.is_private:
            options.append(
                SelectOption(label=f"Game {table.id}, {terms_of(table)}: {score}", value=str(table.id))
            )
    menus = [ReturnToGame().menu("Return to a game against me", options)] if options else []
    return Card(markdown(blocks), menus=menus, second_row=[NewMatch().link("New match", ButtonStyle.success)])


class ReturnToGame(Button, word="return"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await show_table(interaction, int(chosen(interaction)))


class NewMatch(Button, word="new-match"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        await start_against_the_bot(interaction, _USUAL)


@ReviewTable.on_press
async def _review(button: ReviewTable, interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    async with at_table(interaction, button.table) as table:
        posted = await context_of(interaction).in_thread(partial(as_posted, table))
    if not posted.has_decisions:
        raise RefusalError("That game has no decisions to review.")
    await cog_of(interaction, Reviewer).review_upload(interaction, Upload((posted,)), private=True)
