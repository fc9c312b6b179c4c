"""Reads a typed turn, and says what is wrong with an illegal one."""

import re

from ..dice import moves_in, roll_name
from ..game import Game
from ..plays import legal_plays_leaving, moved
from ..position import BAR, HOME, OFF, Position, PositionError, Side, rearmost
from ..typed.notation import Legs, completions, read_dice_and_legs, read_play
from ..typed.tidy import tidy
from .acts import Act, Verb

_LONGEST_TURN = 60  # Characters.
_WORDS = {
    Verb.ROLL: "roll|no double|nd",
    Verb.DOUBLE: "(?:re)?(?:double|cube)",
    Verb.TAKE: "take",
    Verb.PASS: "pass|drop",
    Verb.ACCEPT: "accept",
    Verb.REFUSE: "refuse|reject",
}
_ONLY_MOVES = re.compile(r"(?=.*(?:[\dbr]\*? ?(?:/|-|->|→|to) ?[\do]))(?:bar|off|and|to|[\W\dbox])+")


def _verb_in(text: str) -> Verb | None:
    return next(
        (
            verb
            for verb, words in _WORDS.items()
            if re.fullmatch(rf"\W*(?:i )?(?:{words})[\s.!`*]*", tidy(text))
        ),
        None,
    )


def is_a_turn(text: str) -> bool:
    """Tells a turn from the talk around it. A question, or a bare pair such as 6-1, is talk."""
    if len(text) > _LONGEST_TURN:
        return False
    is_dice = re.fullmatch(r"\W*[1-6] ?- ?[1-6]\W*", text)
    return "?" not in text and not is_dice and bool(_verb_in(text) or _ONLY_MOVES.fullmatch(tidy(text)))


def read_act(text: str, game: Game) -> Act:
    """Raises PositionError, which names the cause, for a play that cannot be made."""
    position = game.position
    if verb := _verb_in(text):
        return Act(verb)
    if not position.dice:
        raise PositionError("There is no roll to play yet.")
    _, legs = read_dice_and_legs(text, position, position.dice)
    try:
        return Act.of(read_play(text, position, position.dice))
    except PositionError:
        if cause := _fault_in(legs, position):
            raise PositionError(cause) from None
        raise


def _fault_in(legs: Legs, position: Position) -> str | None:
    ours = position.roller
    for start, end, _ in sorted(legs, reverse=True):
        if end >= start:
            return "Checkers move from high numbers to low, as your board shows them."
        if not ours[start]:
            return (
                "You have no checker on the bar."
                if start == BAR
                else f"You have no checker to move from the {start} point."
            )
        if ours[BAR] and start != BAR:
            return "You must enter from the bar first."
        if end != OFF and position.opponent[BAR - end] > 1:
            return f"Your opponent holds the {end} point."
        ours = moved(ours, start, end)
        if end == OFF and rearmost(ours) > HOME:
            return "You can bear off only once all your checkers are home."
    return _fault_with_the_dice(legs, position, ours)


def _fault_with_the_dice(legs: Legs, position: Position, ours: Side) -> str | None:
    assert position.dice
    dice, roll = moves_in(position.dice), roll_name(position.dice)
    if legal_plays_leaving(position, position.dice, ours):
        return None  # It is legal, but has the wrong dice in front, or does not say where it hits.
    if completions(legs, position, position.dice):
        return f"That is only part of {roll}, and you must play as much of it as you can."
    distances = {sum(order[:count]) for order in (dice, dice[::-1]) for count in range(1, len(dice) + 1)}
    if wrong := [start - end for start, end, _ in legs if end != OFF and start - end not in distances]:
        return f"{roll} cannot move a checker {wrong[0]}."
    if sum(start - end for start, end, _ in legs) > sum(dice):
        return f"That moves more than {roll} allows."
    return f"{roll} cannot be played that way: a point on the way is blocked, or a die is left that must be used."
