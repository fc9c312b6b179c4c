"""/club: the ladder, and a member's own page."""

from collections import Counter
from functools import partial
from math import ceil

import discord
from discord import ButtonStyle, app_commands

from pippish.backgammon.club.ratings import START
from pippish.bot.club.ladder import Ladder
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.models.results import ClubPlayer, ResultState
from pippish.render.charts.rating import rating_png
from pippish.render.words.blocks import GAP, Block, Bold, Line, Note, Prose, Text
from pippish.render.words.club import short_name
from pippish.render.words.markdown import as_plain_name, markdown

from ..shared.button import Button, chosen_member
from ..shared.checks import IN_SERVERS
from ..shared.errors import guarded
from ..shared.feature import Feature, context_of, now
from ..shared.message import Card, Picture
from ..shared.names import listed
from ..shared.responses import acknowledge, acknowledge_in_place, deliver
from . import admin  # noqa: F401 (it says what the admins' buttons do)
from .buttons import ShowAdmin, ShowFixtures, ShowLadder
from .competitions import ShowTables
from .reporting import result_line

_PAGE, _MOST_RECENT, _MOST_RIVALS, _MOST_CHARTED = 10, 5, 8, 100
_EMPTY = (
    "Nobody is rated yet. Challenge a member with `/play`, or report a match from anywhere with `/result`."
)


class ClubPages(Feature, name="Pippish.Club"):
    @app_commands.command(description="The club's ladder, your fixtures, and its leagues and knock-outs")
    @IN_SERVERS
    @guarded
    async def club(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        await deliver(interaction, await ladder_card(context_of(interaction), 0))


async def ladder_card(context: Context, page: int) -> Card:
    ladder, players = await Ladder.of(context), context.store.players
    ranked = ladder.ranked
    page = min(page, max(ceil(len(ranked) / _PAGE) - 1, 0))
    blocks: list[Block] = [Line(Bold("The club's ladder")), *([] if ranked else [Line(_EMPTY)])]
    for place, player in enumerate(ranked, start=1):
        if (place - 1) // _PAGE == page or player.member == context.member:
            blocks.append(Line((f"{place}\\. ", await _figures(context, ladder, player))))
    if looking := await players.looking(context.place.server, now()):
        names = [as_plain_name(ladder.players[player].name) for player in looking]
        blocks.append(Prose(f"🎲 Looking for a match: {listed(names[:_PAGE], len(names))}"))
    buttons = [
        ShowFixtures().link("My fixtures", ButtonStyle.primary),
        ShowTables().link("Tables"),
        ShowOwnPage().link("My results"),
        ToggleLooking().link("Looking for a match"),
        ShowAdmin().link("Admins"),
    ]
    turning = [ShowLadder(page - 1).link("Previous")] if page else []
    if (page + 1) * _PAGE < len(ranked):
        turning.append(ShowLadder(page + 1).link("Next"))
    return Card(
        markdown([*blocks, Note("Ratings use the FIBS formula, from 1500.")]),
        buttons=buttons[:3],
        second_row=[*turning, *buttons[3:]],
    )


async def _figures(context: Context, ladder: Ladder, player: ClubPlayer) -> Text:
    rating, pr = ladder.ratings[player.id], await context.store.players.public_pr(player.id)
    record = f" · {rating.won}–{rating.lost}" + ("" if pr is None else f" · PR {pr:.1f}")
    return short_name(player.name), " ", Bold(f"{rating.value:.0f}"), record


@ShowLadder.on_press
async def _show_ladder(button: ShowLadder, interaction: discord.Interaction) -> None:
    await acknowledge_in_place(interaction)
    await deliver(interaction, await ladder_card(context_of(interaction), button.page))


async def _enrolled(interaction: discord.Interaction) -> int:
    context = context_of(interaction)
    return await context.store.players.enrol(
        context.place.server, context.member, interaction.user.display_name
    )


class ToggleLooking(Button, word="looking"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        context, player = context_of(interaction), await _enrolled(interaction)
        is_looking = player not in await context.store.players.looking(context.place.server, now())
        await context.store.players.set_looking(player, now(), is_looking=is_looking)
        note = (
            "For a day, `/club` says that you are looking. `/play anyone: True` asks the channel now."
            if is_looking
            else "You are no longer listed as looking."
        )
        await deliver(interaction, (await ladder_card(context, 0)).with_notes(note))


class ShowOwnPage(Button, word="my-results"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await _show_player(interaction, interaction.user.id)


class ShowMember(Button, word="club-member"):
    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await _show_player(interaction, chosen_member(interaction).id)


class ShowMyPr(Button, word="my-pr"):
    shows: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await context_of(interaction).store.players.set_shows_pr(
            await _enrolled(interaction), shows=bool(self.shows)
        )
        await _show_player(interaction, interaction.user.id)


async def _show_player(interaction: discord.Interaction, member: int) -> None:
    context = context_of(interaction)
    ladder = await Ladder.of(context)
    player, viewer = ladder.player_of(member), ladder.player_of(context.member)
    if not player or not (course := ladder.ratings[player.id].course):
        raise RefusalError(
            f"{'You have' if member == context.member else 'They have'} no results yet. `/result` reports one."
        )
    results = [
        each
        for each in await context.store.results.of_player(player.id)
        if each.state is ResultState.CONFIRMED
    ]
    blocks: list[Block] = [Line(await _figures(context, ladder, player)), GAP, Line(Bold("Latest results"))]
    for result in reversed(results[-_MOST_RECENT:]):
        before, after = map(round, ladder.ratings[player.id].around(result.id))
        blocks.append(Line((result_line(result, ladder), f" ({after - before:+})".replace("-", "−"))))
    wins = Counter(each.loser for each in results if each.winner == player.id)
    losses = Counter(each.winner for each in results if each.loser == player.id)
    rivals = [rival for rival, _ in (wins + losses).most_common(_MOST_RIVALS)]
    if viewer and viewer != player:
        rivals = list(dict.fromkeys([viewer.id, *rivals]))
    blocks += [GAP, Line(Bold("Head to head"))]
    blocks += [
        Line((f"{wins[rival]}–{losses[rival]} v ", short_name(ladder.players[rival].name)))
        for rival in rivals
    ]
    ratings = [START, *course.values()][-_MOST_CHARTED:]
    chart = Picture(
        await context.in_thread(partial(rating_png, ratings)),
        f"A chart of the rating, from {ratings[0]:.0f} to {ratings[-1]:.0f}.",
    )
    buttons = [ShowLadder(0).link("Ladder")]
    if player == viewer:
        buttons.append(
            ShowMyPr(int(not player.shows_pr)).link("Hide my PR" if player.shows_pr else "Show my PR")
        )
    await deliver(
        interaction,
        Card(
            markdown(blocks),
            chart,
            menus=[ShowMember().member_menu("See another member")],
            second_row=buttons,
        ),
    )
