"""Takes a player's or a voter's choice, however it was made."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle
from discord.ui import TextInput

from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.typed import read_act
from pippish.backgammon.position import Colour
from pippish.bot.context import Context
from pippish.bot.errors import BusyError, EngineError, RefusalError
from pippish.bot.models.tables import Ballot, Ending, GameTable
from pippish.bot.play.tables import let_the_bot_move, line_of, make
from pippish.render.words import play as words
from pippish.render.words.blocks import Code, Line
from pippish.render.words.markdown import markdown

from ..shared.button import chosen
from ..shared.checks import require_admin
from ..shared.errors import guarded
from ..shared.feature import context_of, now, services_of
from ..shared.fields import Field
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, acknowledge_to_replace, deliver, open_form
from .buttons import (
    AskToResign,
    AskTutor,
    AtTable,
    GiveUp,
    Insist,
    MakeChoice,
    MoveChecker,
    ShowTable,
    TypeTurn,
)
from .cards import by_checker_card, table_card
from .tutor import objection, tutors_why

_GONE = "I no longer have that game. `/play` starts another."
_TOO_LATE = "That turn is over. The game goes on in its latest message."


@asynccontextmanager
async def at_table(interaction: discord.Interaction, table_id: int) -> AsyncIterator[GameTable]:
    """Holds the table's line. Whatever the table then owes is started at once."""
    services = services_of(interaction)
    async with line_of(services, table_id):
        table = await services.store.game_tables.get(table_id)
        is_in_reach = table and (interaction.user.id in table.members or table.server == interaction.guild_id)
        if not table or not is_in_reach or (table.is_private and interaction.user.id not in table.members):
            raise RefusalError(_GONE)
        yield table
    if not table.is_private:
        services.duties.start_tick(now(), table.server)


def require_turn(table: GameTable, member: int) -> None:
    if not table.to_act:
        raise RefusalError("That game is over.")
    if table.is_the_clubs:
        return
    if member not in table.members:
        raise RefusalError("You are watching this game. `/play` starts one of your own.")
    if table.to_act.member != member:
        raise RefusalError("It is not your turn.")


async def _is_current(interaction: discord.Interaction, table: GameTable, button: AtTable) -> bool:
    """A private message that is out of date is brought up to date."""
    if table.is_private and (table.step != button.step or table.ending):
        await show_private_table(interaction, table)
        return False
    if table.step != button.step:
        raise RefusalError(_TOO_LATE)
    require_turn(table, interaction.user.id)
    return True


async def show_private_table(interaction: discord.Interaction, table: GameTable) -> None:
    """Hold the table's line. If the bot cannot move now, the card offers to go on."""
    context = context_of(interaction)
    with suppress(BusyError, EngineError):
        await let_the_bot_move(context, table, now)
    if not (latest := await context.store.game_tables.get(table.id)):
        raise RefusalError(_GONE)
    await deliver(interaction, await table_card(context, latest))


async def take_turn(context: Context, table: GameTable, act: Act, name: str) -> GameTable:
    """In the club's game this is a vote. Raises PositionError or RefusalError for what cannot be done."""
    if act.verb is not Verb.RESIGN or table.is_the_clubs:
        act = await context.unmetered.in_thread(partial(_among_the_choices, table, act))
    if not table.is_the_clubs:
        return await make(context, table, act, now())
    await context.store.ballots.cast(table, Ballot(context.member, act, now()), name)
    return table


def _among_the_choices(table: GameTable, act: Act) -> Act:
    """Returns the listed act that does the same, so that votes for one play are counted together."""
    position = table.referee.game.position
    for choice in table.referee.choices:
        if choice.verb is act.verb and (
            act.verb is not Verb.PLAY or choice.play_in(position) == act.play_in(position)
        ):
            return choice
    raise RefusalError(f"That is not one of your choices now: {words.to_decide(table.referee)}")


async def _choose(
    interaction: discord.Interaction, table: GameTable, act: Act, *, insists: bool = False
) -> None:
    context = context_of(interaction)
    if table.terms.is_tutored and not insists and (stop := await objection(context, table, act)):
        await deliver(interaction, stop)
        return
    after = await take_turn(context, table, act, interaction.user.display_name)
    assert interaction.message
    if table.is_private:
        await show_private_table(interaction, after)
    elif table.is_the_clubs:
        voted = Code(words.label_of(act, table.referee.game.position))
        await deliver(
            interaction, Card(markdown([Line(("Your vote is ", voted, ". Vote again to change it."))]))
        )
    elif interaction.message.id != table.message:
        await deliver(interaction, Card(f"Done. The game goes on in <#{table.venue}>."))
    elif act.verb is Verb.ROLL and after.step == table.step + 1:  # They have only rolled, and need no ping.
        await deliver(interaction, await table_card(context, after))
        await context.store.game_tables.note_shown(after, table.message)


async def _acknowledge_choice(interaction: discord.Interaction, table_id: int) -> None:
    """A vote is answered in private, since the club's post is everyone's."""
    table = await services_of(interaction).store.game_tables.get(table_id)
    await (acknowledge_in_place if table and table.is_the_clubs else acknowledge_to_replace)(interaction)


@MakeChoice.on_press
async def _make_choice(button: MakeChoice, interaction: discord.Interaction) -> None:
    await _acknowledge_choice(interaction, button.table)
    async with at_table(interaction, button.table) as table:
        if await _is_current(interaction, table, button):
            await _choose(interaction, table, Act.read(button.code or chosen(interaction)))


@Insist.on_press
async def _insist(button: Insist, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    async with at_table(interaction, button.table) as table:
        if await _is_current(interaction, table, button):
            await _choose(interaction, table, Act.read(button.code), insists=True)


@AskTutor.on_press
async def _ask_tutor(button: AskTutor, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    async with at_table(interaction, button.table) as table:
        if table.terms.is_tutored and await _is_current(interaction, table, button):
            await deliver(
                interaction, await tutors_why(context_of(interaction), table, Act.read(button.code))
            )


@MoveChecker.on_press
async def _move_checker(button: MoveChecker, interaction: discord.Interaction) -> None:
    """This is private, so that nobody sees a play that is taken back."""
    await acknowledge_in_place(interaction)
    async with at_table(interaction, button.table) as table:
        if await _is_current(interaction, table, button):
            await deliver(
                interaction, await by_checker_card(context_of(interaction), table, Act.read(button.code))
            )


@TypeTurn.on_press
async def _type_turn(button: TypeTurn, interaction: discord.Interaction) -> None:
    await open_form(interaction, TurnForm(button))


class TurnForm(discord.ui.Modal, title="Your play"):
    play: Field = TextInput(label="Play", placeholder="13/7 8/7", max_length=60)

    def __init__(self, button: TypeTurn) -> None:
        super().__init__(timeout=600)
        self._button = button

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await _acknowledge_choice(interaction, self._button.table)
        async with at_table(interaction, self._button.table) as table:
            if await _is_current(interaction, table, self._button):
                act = await context_of(interaction).in_thread(
                    partial(read_act, self.play.value, table.referee.game)
                )
                await _choose(interaction, table, act)


@ShowTable.on_press
async def _show_table(button: ShowTable, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await show_table(interaction, button.table)


async def show_table(interaction: discord.Interaction, table_id: int) -> None:
    async with at_table(interaction, table_id) as table:
        if table.is_private:
            await show_private_table(interaction, table)
        elif table.has_begun:
            await deliver(interaction, replace(await table_card(context_of(interaction), table), pings=()))
        else:
            raise RefusalError("That match has not begun.")


@AskToResign.on_press
async def _ask_to_resign(button: AskToResign, interaction: discord.Interaction) -> None:
    """A game is resigned on one's own turn, but the whole match at any time."""
    await acknowledge_in_place(interaction)
    async with at_table(interaction, button.table) as table:
        _require_right_to_give_up(interaction, table)
        offers = []
        if table.to_act and table.to_act.member == interaction.user.id and not table.referee.game.resignation:
            offers = [
                MakeChoice(table.id, table.step, Act(Verb.RESIGN, (win.value,)).code).link(f"Offer {name}")
                for win, name in words.WINS.items()
            ]
        last = [
            ShowTable(table.id).link("Play on", ButtonStyle.primary),
            GiveUp(table.id).link("Give up altogether", ButtonStyle.danger),
        ]
        text = (
            "Your opponent may refuse an offer. " * bool(offers)
            + "Giving up ends the whole match at once, as a loss."
        )
        await deliver(interaction, Card(text, buttons=offers, second_row=last))


@GiveUp.on_press
async def _give_up(button: GiveUp, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    async with at_table(interaction, button.table) as table:
        _require_right_to_give_up(interaction, table)
        loser = table.colour_of(interaction.user.id) or Colour.WHITE
        table = await services_of(interaction).store.game_tables.save(
            table.ended(Ending.RESIGNED, loser), now()
        )
        await (
            show_private_table(interaction, table)
            if table.is_private
            else deliver(interaction, Card("The match is over."))
        )


def _require_right_to_give_up(interaction: discord.Interaction, table: GameTable) -> None:
    if table.ending:
        raise RefusalError("That game is over.")
    if table.is_the_clubs:
        require_admin(interaction)
    elif interaction.user.id not in table.members:
        raise RefusalError("Only its players can resign a game.")
