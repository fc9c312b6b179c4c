"""/result: a report, its confirmation, and the post that shows how it stands."""

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from pippish.backgammon.match_table import FURTHEST
from pippish.backgammon.matches.transcript import Transcript
from pippish.bot.club.ladder import Ladder
from pippish.bot.club.reports import (
    ReportedFile,
    ReportedScore,
    line_of_results,
    read_score,
    report,
    use_reported_file,
)
from pippish.bot.context import Context
from pippish.bot.errors import RefusalError
from pippish.bot.matches import library
from pippish.bot.matches.recording import seat_of
from pippish.bot.models.results import ANSWER_WITHIN, ClubResult, ResultState
from pippish.bot.place import Place
from pippish.bot.store.duties import Duty, DutyKind
from pippish.bot.work.queue import Lane
from pippish.render.words.blocks import Block, Bold, Line, Name, Note, Text
from pippish.render.words.club import rating_changes, short_name
from pippish.render.words.figures import shortened
from pippish.render.words.markdown import markdown

from ..matches.attachments import matches_in
from ..matches.buttons import ReportResult
from ..matches.offers import why_none
from ..shared.attachments import Fetcher
from ..shared.button import Button, Link, Person, chosen_member
from ..shared.checks import IN_SERVERS, require_bot_in_server
from ..shared.errors import guarded
from ..shared.feature import context_of, now
from ..shared.message import Card
from ..shared.owed_posts import Poster, owed_to_channel
from ..shared.responses import (
    acknowledge,
    acknowledge_in_place,
    acknowledge_to_replace,
    deliver,
    post_with_pings,
    require_right_to_post,
)
from .buttons import SettleResult, ShowLadder


class Reporting(Poster, name="Pippish.Reporting"):
    async def cog_load(self) -> None:
        self.services.duties.register(DutyKind.REPORT, self._follow_up)
        self.services.duties.register(DutyKind.REPORTED_FILE, self._use_file, at_once=1)

    @app_commands.command(description="Report a match for the club's ladder. Your opponent confirms it")
    @app_commands.describe(
        opponent="Whom you played",
        score="Your points first, as in 7-3",
        file="The match file, which gives the score and both PRs",
        another="This is a second match with the same result",
    )
    @IN_SERVERS
    @guarded
    async def result(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: Range[str, 1, 30] | None = None,
        file: discord.Attachment | None = None,
        another: bool = False,
    ) -> None:
        require_bot_in_server(interaction)
        other, typed = (
            Person(opponent.id, opponent.display_name, opponent.bot),
            read_score(score) if score else None,
        )
        if not file:
            if not typed:
                raise RefusalError("Give the `score`, your points first, or the match `file`.")
            await _report(interaction, other, typed, is_another=another)
            return
        await acknowledge(interaction, private=True)
        context = context_of(interaction)
        upload = await matches_in(context, Fetcher(), [file])
        if len(upload.matches) != 1:
            raise RefusalError(why_none(upload) if upload.faults else "Give a file that holds one match.")
        heading, (_, batch) = (
            upload.matches[0].heading,
            await library.keep_batch(context, upload, now(), private=True),
        )
        seat = seat_of(await context.store.records.names(context.member), heading.players)
        if typed:
            if min(typed[:2]) != min(heading.score):
                raise RefusalError(
                    "That file ends {}-{}, which is not the score that you gave.".format(*heading.score)
                )
            seat = int((typed.own > typed.other) != (heading.score[0] > heading.score[1]))
        if seat is None:
            await _ask_who_played(interaction, batch.reviews[0])
        else:
            await _report_file(interaction, other, batch.reviews[0], seat, is_another=another)

    async def _follow_up(self, duty: Duty, time: float) -> float | None:
        """Keeps a result's post true. One that gets no answer goes to the admins, in a new post."""
        context = Context.at(self.services, Place(duty.server, 0), Lane.UNASKED)
        async with line_of_results(context):
            result = await context.store.results.get(duty.server, duty.subject)
            if not result or not result.channel:
                return None
            answer_by = result.reported_at + ANSWER_WITHIN
            if result.state is ResultState.REPORTED and time >= answer_by:
                await context.store.results.save(result._replace(state=ResultState.UNANSWERED), time)
                return None  # That has owed this duty afresh.
        if result.shown is not result.state or result.by_admin:
            with owed_to_channel("A result is waiting to be shown."):
                card = await result_card(context, result)
                if result.message:
                    await self.sender.edit(result.channel, result.message, card)
                message = result.message
                if not message or result.state is ResultState.UNANSWERED:
                    channel = await self.sender.reach(duty.server, result.channel)
                    message = (await self.post_once(duty, channel, card, other_than=result.message)).id
                await context.store.results.note_shown(result, message)
        return answer_by if result.state is ResultState.REPORTED else None

    async def _use_file(self, duty: Duty, time: float) -> None:
        if result := await self.services.store.results.get(duty.server, duty.subject):
            await use_reported_file(
                Context.at(self.services, Place(duty.server, result.channel or 0), Lane.UNASKED), result, time
            )


def result_line(result: ClubResult, ladder: Ladder) -> Text:
    winner, loser = (short_name(ladder.players[player].name) for player in result.players)
    return (
        Bold(winner),
        " beat ",
        loser,
        f" {result.winners_points}–{result.losers_points}, to {result.length}",
    )


async def result_card(context: Context, result: ClubResult) -> Card:
    """Only a confirmed result needs the ratings, so that a report can be answered at once."""
    is_confirmed = result.state is ResultState.CONFIRMED
    ladder = await (Ladder.of(context) if is_confirmed else Ladder.unrated(context))
    blocks: list[Block] = [Line(result_line(result, ladder))]
    answerer = ladder.players[result.must_answer].member
    confirm = AnswerReport(result.id, 1).link("Confirm", ButtonStyle.success)
    buttons: list[Link] = [ShowLadder(0, f"result-{result.id}").link("Ladder")]
    if is_confirmed:
        blocks += rating_changes(result.id, ladder.named_ratings(result.players))
        buttons += [KeepFile(result.id).link("Add to my record")] if result.review else []
    elif result.state is ResultState.REPORTED:
        blocks.append(Line(f"<@{answerer}>, is that right?" if answerer else "It waits for an admin."))
        buttons = [confirm, AnswerReport(result.id, 0).link("Dispute", ButtonStyle.danger)]
    elif result.state is ResultState.VOID:
        blocks.append(Line("This result is void."))
    else:
        why = "It is disputed" if result.state is ResultState.DISPUTED else "It has had no answer"
        blocks.append(Line(f"⚠️ {why}, and counts only once it is confirmed or an admin settles it."))
        buttons = [SettleResult(result.id).link("Admins: settle it", ButtonStyle.primary), confirm]
    competition = (await context.store.competitions.names_by_fixture(result.server)).get(result.fixture or 0)
    notes: list[Text] = [
        f"Result {result.id}",
        (" · ", Name(competition)) if competition else "",
        " · ruled on by an admin" * result.by_admin,
    ]
    pings = [answerer] if answerer and result.state is ResultState.REPORTED else []
    return Card(markdown([*blocks, Note(tuple(notes))]), buttons=buttons, pings=pings)


async def _report(
    interaction: discord.Interaction,
    opponent: Person,
    score: ReportedScore,
    *,
    file: ReportedFile | None = None,
    is_another: bool,
) -> None:
    if opponent.bot or opponent.id == interaction.user.id:
        raise RefusalError("A result is of a match between you and another member.")
    require_right_to_post(interaction)
    context = context_of(interaction)
    reporter, other = [
        await context.store.players.enrol(context.place.server, each.id, each.display_name)
        for each in (interaction.user, opponent)
    ]
    async with line_of_results(context):
        result = await report(context, reporter, other, score, now(), file=file, is_another=is_another)
        message = await post_with_pings(interaction, await result_card(context, result))
        if not result.message:
            await context.store.results.note_shown(result, message.id)
    context.services.duties.start_tick(now(), context.place.server)


async def _report_file(
    interaction: discord.Interaction, opponent: Person, review: int, seat: int, *, is_another: bool = False
) -> None:
    context = context_of(interaction)
    match = await _finished_match(context, review)
    score = ReportedScore(match.heading.score[seat], match.heading.score[1 - seat], match.heading.length)
    await _report(
        interaction,
        opponent,
        score,
        file=ReportedFile(review, match.fingerprint, seat),
        is_another=is_another,
    )


async def _finished_match(context: Context, review: int) -> Transcript:
    match = await library.match_in(context, await library.find(context, review, now()))
    if not 0 < match.heading.length <= min(max(match.heading.score), FURTHEST):
        raise RefusalError(
            f"That file is not a finished match of up to {FURTHEST} points. Give the `score` alone instead."
        )
    return match


async def _ask_who_played(interaction: discord.Interaction, review: int) -> None:
    names = [
        shortened(name, 30)
        for name in (await _finished_match(context_of(interaction), review)).heading.players
    ]
    menus = [
        NameOpponent(review, seat).member_menu(f"I was {names[seat]}, and {names[1 - seat]} was…")
        for seat in (0, 1)
    ]
    await deliver(interaction, Card("Which player were you? Choose your opponent in that list.", menus=menus))


@ReportResult.on_press
async def _report_posted_file(button: ReportResult, interaction: discord.Interaction) -> None:
    await acknowledge(interaction, private=True)
    await _ask_who_played(interaction, button.review)


class NameOpponent(Button, word="opponent"):
    review: int
    seat: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        await _report_file(interaction, chosen_member(interaction), self.review, self.seat)


async def find_result(context: Context, result: int) -> ClubResult:
    if found := await context.store.results.get(context.place.server, result):
        return found
    raise RefusalError("I no longer have that result.")


class AnswerReport(Button, word="answer-report"):
    result: int
    confirms: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        assert interaction.message
        await acknowledge_to_replace(interaction)
        context = context_of(interaction)
        async with line_of_results(context):
            result, presser = (
                await find_result(context, self.result),
                (await Ladder.unrated(context)).player_of(context.member),
            )
            if result.state in (ResultState.CONFIRMED, ResultState.VOID):
                raise RefusalError("That result has been settled. An admin can change it, under `/club`.")
            if presser and presser.id == result.reporter and not self.confirms:
                state = ResultState.VOID  # They take back their own report.
            elif presser and presser.id == result.must_answer:
                state = ResultState.CONFIRMED if self.confirms else ResultState.DISPUTED
            else:
                raise RefusalError("Only the reporter's opponent can answer that.")
            result = await context.store.results.save(result._replace(state=state), now())
            await deliver(interaction, await result_card(context, result))
            if interaction.message.id == result.message:
                await context.store.results.note_shown(result, result.message)
        context.services.duties.start_tick(now(), context.place.server)


class KeepFile(Button, word="keep-file"):
    result: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        context = context_of(interaction)
        result, presser = (
            await find_result(context, self.result),
            (await Ladder.unrated(context)).player_of(context.member),
        )
        if not presser or presser.id not in result.players or result.state is not ResultState.CONFIRMED:
            raise RefusalError("Only its two players can add a confirmed match to their records.")
        if not await context.store.reviews.by_id(result.review or 0):
            raise RefusalError("I no longer have that file. Post it again, and press This is me.")
        await context.store.results.want_file(result, context.member, now())
        await deliver(
            interaction,
            Card("It will be in `/matches` once I have reviewed it, and I will know your name on that site."),
        )
        context.services.duties.start_tick(now(), context.place.server)
