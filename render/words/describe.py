"""Describes what is on the board, without giving any answer away."""

from pippish.backgammon import Offer, Owner, Position, Side
from pippish.backgammon.cube import Question, double_word, question_of
from pippish.backgammon.dice import roll_name
from pippish.backgammon.ids import FORMATS
from pippish.backgammon.position import BAR, OFF

from .blocks import Block, Code, Line, Spoiler, headline

QUESTIONS = {Question.PLAY: "Which play?", Question.TAKE: "Take or pass?", Question.DOUBLE: "Cube action?"}


def question(position: Position) -> str:
    return f"{turn(position)}. {QUESTIONS.get(question_of(position), 'What are the chances?')}"


def heading(position: Position, *, show_pips: bool = True) -> Line:
    details = _conditions(position)
    if show_pips:
        details.append("{} v {} pips".format(*position.pips))
    return headline(turn(position), details)


def introduction(position: Position, *, show_pips: bool = True) -> list[Block]:
    return [heading(position, show_pips=show_pips), *corrections(position)]


def corrections(position: Position) -> list[Block]:
    """Describes any correction that was made to the ID, or that the ID may need."""
    roller, opponent = position.names
    if position.turn_in_doubt:
        return [Line(f"Some programs write this OGID with {opponent} on roll. If yours does, swap sides.")]
    if not position.named_taker:
        return []
    correction = f"but {roller} owns the cube, so {roller} is read as the doubler"
    return [Line(f"The ID gives {opponent} the turn, {correction}.")]


def alt_text(position: Position, *, show_pips: bool = True) -> str:
    """Describes the whole position for a screen reader, in under 1,024 characters."""
    state = ", ".join([turn(position), *_conditions(position)])
    sentences = [f"Backgammon board. {state}. Each side's points are counted from its own home."]
    for name, pips, checkers in zip(position.names, position.pips, position.sides, strict=True):
        player = f"{name}, {pips} pips" if show_pips else name
        sentences.append(f"{player}: {listed(checkers)}.")
    return " ".join(sentences)


def sheet_alt_text(positions: list[Position]) -> str:
    """Describes a sheet of boards. There is no room for the checkers, which each board's own alt text lists."""
    boards = (
        f"Board {number}: {', '.join([turn(position), *_conditions(position)])}."
        for number, position in enumerate(positions, start=1)
    )
    return " ".join([f"{len(positions)} backgammon boards.", *boards])


def ids(position: Position, *, spoiler: bool) -> list[Block]:
    lines: list[Block] = [Line(Code(each.write(position))) for each in FORMATS]
    return [Spoiler(lines)] if spoiler else lines


def turn(position: Position) -> str:
    roller, opponent = position.names
    if position.finished:
        return "Game over"
    if position.dice:
        return f"{roller} to play {roll_name(position.dice)}"
    if not position.offer:
        return f"{roller} on roll"
    events = [f"{roller} {double_word(position)}s to {2 * position.cube}"]
    if position.offer in (Offer.BEAVER, Offer.RACCOON):
        events.append(f"{opponent} beavers")
    if position.offer is Offer.RACCOON:
        events.append(f"{roller} raccoons")
    return ", ".join(events)


def _conditions(position: Position) -> list[str]:
    if position.offer or position.crawford:
        return [stakes(position)]
    return [stakes(position), cube_state(position)]


def stakes(position: Position) -> str:
    if not position.away:
        return "money"
    if position.away == (1, 1):
        return "double match point"
    score = "{}-away v {}-away".format(*position.away)
    if position.crawford:
        return f"{score} Crawford"
    return f"{score} post-Crawford" if 1 in position.away else score


def cube_state(position: Position) -> str:
    if position.owner is Owner.CENTRE:
        return "cube centred" if position.cube == 1 else f"cube centred on {position.cube}"
    roller, opponent = position.names
    return f"{roller if position.owner is Owner.ROLLER else opponent} holds {position.cube}"


def listed(checkers: Side) -> str:
    places = {BAR: "on the bar", OFF: "off"}
    return ", ".join(
        f"{checkers[point]} {places.get(point, f'on the {point}')}"
        for point in range(BAR, -1, -1)
        if checkers[point] > 0
    )
