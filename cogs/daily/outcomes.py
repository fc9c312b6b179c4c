"""What a channel sees once a shared puzzle has closed: its post, and a daily's result."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import ButtonStyle

from pippish.backgammon.phrases import counted
from pippish.backgammon.puzzles import Puzzle
from pippish.bot.models.puzzles import Mode, ServedPuzzle
from pippish.bot.store.duties import DutyKind
from pippish.bot.store.puzzles import Vote
from pippish.render.charts.bars import Bar, bars_png
from pippish.render.words.blocks import Block, Code, Line, Note, Prose, Spoiler, Title
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import question

from ..positions.buttons import main_row
from ..practice.results import ShowResult
from ..practice.wording import admins_comment, conclusion, question_blocks, tally, vote_counts
from ..shared.button import Link
from ..shared.message import Card, Picture
from ..shared.names import listed, names_of
from ..shared.subject import Subject

_MOST_NAMED = 25
_ROOM_IN_ALL = 1880  # Characters. The rest of a message is for its last lines.
_MOST_STREAKS = 5
_SHORTEST_STREAK = 2


def _my_result(served: ServedPuzzle) -> Link:
    return ShowResult(served.id).link("My result", ButtonStyle.primary)


async def closed_card(subject: Subject, guild: discord.Guild, served: ServedPuzzle) -> Card:
    """Returns what a shared puzzle's post becomes. The post keeps its picture."""
    asked, puzzle = question_blocks(served, "closed"), served.puzzle
    if withheld := subject.disclosure.withheld:
        return Card(markdown([*asked, Line(withheld.sentence)]), buttons=[_my_result(served)])
    store = subject.context.store
    has_a_result = served.mode is Mode.DAILY and DutyKind.RESULT in await store.dailies.extras_wanted(
        served.server
    )
    votes = await store.puzzles.votes(served.id)
    solution: list[Block] = [
        Prose(served.explained.solution),
        *admins_comment(served),
        Line(Code(puzzle.position.to_xgid())),
        *([] if has_a_result else tally(served, votes)),
        *await _what_was_played(subject, guild, served),
        conclusion(served),
    ]
    blocks = [*asked, *([Spoiler(solution)] if served.spoilered else solution)]
    if not has_a_result and not served.is_discussion:
        blocks.append(await _who_was_right(subject, guild, puzzle, votes, blocks))
    return Card(markdown(blocks), buttons=_row(subject, served))


async def daily_result_card(subject: Subject, guild: discord.Guild, daily: ServedPuzzle) -> Card:
    """The daily's own post has the board and the figures, so this has the answer, the vote and the names."""
    store, puzzle = subject.context.store, daily.puzzle
    votes, day = await store.puzzles.votes(daily.id), await store.history.day_of(daily)
    post = f"https://discord.com/channels/{daily.server}/{daily.channel}/{daily.message}"
    blocks: list[Block] = [
        Note(f"Result of [daily #{daily.number}]({post}), {day:%a} {day.day} {day:%B}"),
        *(question(puzzle, show_pips=False) if puzzle.kind.is_counting else []),
        conclusion(daily) if daily.is_discussion else Title(puzzle.best.label),
    ]
    streaks = await _streaks(subject, guild, daily, votes)
    if not daily.is_discussion:
        blocks.append(await _who_was_right(subject, guild, puzzle, votes, [*blocks, *streaks]))
    blocks += streaks
    if daily.message != daily.channel and (thread := guild.get_thread(daily.message or 0)):
        blocks.append(Note(f"Talk it over in {thread.mention}"))
    picture = await _vote_chart(subject, daily, vote_counts(puzzle, votes)) if votes else None
    return Card(markdown(blocks), picture, _row(subject, daily))


def _row(subject: Subject, served: ServedPuzzle) -> list[Link]:
    most_wanted, *_, more = main_row(subject)
    return [_my_result(served), most_wanted, more]


async def _what_was_played(subject: Subject, guild: discord.Guild, vote: ServedPuzzle) -> list[Block]:
    """A player is named only if they put their own error to the vote."""
    if not vote.played:
        return []
    if not (member := await subject.context.store.puzzles.played_by(vote.id)):
        return [Prose(f"Played in the match: {vote.played}")]
    [name] = await names_of(subject.context.services, guild, guild.id, [member])
    return [Prose(f"Played in the match, by {name}: {vote.played}")]


async def _who_was_right(
    subject: Subject, guild: discord.Guild, puzzle: Puzzle, votes: Sequence[Vote], the_rest: list[Block]
) -> Block:
    right = [vote.member for vote in votes if puzzle.choices[vote.choice].right]
    if not right:
        return Line("Nobody got it." if votes else "Nobody answered.")
    names = await names_of(subject.context.services, guild, guild.id, right[:_MOST_NAMED])
    return Prose(f"Right: {listed(names, len(right), room=_ROOM_IN_ALL - len(markdown(the_rest)))}")


async def _streaks(
    subject: Subject, guild: discord.Guild, daily: ServedPuzzle, votes: Sequence[Vote]
) -> list[Block]:
    streaks = await subject.context.store.history.streaks(
        guild.id, [vote.member for vote in votes], daily.closes_at or 0
    )
    longest = sorted(
        (each for each in streaks if streaks[each] >= _SHORTEST_STREAK), key=lambda each: -streaks[each]
    )
    members = longest[:_MOST_STREAKS]
    names = await names_of(subject.context.services, guild, guild.id, members)
    runs = [f"{name} **{streaks[member]}**" for member, name in zip(members, names, strict=True)]
    return [Prose(f"🔥 Streaks: {listed(runs, len(longest))}")] if runs else []


async def _vote_chart(subject: Subject, daily: ServedPuzzle, counts: list[int]) -> Picture:
    bars = []
    for choice, count in zip(daily.puzzle.choices, counts, strict=True):
        is_right = choice.right and not daily.is_discussion
        bars.append(
            Bar(choice.label, count / max(counts), f"{count:,} right" if is_right else f"{count:,}", is_right)
        )
    draw = partial(bars_png, counted(sum(counts), "answer"), bars, subject.disclosure.settings.theme)
    vote = "; ".join(f"{bar.label}: {bar.figure}" for bar in bars)
    return Picture(await subject.context.in_thread(draw), f"The vote. {vote}.")
