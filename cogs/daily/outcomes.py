"""What a channel sees once a shared puzzle has closed: its post, and a daily's result."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import ButtonStyle

from pippish.backgammon.phrases import counted
from pippish.backgammon.puzzles import Puzzle
from pippish.bot.models.puzzles import ServedPuzzle
from pippish.bot.store.puzzles import Vote
from pippish.render.charts.bars import Bar, bars_png
from pippish.render.words.blocks import Block, Code, Line, Note, Prose, Spoiler, Title
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import question, right_answer, vote_table

from ..positions.buttons import main_row
from ..practice.results import ShowResult
from ..practice.wording import admins_comment, question_blocks, vote_counts
from ..shared.boards import board_picture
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
    votes = await subject.context.store.puzzles.votes(served.id)
    solution: list[Block] = [
        Prose(served.explained.solution),
        *admins_comment(served),
        Line(Code(puzzle.position.to_xgid())),
        *vote_table(puzzle, vote_counts(puzzle, votes)),
        *await _what_was_played(subject, guild, served),
        right_answer(puzzle),
    ]
    if served.spoilered:
        solution = [Spoiler(solution)]
    text = markdown(
        [*asked, *solution, await _who_was_right(subject, guild, puzzle, votes, [*asked, *solution])]
    )
    return Card(text, buttons=_row(subject, served))


async def daily_result_card(subject: Subject, guild: discord.Guild, daily: ServedPuzzle) -> Card:
    store, puzzle = subject.context.store, daily.puzzle
    votes, day = await store.puzzles.votes(daily.id), await store.history.day_of(daily)
    solution: list[Block] = [Title(puzzle.best.label), Prose(daily.explained.solution)]
    if puzzle.kind.is_counting:
        solution = [*question(puzzle, show_pips=False), Prose(daily.explained.solution), right_answer(puzzle)]
    blocks: list[Block] = [
        Note(f"Result of daily #{daily.number}, {day:%a} {day.day} {day:%B}"),
        *solution,
        *admins_comment(daily),
    ]
    streaks = await _streaks(subject, guild, daily, votes)
    blocks += [await _who_was_right(subject, guild, puzzle, votes, [*blocks, *streaks]), *streaks]
    if daily.message != daily.channel and (thread := guild.get_thread(daily.message or 0)):
        blocks.append(Note(f"Talk it over in {thread.mention}"))
    picture = await _board_and_vote(subject, daily, vote_counts(puzzle, votes))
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


async def _board_and_vote(subject: Subject, daily: ServedPuzzle, counts: list[int]) -> Picture:
    board, answers = await board_picture(subject, play=daily.puzzle.best_play), sum(counts)
    if not answers:
        return board
    bars = [
        Bar(
            choice.label,
            count / max(counts),
            f"{count:,} right" if choice.right else f"{count:,}",
            choice.right,
        )
        for choice, count in zip(daily.puzzle.choices, counts, strict=True)
    ]
    draw = partial(
        bars_png, counted(answers, "answer"), bars, subject.disclosure.settings.theme, under=board.png
    )
    vote = "; ".join(f"{bar.label}: {bar.figure}" for bar in bars)
    return Picture(await subject.context.in_thread(draw), f"The vote. {vote}. {board.alt_text}")
