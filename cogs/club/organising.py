"""An admin's part in a competition: opening it, starting it, overruling a fixture, and its next season."""

import re
from dataclasses import replace

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import Label, Select, TextInput

from pippish.backgammon.match_table import FURTHEST
from pippish.bot.club.ladder import Ladder
from pippish.bot.connection.permissions import missing, posting_needs
from pippish.bot.errors import RefusalError
from pippish.bot.models.competitions import SIGN_UP_LASTS, Competition, CompetitionKind, Entrant, Rules
from pippish.bot.models.fixtures import Fixture, Ruling
from pippish.bot.models.tables import HOUR
from pippish.render.words.blocks import Bold, Line, Name, Note
from pippish.render.words.figures import shortened
from pippish.render.words.markdown import markdown
from pippish.render.words.terminal import plain_text

from ..shared.button import LONGEST_MENU, Button, chosen, chosen_member
from ..shared.checks import require_admin, require_bot_in_server
from ..shared.errors import guarded
from ..shared.feature import context_of, now
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver, open_form
from .buttons import Organise, ShowAdmin
from .competition_cards import COMPETITION_NAMES, fixture_line, title_of
from .competitions import change_competition, find_competition

# Each has its usual value, its least and its most.
_NUMBERS = {
    "Match length": (7, 1, FURTHEST),
    "Days for each round": (14, 1, 60),
    "Players in a league's division": (8, 3, 16),
}


class OpenCompetition(Button, word="new-competition"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await open_form(interaction, CompetitionForm())


class CompetitionForm(discord.ui.Modal, title="Open a competition in this channel"):
    def __init__(self) -> None:
        super().__init__(timeout=900)
        self._name = TextInput[CompetitionForm](placeholder="Winter league", max_length=40)
        options = [SelectOption(label=name, value=kind) for kind, name in COMPETITION_NAMES.items()]
        self._kind = Select[CompetitionForm](options=options)
        self._numbers = {
            name: TextInput[CompetitionForm](default=str(usual), max_length=10)
            for name, (usual, *_) in _NUMBERS.items()
        }
        for text, component in {"Name": self._name, "Kind": self._kind, **self._numbers}.items():
            self.add_item(Label(text=text, component=component))

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        length, days, size = (_number(name, field.value) for name, field in self._numbers.items())
        name = " ".join(self._name.value.split()) or "Competition"
        await _open(interaction, Rules(name, CompetitionKind(self._kind.values[0]), length, days, size))


def _number(name: str, typed: str) -> int:
    """It may have a unit after it, as in "14 days"."""
    _, least, most = _NUMBERS[name]
    found = re.fullmatch(r"\s*(\d+)\s*(?:d|days?|p|pts?|points?|players?)?\s*", typed, re.IGNORECASE)
    if not found or not least <= int(found[1]) <= most:
        raise RefusalError(f"{name} must be a number from {least} to {most}.")
    return int(found[1])


async def _open(
    interaction: discord.Interaction,
    rules: Rules,
    entrants: tuple[Entrant, ...] = (),
    follows: int | None = None,
) -> None:
    require_bot_in_server(interaction)
    if needed := missing(interaction.app_permissions, posting_needs(interaction.channel)):
        raise RefusalError(f"To run a competition here I need {needed}.")
    await acknowledge_in_place(interaction)
    context = context_of(interaction)
    competition = Competition(
        server=context.place.server,
        channel=context.place.channel,
        rules=rules,
        deadline=now() + SIGN_UP_LASTS,
        entrants=entrants,
    )
    await _deliver(interaction, await context.store.competitions.open(competition, now(), follows=follows))
    context.services.duties.start_tick(now(), context.place.server)


class PickToOrganise(Button, word="pick-to-organise"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await Organise(int(chosen(interaction))).pressed(interaction)


@Organise.on_press
async def _organise(button: Organise, interaction: discord.Interaction) -> None:
    require_admin(interaction)
    await acknowledge_in_place(interaction)
    await _deliver(interaction, await find_competition(interaction, button.competition))


async def _deliver(
    interaction: discord.Interaction, competition: Competition, shown: int | None = None
) -> None:
    """Lists one round's fixtures or, with none named, the PR points that are waiting and then the present round."""
    players, buttons = await context_of(interaction).store.players.of(competition.server), []
    fixtures = (
        competition.in_round(shown)
        if shown
        else [*competition.awaiting_pr, *competition.in_round(competition.round)]
    )
    options = [
        SelectOption(
            label=shortened(plain_text([Line(fixture_line(each, players))]), 100),
            value=str(each.id),
            description="Its PR point is waiting"
            if each in competition.awaiting_pr
            else f"Round {each.round}",
        )
        for each in dict.fromkeys(fixtures)
        if None not in each.players
    ]
    starts = range(0, min(len(options), 2 * LONGEST_MENU), LONGEST_MENU)
    menus = [
        PickFixture(competition.id, start).menu("Rule on a fixture", options[start : start + LONGEST_MENU])
        for start in starts
    ]
    if competition.rounds > 1:
        rounds = [
            SelectOption(label=f"Round {number}", value=str(number))
            for number in range(1, competition.rounds + 1)
        ]
        menus.append(PickRound(competition.id).menu("Another round", rounds))
    if not competition.is_over:
        menus.append(RemoveEntrant(competition.id).member_menu("Withdraw a member"))
        label = "End this round now" if competition.round else "Start now"
        buttons += [
            Hurry(competition.id, competition.round).link(label, ButtonStyle.primary),
            Extend(competition.id).link("Add a day"),
        ]
    elif competition.round and not competition.is_knock_out:
        buttons.append(NextSeason(competition.id).link("Open the next season", ButtonStyle.primary))
    stage = (
        "It is over."
        if competition.is_over
        else (
            f"{f'Round {competition.round}' if competition.round else 'The sign-up'} "
            f"ends <t:{competition.deadline:.0f}:R>."
        )
    )
    text = markdown([Line((Bold(Name(title_of(competition))), f" is in <#{competition.channel}>. {stage}"))])
    await deliver(interaction, Card(text, menus=menus, second_row=[*buttons, ShowAdmin().link("Back")]))


class AdminsChange(Button, word="admins-change"):
    competition: int

    def changed(self, competition: Competition, interaction: discord.Interaction) -> Competition:
        raise NotImplementedError

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        changed = await change_competition(
            interaction, self.competition, lambda found: self.changed(found, interaction)
        )
        await _deliver(interaction, changed)


class Hurry(AdminsChange, word="hurry"):
    round: int

    def changed(self, competition: Competition, interaction: discord.Interaction) -> Competition:
        if competition.round != self.round:
            raise RefusalError("That has already ended.")
        if len(competition.entrants) < 2:
            raise RefusalError("It needs two players to start.")
        return replace(competition, deadline=now())


class Extend(AdminsChange, word="extend"):
    def changed(self, competition: Competition, interaction: discord.Interaction) -> Competition:
        return replace(competition, deadline=competition.deadline + 24 * HOUR)


class RemoveEntrant(Button, word="remove-entrant"):
    competition: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        player = (await Ladder.unrated(context_of(interaction))).player_of(chosen_member(interaction).id)
        if not player or player.id not in (await find_competition(interaction, self.competition)).playing:
            raise RefusalError("They are not playing in it.")
        await _deliver(
            interaction,
            await change_competition(interaction, self.competition, lambda found: found.left_by(player.id)),
        )


class NextSeason(Button, word="next-season"):
    competition: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        last = await find_competition(interaction, self.competition)
        players = await context_of(interaction).store.players.of(last.server)
        entrants = tuple(each for each in last.next_seasons_entrants() if players[each.player].member)
        await _open(interaction, last.rules._replace(season=last.rules.season + 1), entrants, last.id)


class PickRound(Button, word="pick-round"):
    competition: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        await _deliver(
            interaction, await find_competition(interaction, self.competition), int(chosen(interaction))
        )


def _fixture(competition: Competition, fixture: int) -> Fixture:
    return next(each for each in competition.fixtures if each.id == fixture)


class PickFixture(Button, word="pick-fixture"):
    competition: int
    start: int  # A page may have two of these menus.

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge_in_place(interaction)
        competition = await find_competition(interaction, self.competition)
        fixture, players = (
            _fixture(competition, int(chosen(interaction))),
            await context_of(interaction).store.players.of(competition.server),
        )
        first, second = (shortened(players[each].name, 20) if each else "…" for each in fixture.players)
        wins = {Ruling.FIRST: f"{first} wins", Ruling.SECOND: f"{second} wins"} | (
            {} if competition.is_knock_out else {Ruling.NEITHER: "Neither scores"}
        )
        buttons = [
            Overrule(competition.id, fixture.id, 0, ruling).link(label) for ruling, label in wins.items()
        ]
        buttons.append(Overrule(competition.id, fixture.id, 0).link("No ruling"))
        prs = {
            Ruling.FIRST: f"PR point: {first}",
            Ruling.SECOND: f"PR point: {second}",
            Ruling.NEITHER: "Share it",
        }
        scores_pr = competition.rules.kind is CompetitionKind.LEAGUE_WITH_PR
        last = [
            Overrule(competition.id, fixture.id, 1, ruling).link(label)
            for ruling, label in prs.items()
            if scores_pr
        ]
        text = markdown(
            [Line(fixture_line(fixture, players)), Note("A ruling changes the competition, but no rating.")]
        )
        await deliver(
            interaction,
            Card(text, buttons=buttons, second_row=[*last, Organise(competition.id).link("Back")]),
        )


class Overrule(AdminsChange, word="overrule"):
    fixture: int
    is_of_the_pr: int
    ruling: str = ""

    def changed(self, competition: Competition, interaction: discord.Interaction) -> Competition:
        fixture, ruling = _fixture(competition, self.fixture), Ruling(self.ruling) if self.ruling else None
        return competition.with_fixture(
            fixture._replace(pr_by_admin=ruling) if self.is_of_the_pr else fixture._replace(by_admin=ruling)
        )
