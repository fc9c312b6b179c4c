"""A match's review: what the match was, its summary, and a page for each error."""

from pippish.backgammon import Analysis, Play, Position, Ranking, Solution, Verdict
from pippish.backgammon.cube import double_word
from pippish.backgammon.dice import roll_name
from pippish.backgammon.game import Action, Turn
from pippish.backgammon.matches.grades import Grade, cube_equities
from pippish.backgammon.matches.luck import Roll
from pippish.backgammon.matches.replay import Step
from pippish.backgammon.matches.review import BLUNDER, Judge, Review, Totals
from pippish.backgammon.matches.transcript import Heading
from pippish.backgammon.phrases import counted
from pippish.backgammon.pr import Tally
from pippish.backgammon.puzzles.grading import offered_plays

from .blocks import Block, Bold, Code, Columns, Line, Name, Note, Text, Title
from .chances import chances_table
from .cube import equities_table
from .describe import alt_text
from .figures import equity, signed
from .markdown import markdown
from .plays import plays_table, searched_in_earnest

_CHECKERS = ("⚪", "⚫")
_WHOSE_WORD = {
    Judge.ENGINE: "Engine estimates. On 20 test matches they were 0.6 from XG's PR on average, and 2.4 at worst.",
    Judge.XG: "From XG's own analysis, as stored in the file.",
    Judge.SOLVER: "These PRs are for races alone, and cannot be compared with XG's.",
}


def introduction(heading: Heading, *, others: int = 0) -> list[Block]:
    """Introduces a match without its result, which a member may want to announce. With `others`, it counts them."""
    if others:
        return [Line(Bold(f"{others + 1} matches"))]
    first, second = heading.players
    return [Line((Bold(Name(first)), " v ", Bold(Name(second)), f" · {_what_it_was(heading)}"))]


def notes(heading: Heading, most: int | None = None) -> list[Block]:
    shown: list[Block] = [Note(note) for note in heading.notes[:most]]
    if unshown := len(heading.notes) - len(shown):
        shown.append(Note(f"I have left out {counted(unshown, 'more note')} like these."))
    return shown


def summary(review: Review) -> list[Block]:
    heading = review.heading
    result = Line(f"{_what_it_was(heading)} · {final_score(heading.score, heading.length)}")
    if not review.errors and not any(totals.overall.decisions for totals in review.totals):
        return [Title("No decision was graded"), result]
    ratings = " v ".join(pr_of(totals.overall) for totals in review.totals)
    blocks: list[Block] = [
        Title(f"Races only: PR {ratings}" if review.judge is Judge.SOLVER else f"PR {ratings}"),
        result,
    ]
    blocks += [*_record(review, 0), *_record(review, 1)]
    if review.errors:
        worst = review.errors[0]
        name = Name(heading.players[worst.turn.player])
        blocks.append(Line(("Worst: ", name, f" lost {worst.loss:.3f} in game {worst.turn.game}.")))
    if review.swings:
        blocks += [Line("The rolls that swung it:"), *(_swing(review, roll) for roll in review.swings)]
    return [*blocks, Note(_WHOSE_WORD[review.judge])]


def _swing(review: Review, roll: Roll) -> Note:
    size = f"{signed(roll.swing, 1)} points" if review.in_points else f"{signed(100 * roll.swing, 0)}%"
    return Note(
        f"{_CHECKERS[roll.player]} {roll_name(roll.dice)} in game {roll.game}, move {roll.move}: {size}"
    )


def _record(review: Review, player: int) -> list[Block]:
    totals, name = review.totals[player], Bold(Name(review.heading.players[player]))
    luck = f" · luck {signed(review.luck[player], 2)}" if review.luck else ""
    return [
        Line((f"{_CHECKERS[player]} ", name, f" {pr_of(totals.overall)}{luck} · {_slips(review, player)}")),
        Note(in_parts(totals)),
    ]


def in_parts(totals: Totals) -> str:
    decisions = counted(totals.overall.decisions, "decision")
    return f"Checkers {pr_of(totals.checkers)} · cube {pr_of(totals.cube)} · {decisions}"


def _slips(review: Review, player: int) -> str:
    errors = [error for error in (*review.errors, *review.withheld) if error.turn.player == player]
    if not errors and not review.totals[player].overall.decisions:
        return "nothing graded"
    if blunders := sum(error.loss >= BLUNDER for error in errors):
        return counted(blunders, "blunder")
    return counted(len(errors), "small error") if errors else "no errors"


def error_in_a_line(heading: Heading, error: Grade) -> Line:
    turn = error.turn
    where = f"{error.loss:.3f}  game {turn.game}, move {turn.move}: "
    return Line(
        (
            where,
            Name(heading.players[turn.player]),
            ", ",
            _named(turn, error.turn.made),
            "; best ",
            _named(turn, error.best),
        )
    )


def _where(heading: Heading, turn: Turn, place: str) -> Note:
    player = (f"{_CHECKERS[turn.player]} ", Name(heading.players[turn.player]))
    return Note((*player, f" · {place} · game {turn.game}, move {turn.move}"))


def step_page(heading: Heading, step: Step, place: str) -> list[Block]:
    """Describes a step of a replay that is no error."""
    turn, grade = step.turn, step.grade
    if not grade:
        cost = "This was not graded."
    elif grade.loss >= 0.0005:
        cost = f"It lost {grade.loss:.3f}."
    else:
        cost = "It lost nothing." if grade.counts else "There was nothing to decide."
    rolled = f"{roll_name(turn.position.dice)}: " if turn.position.dice else ""
    return [_where(heading, turn, place), Line((rolled, Bold(_named(turn, turn.made)))), Line(cost)]


def luck_note(luck: float) -> Note:
    return Note(f"Luck of the roll: {signed(luck, 2)}")


def error_page(
    heading: Heading, error: Grade, analysis: Analysis, right_formulas: list[Verdict], place: str
) -> list[Block]:
    turn, judged = error.turn, error.judged
    blocks: list[Block] = [
        _where(heading, turn, place),
        Title(f"{'Blunder' if error.loss >= BLUNDER else 'Error'}: {error.loss:.3f}"),
        Line(("Played: ", _named(turn, turn.made))),
        Line(("Best: ", Bold(_named(turn, error.best)))),
    ]
    if isinstance(judged, Ranking):
        earnest = searched_in_earnest(analysis, judged)
        blocks += [
            *plays_table(
                judged, [each for each in offered_plays(judged, analysis.included) if each in earnest]
            ),
            *chances_table(turn.position, judged.plays[0].chances, judged, close=error.loss <= judged.error),
        ]
    elif isinstance(judged, Solution):
        blocks += [
            _takers_table(error, judged)
            if turn.action.answers_a_double
            else equities_table(analysis.solved_as, judged),
            *chances_table(turn.position, judged.chances, judged, close=error.loss <= judged.error),
        ]
        if analysis.counts:
            blocks += _formulas(right_formulas)
    if analysis.beyond_table:
        blocks.append(Note("This score is beyond the match table, so it is judged as for money."))
    return blocks


def _takers_table(error: Grade, solution: Solution) -> Columns:
    """Tabulates the taker's choices from their own side, since the usual table shows the doubler's best action."""
    equities = cube_equities(error.turn, solution)
    best = max(equities.values())
    return Columns(
        [
            (action.capitalize(), equity(worth), "best" if worth == best else equity(worth - best))
            for action, worth in equities.items()
        ]
    )


def _formulas(right: list[Verdict]) -> list[Block]:
    if not right:
        return [Line("No formula gets this one right.")]
    first, *others = right
    blocks: list[Block] = [Line((Bold(f"{first.title} gets it right:"), f" {first.count}"))]
    if others:
        blocks.append(Note(f"Also right: {', '.join(verdict.title for verdict in others)}"))
    return blocks


def _named(turn: Turn, choice: Play | Action) -> Text:
    if isinstance(choice, Play):
        return Code(str(choice))
    double = double_word(turn.position)
    return {Action.DOUBLE: double, Action.NO_DOUBLE: f"no {double}"}.get(choice, choice.value)


def _what_it_was(heading: Heading) -> str:
    kind = f"{heading.length}-point match" if heading.length else "Money play"
    return f"{kind} · {counted(heading.games, 'game')}"


def final_score(score: tuple[int, int], length: int) -> str:
    """Writes the score, without any points beyond those needed to win the match."""
    return "–".join(str(min(points, length or points)) for points in score)


def pr_of(tally: Tally) -> str:
    return "–" if tally.pr is None else f"{tally.pr:.1f}"


def error_alt_text(position: Position, best: Play, made: Play) -> str:
    return f"{alt_text(position)} Two small boards show the best play, {best}, and the one made, {made}."


def course_alt_text(review: Review) -> str:
    measure = "lead in points" if review.in_points else "chance of winning the match"
    worst = (
        f"game {each.turn.game}, move {each.turn.move}, by {('White', 'Black')[each.turn.player]}"
        for each in review.errors[:3]
    )
    return f"A chart of White's {measure}, move by move. The worst errors are shown: {'; '.join(worst) or 'none'}."


def what_was_played(turn: Turn) -> str:
    """Returns Markdown that follows a vote's solution, and names nobody."""
    return markdown([Line(_named(turn, turn.made))])
