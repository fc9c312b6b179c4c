"""What a puzzle's messages say: its question, a member's result, and its post once it has closed."""

from collections.abc import Sequence

from pippish.bot.disclosure import what_may_be_shown
from pippish.bot.errors import RefusalError
from pippish.bot.place import Place
from pippish.bot.store import Store
from pippish.bot.store.puzzles import Vote
from pippish.bot.store.records import Mode, ServedPuzzle, Stage
from pippish.render.words.blocks import GAP, Block, Code, Line, Note, Prose, Spoiler
from pippish.render.words.figures import duration
from pippish.render.words.markdown import markdown
from pippish.render.words.puzzles import mark, question, vote_table

_TITLES = {
    Mode.RANKED: "Ranked",
    Mode.PRACTICE: "Practice, unranked",
    Mode.REVIEW: "Review of one you missed, unranked",
    Mode.PUBLIC: "Quiz for everyone, unranked",
    Mode.DAILY: "Daily puzzle",
}
_MOST_NAMED = 25
_ROOM_FOR_NAMES = 600  # Characters.


def question_text(served: ServedPuzzle) -> str:
    return markdown(_question(served, f"closes <t:{served.closes_at:.0f}:R>" if served.closes_at else None))


def closed_text(served: ServedPuzzle, votes: Sequence[Vote], names: Sequence[str]) -> str:
    """`names` are those of the first members who were right."""
    puzzle = served.puzzle
    counts = [sum(vote.choice == index for vote in votes) for index in range(len(puzzle.choices))]
    solution: list[Block] = [Prose(served.explained.solution), GAP, vote_table(puzzle, counts)]
    xgid: Block = Line(Code(puzzle.position.to_xgid()))
    if served.spoilered:
        solution = [Spoiler(solution)]
        xgid = Spoiler([xgid])
    return markdown(
        [*_question(served, "closed"), *solution, Prose(_who_was_right(served, votes, names)), xgid]
    )


def first_right(served: ServedPuzzle, votes: Sequence[Vote]) -> list[int]:
    """The members to name."""
    return [vote.member for vote in votes if served.puzzle.choices[vote.choice].right][:_MOST_NAMED]


def closed_without_solution(served: ServedPuzzle, why: str) -> str:
    return markdown([*_question(served, "closed"), Line(why)])


async def result_text(store: Store, place: Place, puzzle: int) -> str:
    """For the member at this place. Raises RefusalError if they have not answered."""
    assert place.member
    served = await store.puzzles.get(place.server, puzzle)
    answer = await store.puzzles.answer_of(puzzle, place.member)
    if not served or not answer:
        raise RefusalError("I have no answer from you to that puzzle.")
    chosen, position = served.puzzle.choices[answer.choice], served.puzzle.position
    if served.mode is Mode.DAILY and served.stage is Stage.OPEN:
        return f"🔒 **{chosen.label}** is locked in. It is marked when the puzzle closes, <t:{served.closes_at:.0f}:R>."
    if withheld := (await what_may_be_shown(store, place, position)).withheld:
        return f"🔒 **{chosen.label}** is recorded. {withheld.sentence}"
    return markdown(
        [
            mark(served.puzzle, chosen),
            Prose(served.explained.solution),
            GAP,
            Prose(served.explained.working),
            Line(Code(position.to_xgid())),
            Note(f"Answered in {duration(answer.answered_at - served.served_at)}"),
        ]
    )


def _question(served: ServedPuzzle, status: str | None) -> list[Block]:
    title = _TITLES[served.mode]
    heading = Note(f"{title} · {status}" if status else title)
    return [heading, *question(served.puzzle, show_pips=served.show_pips)]


def _who_was_right(served: ServedPuzzle, votes: Sequence[Vote], names: Sequence[str]) -> str:
    right = sum(served.puzzle.choices[vote.choice].right for vote in votes)
    if not votes:
        return "Nobody answered."
    if not right:
        return "Nobody got it."
    while len(", ".join(names)) > _ROOM_FOR_NAMES:
        names = names[:-1]
    named = f"Right: {', '.join(names)}"
    return f"{named} and {right - len(names):,} more" if right > len(names) else named
