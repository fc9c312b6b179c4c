"""A member's part in the competitions: joining, withdrawing, the tables and their own fixtures."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import ButtonStyle, SelectOption

from pippish.bot.club.ladder import Ladder
from pippish.bot.errors import RefusalError
from pippish.bot.models.competitions import Competition
from pippish.bot.models.fixtures import Fixture
from pippish.bot.models.tables import Seat, Sitter, Terms
from pippish.render.words.blocks import Block, Bold, Line, Name, Note
from pippish.render.words.club import within_a_message
from pippish.render.words.figures import shortened
from pippish.render.words.markdown import markdown

from ..play.starting import challenge
from ..shared.button import Button, Link, chosen
from ..shared.feature import context_of, now
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from .buttons import AskToWithdraw, Enter, Organise, ShowCompetition, ShowFixtures, ShowLadder
from .competition_cards import competition_card, fixture_line, title_of

_MOST_TO_PLAY = 6
_NONE = "The club has no competitions yet. An admin can open one under `/club`."


async def find_competition(interaction: discord.Interaction, competition: int) -> Competition:
    context = context_of(interaction)
    if found := await context.store.competitions.get(context.place.server, competition):
        return found
    raise RefusalError("I no longer have that competition.")


async def change_competition(
    interaction: discord.Interaction, competition: int, change: Callable[[Competition], Competition]
) -> Competition:
    """The competition's posts then follow by themselves."""
    context = context_of(interaction)
    changed = await context.store.competitions.change(
        context.place.server, competition, change, show_at=now()
    )
    context.services.duties.start_tick(now(), context.place.server)
    return changed


async def _own_player(interaction: discord.Interaction) -> int:
    player = (await Ladder.unrated(context_of(interaction))).player_of(interaction.user.id)
    return player.id if player else 0


@Enter.on_press
async def _enter(button: Enter, interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    context = context_of(interaction)
    player = await context.store.players.enrol(
        context.place.server, context.member, interaction.user.display_name
    )
    joined = await change_competition(
        interaction, button.competition, lambda competition: competition.joined_by(player)
    )
    text = (
        "You are in, and have matches to play."
        if joined.round
        else "You are in. I will ping you when it starts."
    )
    await deliver(
        interaction, Card(text, buttons=[ShowFixtures().link("My fixtures")] if joined.round else [])
    )


@AskToWithdraw.on_press
async def _ask_to_withdraw(button: AskToWithdraw, interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    warning = "Once it has started, your results stand, your other matches go to your opponents, and you can't rejoin."
    await deliver(
        interaction,
        Card(warning, buttons=[Withdraw(button.competition).link("Withdraw", ButtonStyle.danger)]),
    )


class Withdraw(Button, word="withdraw-now"):
    competition: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        player = await _own_player(interaction)
        await change_competition(
            interaction, self.competition, lambda competition: competition.left_by(player)
        )
        await deliver(interaction, Card("You have withdrawn."))


class ShowTables(Button, word="tables"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        context = context_of(interaction)
        if not (latest := await context.store.competitions.latest(context.place.server)):
            raise RefusalError(_NONE)
        await _show_competition(interaction, latest[0].id, 0)


class PickCompetition(Button, word="pick-competition"):
    kind: str  # A page has two of these menus.

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        competition, division = map(int, chosen(interaction).split())
        await _show_competition(interaction, competition, division)


@ShowCompetition.on_press
async def _open_competition(button: ShowCompetition, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await _show_competition(interaction, button.competition, button.division)


async def _show_competition(interaction: discord.Interaction, competition_id: int, division: int) -> None:
    context, competition = context_of(interaction), await find_competition(interaction, competition_id)
    others = [
        SelectOption(label=title_of(each), value=f"{each.id} 0")
        for each in await context.store.competitions.latest(context.place.server)
    ]
    divisions = [
        SelectOption(label=f"Division {each + 1}", value=f"{competition.id} {each}")
        for each in competition.divisions
    ]
    choices = {"division": divisions if competition.round else [], "competition": others}
    menus = [
        PickCompetition(kind).menu(f"Another {kind}", options)
        for kind, options in choices.items()
        if len(options) > 1
    ]
    last = [
        ShowLadder(0).link("Ladder"),
        *([Organise(competition.id).link("Organise")] if interaction.permissions.manage_guild else []),
    ]
    await deliver(
        interaction,
        replace(await competition_card(context, competition, division), menus=menus, second_row=last),
    )


@ShowFixtures.on_press
async def _show_fixtures(_: ShowFixtures, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await _deliver_fixtures(interaction)


async def _deliver_fixtures(interaction: discord.Interaction) -> None:
    context, player = context_of(interaction), await _own_player(interaction)
    players = await context.store.players.of(context.place.server)
    blocks: list[Block] = []
    buttons: list[Link] = []
    for competition in await context.store.competitions.latest(context.place.server):
        own = [each for each in competition.fixtures if player in each.players and not competition.is_over]
        blocks += [Line(Bold(Name(title_of(competition))))] if own else []
        for fixture in sorted(own, key=lambda each: each.round):
            is_due = fixture.round == competition.round and fixture.is_to_play and not fixture.is_being_played
            due = f" · by <t:{competition.deadline:.0f}:R>" if is_due else ""
            blocks.append(Line((f"Round {fixture.round}: ", fixture_line(fixture, players), due)))
            if is_due:
                opponent = shortened(players[fixture.opponent_of(player) or 0].name, 16)
                is_ready = fixture.first_is_ready if fixture.first == player else fixture.second_is_ready
                buttons += [
                    PlayFixture(competition.id, fixture.id).link(
                        f"Play {opponent} here", ButtonStyle.success
                    ),
                    SayReady(competition.id, fixture.id).link(
                        f"{'✓ ' * is_ready}Ready for {opponent}", disabled=bool(is_ready)
                    ),
                ]
    if not blocks:
        blocks = [Line("You have no fixtures. Tables lists the competitions that you can join.")]
    elif buttons:
        blocks.append(Note("Challenging, or reporting a result, also says that you are ready."))
    last = [ShowTables().link("Tables"), ShowLadder(0).link("Ladder")]
    await deliver(
        interaction,
        Card(
            markdown(within_a_message(blocks, "There are more.")),
            buttons=buttons[: 2 * _MOST_TO_PLAY],
            second_row=last,
        ),
    )


def _own_fixture(competition: Competition, fixture_id: int, player: int) -> Fixture:
    for fixture in competition.fixtures:
        if fixture.id == fixture_id and player in fixture.players and fixture.is_to_play:
            return fixture
    raise RefusalError("That fixture is no longer yours to play.")


class PlayFixture(Button, word="play-fixture"):
    competition: int
    fixture: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        competition, player = (
            await find_competition(interaction, self.competition),
            await _own_player(interaction),
        )
        fixture, context = _own_fixture(competition, self.fixture, player), context_of(interaction)
        opponent = (await context.store.players.of(competition.server))[fixture.opponent_of(player) or 0]
        if not opponent.member or not await context.store.results.fixture_between(
            (player, opponent.id), (competition.rules.length, competition.rules.length)
        ):
            raise RefusalError("That fixture has been reported, or is being played.")
        await challenge(
            interaction,
            Seat(Sitter.MEMBER, opponent.name, opponent.member),
            Terms(competition.rules.length, fixture=fixture.id),
        )


class SayReady(Button, word="ready"):
    competition: int
    fixture: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        player = await _own_player(interaction)

        def with_player_ready(competition: Competition) -> Competition:
            fixture = _own_fixture(competition, self.fixture, player)
            is_first = fixture.first == player
            return competition.with_fixture(
                fixture._replace(first_is_ready=True) if is_first else fixture._replace(second_is_ready=True)
            )

        await change_competition(interaction, self.competition, with_player_ready)
        await _deliver_fixtures(interaction)
