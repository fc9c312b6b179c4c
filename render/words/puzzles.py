"""A puzzle's question, and the marks for its answers."""

from pippish.backgammon import Play
from pippish.backgammon.cube import question_of
from pippish.backgammon.position import BAR
from pippish.backgammon.puzzles import Choice, Kind, Puzzle
from pippish.backgammon.puzzles.leanings import slips_in
from pippish.backgammon.puzzles.misses import is_the_methods_miss, taught_verdict

from .blocks import Block, Bold, Code, Line, Text, headline, labelled
from .describe import QUESTIONS, heading
from .formula import called

_NAMES = {
    Kind.CUBE: ("Race cubes, mixed", "Mixed"),
    Kind.BENJAMIN: ("Cube action by Benjamin", "Benjamin"),
    Kind.SHORT: ("Cube action by the short count", "Short count"),
    Kind.EPC: ("Cube action, pips against rolls (EPC)", "EPC"),
    Kind.KOCA: ("Cube action by Koca", "Koca"),
    Kind.MATCH: ("Cube action at a match score", "At a score"),
    Kind.KEITH: ("Cube action by Keith", "Keith"),
    Kind.ISIGHT: ("Cube action by Isight", "Isight"),
    Kind.THORP: ("Cube action by Thorp", "Thorp"),
    Kind.TRICE: ("Cube action by the rule of 62", "Rule of 62"),
    Kind.PERCENT: ("Cube action by 8-9-12", "8-9-12"),
    Kind.PLAY: ("Best play in a race", "Race plays"),
    Kind.BEARING_IN: ("Best play bearing in", "Bearing in"),
    Kind.BEARING_OFF: ("Best play bearing off", "Bearing off"),
    Kind.SAVING_THE_GAMMON: ("Best play to save the gammon", "Gammon saves"),
    Kind.CONTACT_CUBE: ("Cube action in contact", "Contact cubes"),
    Kind.CONTACT_PLAY: ("Best play in contact", "Contact plays"),
    Kind.OPENING: ("Opening rolls", "Openings"),
    Kind.REPLY: ("Replies to the opening", "Replies"),
    Kind.BLITZ: ("Blitzes", "Blitzes"),
    Kind.PRIMING: ("Priming games", "Priming"),
    Kind.HOLDING: ("Holding games", "Holding"),
    Kind.BACK_GAME: ("Back games", "Back games"),
    Kind.AGAINST_CONTACT: ("Bearing in against contact", "Against contact"),
    Kind.PIPPISH: ("Pippish or not", "Pippish check"),
    Kind.ESTIMATE: ("Estimate the EPC", "EPC estimates"),
    Kind.PIPS: ("Count the pips", "Pip counts"),
    Kind.WINS: ("Estimate the wins", "Win estimates"),
    Kind.SHOTS: ("Count the shots", "Shots"),
    Kind.ENTERING: ("Count the entering rolls", "Entering"),
}
KIND_NAMES = {kind: name for kind, (name, _) in _NAMES.items()}
SHORT_NAMES = {kind: name for kind, (_, name) in _NAMES.items()}
MAIN_KINDS = (
    Kind.CUBE, Kind.CONTACT_PLAY, Kind.CONTACT_CUBE, Kind.OPENING, Kind.REPLY, Kind.PLAY, Kind.MATCH, Kind.PIPS,
)  # fmt: skip
"""These are offered first. The others are found by typing, and from their lessons."""
_COUNTING_QUESTIONS = {
    Kind.PIPPISH: "Is {roller} pippish?",
    Kind.ESTIMATE: "Which is nearest to {roller}'s EPC?",
    Kind.PIPS: "How many pips has {roller}?",
    Kind.WINS: "How often does {roller} win?",
    Kind.SHOTS: "How many of {roller}'s 36 rolls hit?",
    Kind.ENTERING: "How many of {roller}'s 36 rolls enter{both}?",
}


def question(puzzle: Puzzle, *, show_pips: bool) -> list[Block]:
    position = puzzle.position
    if puzzle.kind.is_counting:
        both = " both checkers" if position.roller[BAR] > 1 else ""
        return [headline(_COUNTING_QUESTIONS[puzzle.kind].format(roller=position.names[0], both=both))]
    return [heading(position, show_pips=show_pips), Line(QUESTIONS[question_of(position)])]


def named(choice: Choice) -> Text:
    """Names a choice. A play is written as code, since its stars would otherwise be read as Markdown."""
    return Code(choice.label) if isinstance(choice.value, Play) else choice.label


def mark(puzzle: Puzzle, chosen: Choice, typed: int | None = None) -> Line:
    answer = named(chosen)
    if chosen.right:
        loses = f" loses only {chosen.loss:.3f}" if chosen.loss else ""
        return Line(("✅ ", Bold("Right:"), " ", answer, f"{loses}."))
    if typed is not None:
        excess = typed - puzzle.position.pips[0]
        return Line(
            ("❌ ", Bold("Wrong:"), f" {typed} is {abs(excess)} too {'many' if excess > 0 else 'few'}.")
        )
    loses = "" if puzzle.kind.is_counting else f" loses {chosen.loss:.3f}"
    if len(slips_in(puzzle, chosen)) > 1:
        loses += " (both parts are wrong)"
    if is_the_methods_miss(puzzle, chosen):
        method = called(taught_verdict(puzzle.kind, puzzle.position))
        return Line(
            ("❌ ", Bold("The method's miss, not yours:"), f" {method} says ", answer, f", which{loses}.")
        )
    return Line(("❌ ", Bold("Wrong:"), " ", answer, f"{loses}."))


def right_answer(puzzle: Puzzle) -> Line:
    """Gives the right answer. It ends a result, so that a formula's wrong answer is never the last thing read."""
    ties = ((" or ", named(each)) for each in puzzle.choices if each != puzzle.best and not each.loss)
    return Line(Bold(("Answer: ", named(puzzle.best), *ties)))


def vote_table(puzzle: Puzzle, votes: list[int], *, is_marked: bool = True) -> list[Line]:
    """Tabulates the votes. `votes` has a count for each choice."""
    rows: list[tuple[Text, Text]] = []
    for choice, count in zip(puzzle.choices, votes, strict=True):
        share = f" ({count / sum(votes):.0%})" if count else ""
        sign = "✅ " if choice.right else "❌ "
        rows.append(((sign if is_marked else "", named(choice)), (Bold(str(count)), share)))
    return labelled(rows)
