"""What is said of a board that is being checked or set up. None of it is a verdict."""

from collections.abc import Sequence

from pippish.backgammon import Colour
from pippish.backgammon.draft import Draft
from pippish.backgammon.phrases import joined
from pippish.backgammon.position import BAR, OFF, pips

from .blocks import Block, Line, Note, headline
from .describe import cube_state, listed, stakes

UNSURE = "**I am not sure of this reading.** Check every point against your picture."
HOW_TO_EDIT = "Choose a point, then how many checkers it has. Any that are not on the board are off."
DIRECTIONS = "The last two buttons leave the checkers where they are, and change which way they run."


def summary(title: str, draft: Draft, bottom: Colour, *, home_on_left: bool, show_pips: bool) -> list[Block]:
    conditions = draft.with_turn(bottom).conditions
    details = [stakes(conditions) if not conditions.away else f"{bottom.value} is {stakes(conditions)}"]
    if not conditions.crawford:
        details.append(cube_state(conditions))
    sides = " · ".join(_side(draft, colour, show_pips) for colour in (bottom, bottom.other))
    home = f"{bottom.value} bears off at the bottom {'left' if home_on_left else 'right'}."
    return [headline(title, details), Line(sides), Note(home)]


def _side(draft: Draft, colour: Colour, show_pips: bool) -> str:
    checkers = draft.checkers(colour)
    figures = [f"{pips(checkers)} pips"] if show_pips else []
    if checkers[OFF] > 0:
        figures.append(f"{checkers[OFF]} off")
    return f"{colour.value} {', '.join(figures) or 'has none off'}"


def to_check(points: Sequence[int]) -> Line:
    return Line(f"Check {joined(map(place_name, sorted(points)))}, marked with a question mark.")


def place_name(point: int) -> str:
    return "the bar" if point == BAR else f"the {point} point"


def draft_alt_text(draft: Draft) -> str:
    sides = (f"{colour.value}: {listed(draft.checkers(colour))}." for colour in Colour)
    return " ".join(["Backgammon board. Each side's points are counted from its own home.", *sides])
