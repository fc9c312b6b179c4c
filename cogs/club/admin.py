"""The admins' page, and their rulings on results."""

from collections.abc import Callable
from functools import partial

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import TextInput

from pippish.backgammon.phrases import counted
from pippish.bot.club.export import results_csv
from pippish.bot.club.ladder import Ladder
from pippish.bot.club.reports import line_of_results, read_score
from pippish.bot.errors import RefusalError
from pippish.bot.models.results import ClubResult, ResultState
from pippish.render.words.blocks import Line, Note
from pippish.render.words.figures import shortened
from pippish.render.words.markdown import markdown
from pippish.render.words.terminal import plain_text

from ..shared.button import LONGEST_MENU, Button, chosen
from ..shared.checks import require_admin
from ..shared.errors import guarded
from ..shared.feature import context_of, now
from ..shared.fields import Field
from ..shared.message import Card, Document
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, open_form
from .buttons import SettleResult, ShowAdmin
from .competition_cards import title_of
from .organising import OpenCompetition, PickToOrganise
from .reporting import find_result, result_line


@ShowAdmin.on_press
async def _show_admin(_: ShowAdmin, interaction: discord.Interaction) -> None:
    require_admin(interaction)
    await acknowledge_in_place(interaction)
    context = context_of(interaction)
    ladder, results = (
        await Ladder.unrated(context),
        await context.store.results.for_admins(context.place.server, LONGEST_MENU),
    )
    options = [
        SelectOption(
            label=shortened(f"{each.id}: {plain_text([Line(result_line(each, ladder))])}", 100),
            value=str(each.id),
            description=each.state.capitalize(),
        )
        for each in results
    ]
    competitions = [
        SelectOption(label=title_of(each), value=str(each.id))
        for each in await context.store.competitions.latest(context.place.server)
    ]
    menus = [PickResult().menu("Settle, correct or void a result", options)] if options else []
    menus += [PickToOrganise().menu("Organise a competition", competitions)] if competitions else []
    buttons = [
        OpenCompetition().link("New competition", ButtonStyle.primary),
        FindResult().link("Find a result"),
        ExportResults().link("Export as CSV"),
    ]
    waiting = sum(each.state.needs_an_admin for each in results)
    text = (
        f"⚠️ Waiting for an admin: {counted(waiting, 'result')}."
        if waiting
        else "No result is waiting for an admin."
    )
    await deliver(interaction, Card(text, buttons=buttons, menus=menus))


class ExportResults(Button, word="export-results"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await acknowledge(interaction, private=True)
        context = context_of(interaction)
        store, server = context.store, context.place.server
        results, names = await store.results.everything(server), (await Ladder.unrated(context)).names
        contents = await context.in_thread(
            partial(results_csv, results, names, await store.competitions.names_by_fixture(server))
        )
        await deliver(
            interaction,
            Card(f"This has {counted(len(results), 'result')}.", document=Document("results.csv", contents)),
        )


class PickResult(Button, word="pick-result"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await _show_result(interaction, int(chosen(interaction)))


class FindResult(Button, word="find-result"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await open_form(interaction, NumberForm(timeout=600))


class NumberForm(discord.ui.Modal, title="Find a result"):
    number: Field = TextInput(label="Number, from its post or the CSV", max_length=12)

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        if not (typed := self.number.value.strip(" #")).isdecimal():
            raise RefusalError("Give the result's number, such as `17`.")
        await _show_result(interaction, int(typed))


@SettleResult.on_press
async def _settle(button: SettleResult, interaction: discord.Interaction) -> None:
    await _show_result(interaction, button.result)


async def _show_result(interaction: discord.Interaction, result_id: int) -> None:
    require_admin(interaction)
    await acknowledge_in_place(interaction)
    await _deliver_result(interaction, await find_result(context_of(interaction), result_id))


async def _deliver_result(interaction: discord.Interaction, result: ClubResult) -> None:
    line = Line(result_line(result, await Ladder.unrated(context_of(interaction))))
    buttons = [
        RuleOnResult(result.id, ResultState.CONFIRMED).link(
            "Count it", ButtonStyle.success, disabled=result.state is ResultState.CONFIRMED
        ),
        CorrectResult(result.id).link("Correct it"),
        RuleOnResult(result.id, ResultState.VOID).link(
            "Void it", ButtonStyle.danger, disabled=result.state is ResultState.VOID
        ),
    ]
    note = Note(f"Result {result.id} is {result.state}. Every rating and table follows a change.")
    await deliver(
        interaction, Card(markdown([line, note]), buttons=buttons, second_row=[ShowAdmin().link("Back")])
    )


async def _rule(
    interaction: discord.Interaction, result_id: int, change: Callable[[ClubResult], ClubResult]
) -> None:
    require_admin(interaction)
    await acknowledge_in_place(interaction)
    context = context_of(interaction)
    async with line_of_results(context):
        result = change(await find_result(context, result_id))
        admin = (await Ladder.unrated(context)).player_of(context.member)
        if admin and admin.id == result.winner and result.state is ResultState.CONFIRMED:
            raise RefusalError(
                "Nothing counts on one member's word, so another admin must rule on your own win."
            )
        same = (
            await context.store.results.of_file(result.server, result.fingerprint)
            if result.fingerprint
            else None
        )
        if same and same.id != result.id and result.state is ResultState.CONFIRMED:
            raise RefusalError(f"That match already counts, as result {same.id}.")
        result = await context.store.results.save(result._replace(by_admin=True), now())
    await _deliver_result(interaction, result)
    context.services.duties.start_tick(now(), context.place.server)


class RuleOnResult(Button, word="rule-on"):
    result: int
    state: ResultState

    async def pressed(self, interaction: discord.Interaction) -> None:
        await _rule(interaction, self.result, lambda result: result._replace(state=self.state))


class CorrectResult(Button, word="correct"):
    result: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        context = context_of(interaction)
        result = await find_result(context, self.result)
        await open_form(
            interaction, CorrectionForm(result, (await Ladder.unrated(context)).names[result.winner])
        )


class CorrectionForm(discord.ui.Modal, title="Correct the result"):
    def __init__(self, result: ClubResult, winner: str) -> None:
        super().__init__(timeout=600)
        self._result = result
        self._score = TextInput[CorrectionForm](
            label=f"Score, {shortened(winner, 20)}'s points first",
            default=f"{result.winners_points}-{result.losers_points} to {result.length}",
            max_length=30,
        )
        self.add_item(self._score)

    @guarded
    async def on_submit(self, interaction: discord.Interaction) -> None:
        score = read_score(self._score.value)
        lower, higher = sorted(score[:2])
        winner = self._result.players[score.own < score.other]

        def corrected(result: ClubResult) -> ClubResult:
            result = result if result.winner == winner else result.turned_round()
            return result._replace(
                winners_points=higher,
                losers_points=lower,
                length=score.length or higher,
                state=ResultState.CONFIRMED,
            )

        await _rule(interaction, self._result.id, corrected)
