"""The list of the matches in a member's record, each match's page, and the ways to take things out of it."""

import discord
from discord import ButtonStyle, SelectOption

from pippish.backgammon.matches.record import Performance
from pippish.bot.errors import RefusalError
from pippish.bot.models.records import RecordedMatch
from pippish.render.words import record as words
from pippish.render.words.blocks import Block, Line, Name, Note, Title
from pippish.render.words.markdown import markdown
from pippish.render.words.review import in_parts

from ..shared.button import Button, chosen
from ..shared.feature import context_of, now, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge_in_place, deliver
from .buttons import OpenWhole, ShowOverview
from .pages import OpenErrors, QuizOn
from .view import ReviewView

_PAGE = 8
_NET_LUCK = "Net luck is your luck less your opponent's."


async def _recorded(interaction: discord.Interaction) -> list[RecordedMatch]:
    context = context_of(interaction)
    await context.require_open()
    return await context.store.records.matches(context.member)


class ShowList(Button, word="my-matches"):
    page: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction)

    async def show(self, interaction: discord.Interaction) -> None:
        if not (recorded := await _recorded(interaction)):
            await deliver(
                interaction,
                Card("You have no matches in your record now.", buttons=[ShowOverview().link("Back")]),
            )
            return
        page = min(self.page, (len(recorded) - 1) // _PAGE)
        shown = recorded[page * _PAGE : (page + 1) * _PAGE]
        blocks: list[Block] = [
            Note(f"Matches {page * _PAGE + 1} to {page * _PAGE + len(shown)} of {len(recorded):,}")
        ]
        blocks += [block for each in shown for block in words.listed(each.performance)]
        options = [
            SelectOption(
                label=f"{words.short_day(each.performance.day)} v {each.performance.opponent}",
                description=words.result_of(each.performance),
                value=str(each.review),
            )
            for each in shown
        ]
        row = [ShowList(page - 1).link("Newer")] if page else []
        if shown[-1] is not recorded[-1]:
            row.append(ShowList(page + 1).link("Older"))
        row.append(ShowOverview().link("Back"))
        await deliver(
            interaction,
            Card(
                markdown([*blocks, Note(_NET_LUCK)]),
                menus=[ShowMatch(page).menu("Open a match", options)],
                second_row=row,
            ),
        )


class ShowMatch(Button, word="my-match"):
    page: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        review = int(chosen(interaction))
        if not (
            found := next((each for each in await _recorded(interaction) if each.review == review), None)
        ):
            raise RefusalError("That match is no longer in your record.")
        view = await ReviewView.by(interaction, review)
        performance: Performance = found.performance._replace(totals=view.shown.totals[found.player])
        blocks = [*words.listed(performance), Note(in_parts(performance.totals))]
        buttons = []
        if view.shown.errors:
            buttons.append(OpenErrors(review, found.player, 0).link("My errors", ButtonStyle.primary))
        if view.questions(found.player):
            buttons.append(QuizOn(review, found.player).link("Quiz me"))
        if found.whole and await view.context.store.reviews.get(view.context.place, found.whole, now()):
            buttons.append(OpenWhole(found.whole).link("Whole review"))
        else:
            blocks.append(
                Note("The whole review and its replay last 30 days, and open in their own server or a DM.")
            )
        row = [
            ShowList(self.page).link("Back"),
            DeleteMatch(review, self.page).link("Delete", ButtonStyle.danger),
        ]
        await deliver(interaction, Card(markdown(blocks), buttons=buttons, second_row=row))


class DeleteMatch(Button, word="delete-match"):
    review: int
    page: int
    is_confirmed: int = 0

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        if self.is_confirmed:
            await services_of(interaction).store.records.delete(interaction.user.id, self.review)
            await ShowList(self.page).show(interaction)
            return
        buttons = [
            DeleteMatch(self.review, self.page, 1).link("Delete it", ButtonStyle.danger),
            ShowList(self.page).link("Keep it"),
        ]
        await deliver(
            interaction, Card("Take this match and its blunders out of your record?", buttons=buttons)
        )


class ShowNames(Button, word="my-names"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await self.show(interaction)

    async def show(self, interaction: discord.Interaction) -> None:
        names = await services_of(interaction).store.records.names(interaction.user.id)
        blocks: list[Block] = [Title("Your names"), *(Line(Name(name)) for name in names)]
        blocks.append(Note("I know you by these in the files that you bring. Dropping one deletes no match."))
        menus = (
            [DropName().menu("Drop a name", [SelectOption(label=name) for name in names])] if names else []
        )
        row = [
            ShowOverview().link("Back"),
            DeleteRecord().link("Delete my record", ButtonStyle.danger),
        ]
        await deliver(interaction, Card(markdown(blocks), menus=menus, second_row=row))


class DropName(ShowNames, word="drop-name"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await services_of(interaction).store.records.drop_name(interaction.user.id, chosen(interaction))
        await self.show(interaction)


class DeleteRecord(Button, word="delete-record"):
    is_confirmed: int = 0

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        if self.is_confirmed:
            await services_of(interaction).store.records.delete(interaction.user.id)
            await deliver(interaction, Card("Done. I deleted your record and your names."))
            return
        buttons = [DeleteRecord(1).link("Delete it", ButtonStyle.danger), ShowNames().link("Keep it")]
        await deliver(
            interaction,
            Card(
                "Delete every match in your record, its blunders and your names, for good?", buttons=buttons
            ),
        )
