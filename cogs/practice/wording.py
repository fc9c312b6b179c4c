"""The words around a served puzzle: its heading, an admin's own words, and a daily's line to share."""

from collections.abc import Sequence

from pippish.backgammon.puzzles import Puzzle
from pippish.bot.models.puzzles import Mode, ServedPuzzle
from pippish.bot.store.puzzles import Vote
from pippish.render.words.blocks import Block, Bold, Line, Name, Note
from pippish.render.words.puzzles import named, question, right_answer, vote_table

_TITLES = {
    Mode.RANKED: "Ranked",
    Mode.PRACTICE: "Practice, unranked",
    Mode.SECOND_TRY: "Second try, unranked",
    Mode.PUBLIC: "Quiz for everyone, unranked",
    Mode.DAILY: "Daily puzzle",
}


def question_blocks(served: ServedPuzzle, status: str) -> list[Block]:
    caption = [Line(Bold(Name(served.caption)))] if served.caption else []
    return [
        Note(f"{_title(served)} · {status}"),
        *caption,
        *question(served.puzzle, show_pips=served.show_pips),
    ]


def _title(served: ServedPuzzle) -> str:
    if served.blunder:
        return "Your own, unranked"
    if served.is_discussion:
        return f"Daily #{served.number}, an unmarked discussion"
    if served.number:
        return f"Daily puzzle #{served.number}" + ("" if served.mode is Mode.DAILY else ", unranked")
    return _TITLES[served.mode]


def open_status(served: ServedPuzzle, answers: int) -> str:
    closes = f"closes <t:{served.closes_at:.0f}:R>"
    return f"{answers:,} answered · {closes}" if answers else closes


def admins_comment(served: ServedPuzzle) -> list[Block]:
    return [Line(("💬 ", Name(served.comment)))] if served.comment else []


def vote_counts(puzzle: Puzzle, votes: Sequence[Vote]) -> list[int]:
    return [sum(vote.choice == index for vote in votes) for index in range(len(puzzle.choices))]


def tally(served: ServedPuzzle, votes: Sequence[Vote]) -> list[Line]:
    return vote_table(served.puzzle, vote_counts(served.puzzle, votes), is_marked=not served.is_discussion)


def conclusion(served: ServedPuzzle) -> Line:
    if served.is_discussion:
        return Line(("Too close to call. The engine leans to ", Bold(named(served.puzzle.best)), "."))
    return right_answer(served.puzzle)


def line_to_share(daily: ServedPuzzle, streak: int, *, right: bool | None) -> str:
    """It says nothing of the position or of the choice. `right` is None while the answer is unmarked."""
    outcome = {True: "✅", False: "❌", None: "🔒"}[right]
    return f"Pippish daily #{daily.number} {outcome} · streak {streak}" + (" 🔥" if streak > 1 else "")
