"""Shows a member how their answer was marked, with its working and its reasons."""

from dataclasses import replace

import discord

from pippish.backgammon import Play
from pippish.bot.context import Context
from pippish.bot.disclosure import Withheld
from pippish.bot.errors import RefusalError
from pippish.bot.models.misses import TIMES_TO_BE_RIGHT, Miss
from pippish.bot.models.puzzles import Answer, Mode, ServedPuzzle
from pippish.bot.models.sets import PuzzleSet
from pippish.bot.settings import Replies
from pippish.render.words.blocks import Block, Bold, Code, Line, Note, Prose
from pippish.render.words.figures import duration
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import mark, named, right_answer

from ..positions.reply import answer_card
from ..positions.why import why_card
from ..shared.boards import board_picture
from ..shared.button import Button, Link
from ..shared.feature import context_of, place_of, services_of
from ..shared.message import Card
from ..shared.responses import acknowledge, acknowledge_in_place, deliver, shared_by
from ..shared.subject import Subject
from .buttons import StartPastDailies, onward
from .wording import admins_comment, conclusion, line_to_share, tally

PUZZLE_GONE = "I no longer have that puzzle. `/quiz` will give you a new one."


async def subject_of(context: Context, served: ServedPuzzle) -> Subject:
    return await Subject.at(context, served.puzzle.position, spoilered=served.spoilered)


class ShowResult(Button, word="result"):
    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        served = await find_puzzle(interaction, self.puzzle)
        await deliver(interaction, await result_card(interaction, served, await set_of(interaction, served)))


class ShowWorking(Button, word="steps"):
    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        subject, served = await _answered(interaction, self.puzzle)
        text = markdown([Prose(served.explained.working), right_answer(served.puzzle)])
        buttons = [*onward(await set_of(interaction, served)), ShowResult(served.id).link("Back")]
        await deliver(
            interaction, Card(text, await board_picture(subject, play=served.puzzle.best_play), buttons)
        )


class WhyResult(Button, word="why-result"):
    """Explains the right answer, against the member's own if that was another play."""

    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge_in_place(interaction)
        subject, served = await _answered(interaction, self.puzzle)
        chosen = served.puzzle.choices[(await _answer_of(interaction, served)).choice]
        plays = tuple(
            each.value for each in dict.fromkeys([chosen, served.puzzle.best]) if isinstance(each.value, Play)
        )
        card = await why_card(replace(subject, plays=plays))
        buttons = [*onward(await set_of(interaction, served)), ShowResult(served.id).link("Back")]
        if served.explained.working:
            buttons.insert(0, ShowWorking(served.id).link("Working"))
        await deliver(interaction, replace(card, buttons=buttons))


class Explore(Button, word="explore"):
    """Shows the position's own answer in a new message, so that the set keeps its place."""

    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=True)
        _, served = await _answered(interaction, self.puzzle)
        # Unlike a result, this page can be shared, so an open daily stays withheld.
        subject = await subject_of(context_of(interaction), served)
        await deliver(interaction, await answer_card(subject, Replies.OPEN))


class PostLine(Button, word="post-line"):
    puzzle: int

    async def pressed(self, interaction: discord.Interaction) -> None:
        await acknowledge(interaction, private=False)
        line = await _own_line(interaction, await find_puzzle(interaction, self.puzzle))
        await deliver(interaction, Card(line).with_notes(shared_by(interaction)))


async def result_card(
    interaction: discord.Interaction, served: ServedPuzzle, played: PuzzleSet | None
) -> Card:
    answer = await _answer_of(interaction, served)
    chosen = named(served.puzzle.choices[answer.choice])
    given = Bold(chosen if answer.typed is None else str(answer.typed))
    if served.is_unmarked:
        marked = (
            f"{'The vote is shown' if served.is_discussion else 'It is marked'} "
            f"when the puzzle closes, <t:{served.closes_at:.0f}:R>."
        )
        text = markdown(
            [Line(("🔒 ", given, f" is locked in. {marked}")), Line(await _own_line(interaction, served))]
        )
        return Card(text, buttons=_after_a_daily(served))
    subject = await _subject_once_answered(interaction, served)
    if withheld := subject.disclosure.withheld:
        return Card(
            markdown([Line(("🔒 ", given, f" is recorded. {withheld.sentence}"))]),
            buttons=onward(played),
        )
    card = await _marked(subject, served, answer, played)
    if served.mode is not Mode.DAILY:
        return card
    votes = await subject.context.store.puzzles.votes(served.id)
    club = [
        Line("The club so far:" if served.is_open else "The club:"),
        *tally(served, votes),
    ]
    card = card.with_notes(markdown([*club, Line(await _own_line(interaction, served))]))
    return replace(card, second_row=_after_a_daily(served))


async def _subject_once_answered(interaction: discord.Interaction, served: ServedPuzzle) -> Subject:
    """A daily that is marked at once is open to a member who has answered it, on these pages alone."""
    subject = await subject_of(context_of(interaction), served)
    if served.marks_at_once and served.is_open and subject.disclosure.withheld is Withheld.OPEN_DAILY:
        return replace(subject, disclosure=replace(subject.disclosure, withheld=None))
    return subject


async def _own_line(interaction: discord.Interaction, daily: ServedPuzzle) -> str:
    member, chosen = interaction.user.id, daily.puzzle.choices[(await _answer_of(interaction, daily)).choice]
    streaks = await services_of(interaction).store.history.streaks(
        daily.server, [member], daily.closes_at or 0
    )
    return line_to_share(
        daily, streaks[member], right=None if daily.is_unmarked or daily.is_discussion else chosen.right
    )


def _after_a_daily(daily: ServedPuzzle) -> list[Link]:
    past = [StartPastDailies().link("Past dailies")] if (daily.number or 0) > 1 else []
    return [PostLine(daily.id).link("Post my line"), *past]


async def _marked(subject: Subject, served: ServedPuzzle, answer: Answer, played: PuzzleSet | None) -> Card:
    puzzle, notes = served.puzzle, []
    if played:
        so_far = [entry.chosen.right for entry in played.answered if entry.served.id <= served.id]
        notes.append(f"{sum(so_far)} of {len(so_far)} right")
    if served.mode is not Mode.DAILY:  # Nobody knows when the member first saw a daily.
        notes.append(f"Answered in {duration(answer.answered_at - served.served_at)}")
    puzzles = subject.context.store.puzzles
    if (
        played
        and (served.repeats or served.blunder)
        and (miss := await puzzles.miss_behind(served, played.member))
    ):
        notes.append(_comes_back(miss))
    chosen = puzzle.choices[answer.choice]
    blocks: list[Block] = [
        Line(("You chose ", named(chosen), "."))
        if served.is_discussion
        else mark(puzzle, chosen, answer.typed),
        Prose(served.explained.solution),
        *admins_comment(served),
        *([Prose(f"In the match you chose {served.played}.")] if served.blunder and served.played else []),
        Line(Code(puzzle.position.to_xgid())),
        *([Note(" · ".join(notes))] if notes else []),
        conclusion(served),
    ]
    buttons = [*_why(subject, served), *onward(played)]
    if served.explained.working and not puzzle.kind.is_counting:
        buttons.append(ShowWorking(served.id).link("Working"))
    if served.mode is not Mode.DAILY or not served.is_open:  # Its buttons could share the answer.
        buttons.append(Explore(served.id).link("Analyse"))
    return Card(markdown(blocks), await board_picture(subject, play=puzzle.best_play), buttons)


def _comes_back(miss: Miss) -> str:
    if miss.due_at is None:
        return "That mistake is now put right"
    return f"Right {miss.times_right} of the {TIMES_TO_BE_RIGHT} times needed; back <t:{miss.due_at:.0f}:R>"


def _why(subject: Subject, served: ServedPuzzle) -> list[Link]:
    """The reason for a count is its working."""
    if served.puzzle.kind.is_counting:
        return [ShowWorking(served.id).link("Why")] if served.explained.working else []
    return [WhyResult(served.id).link("Why")] if subject.can_be_judged else []


async def _answered(interaction: discord.Interaction, puzzle: int) -> tuple[Subject, ServedPuzzle]:
    """Raises RefusalError unless this member has answered it, and may see its solution here."""
    served = await find_puzzle(interaction, puzzle)
    await _answer_of(interaction, served)
    subject = await _subject_once_answered(interaction, served)
    subject.require_open()
    return subject, served


async def find_puzzle(interaction: discord.Interaction, puzzle: int) -> ServedPuzzle:
    if served := await services_of(interaction).store.puzzles.get(place_of(interaction).server, puzzle):
        return served
    raise RefusalError(PUZZLE_GONE)


async def _answer_of(interaction: discord.Interaction, served: ServedPuzzle) -> Answer:
    if answer := await services_of(interaction).store.puzzles.answer_of(served.id, interaction.user.id):
        return answer
    raise RefusalError("I have no answer from you to that puzzle.")


async def set_of(interaction: discord.Interaction, served: ServedPuzzle) -> PuzzleSet | None:
    if not served.set_id:
        return None
    return await services_of(interaction).store.sets.get(served.server, interaction.user.id, served.set_id)
