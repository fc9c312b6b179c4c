"""A puzzle's question, and a member's result."""

from discord import ButtonStyle

from pippish.bot.place import Place
from pippish.bot.quizzes.puzzle_set import PuzzleSet
from pippish.bot.services import Services
from pippish.bot.store.records import Answer, Mode, ServedPuzzle
from pippish.bot.work.queue import Lane
from pippish.render.words.blocks import Block, Code, Line, Note, Prose
from pippish.render.words.figures import duration
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import mark, question, right_answer

from ..shared.button import Button, Link
from ..shared.custom_ids import AnswerId, CountId, ExploreId, ResultId, SetId, StepsId
from ..shared.message import Card
from ..shared.subject import Subject

_TITLES = {
    Mode.RANKED: "Ranked",
    Mode.PRACTICE: "Practice, unranked",
    Mode.REVIEW: "Review of a miss, unranked",
    Mode.PUBLIC: "Quiz for everyone, unranked",
    Mode.DAILY: "Daily puzzle",
}


async def subject_of(
    services: Services, place: Place, served: ServedPuzzle, lane: Lane = Lane.ASKED
) -> Subject:
    return await Subject.at(services, place, served.puzzle.position, spoilered=served.spoilered, lane=lane)


def question_blocks(served: ServedPuzzle, status: str) -> list[Block]:
    return [Note(f"{_TITLES[served.mode]} · {status}"), *question(served.puzzle, show_pips=served.show_pips)]


def answer_buttons(served: ServedPuzzle) -> list[Button]:
    if served.puzzle.is_typed:
        return [Link(CountId(served.id), "Type the count", ButtonStyle.primary)]
    return [
        Link(AnswerId(served.id, index), choice.label, ButtonStyle.primary)
        for index, choice in enumerate(served.puzzle.choices)
    ]


async def question_card(subject: Subject, served: ServedPuzzle, played: PuzzleSet | None = None) -> Card:
    if not played:
        status = f"closes <t:{served.closes_at:.0f}:R>"
    elif played.answered:
        status = f"{len(played.answered) + 1} of {played.size} · {played.right} right"
    else:
        status = f"1 of {played.size}"
    board = await subject.board(show_pips=served.show_pips)
    return Card(markdown(question_blocks(served, status)), board, answer_buttons(served))


async def result_card(
    subject: Subject, served: ServedPuzzle, answer: Answer, played: PuzzleSet | None
) -> Card:
    puzzle, notes = served.puzzle, []
    if played:
        so_far = [entry.chosen.right for entry in played.answered if entry.served.id <= served.id]
        notes.append(f"{sum(so_far)} of {len(so_far)} right")
    notes.append(f"Answered in {duration(answer.answered_at - served.served_at)}")
    blocks: list[Block] = [
        mark(puzzle, puzzle.choices[answer.choice], answer.typed),
        Prose(served.explained.solution),
        Line(Code(puzzle.position.to_xgid())),
        Note(" · ".join(notes)),
        right_answer(puzzle),
    ]
    buttons = onward(played)
    if served.explained.working:
        buttons.append(Link(StepsId(served.id), "Working"))
    buttons.append(Link(ExploreId(served.id), "Analyse"))
    return Card(markdown(blocks), await subject.board(play=served.puzzle.best_play), buttons)


async def working_card(subject: Subject, served: ServedPuzzle, played: PuzzleSet | None) -> Card:
    text = markdown([Prose(served.explained.working), right_answer(served.puzzle)])
    return Card(
        text,
        await subject.board(play=served.puzzle.best_play),
        [*onward(played), Link(ResultId(served.id), "Back")],
    )


def onward(played: PuzzleSet | None) -> list[Button]:
    if not played:
        return []
    return [Link(SetId(played.id), "Score card" if played.finished else "Next", ButtonStyle.success)]
