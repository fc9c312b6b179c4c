"""The kinds of game. Each test takes a position as seen by the side that may be pressing, whoever is on roll."""

from collections.abc import Callable
from typing import NamedTuple

from ..phrases import counted, named_points
from ..position import BAR, HOME, OFF, Position, Side, rearmost
from .features import on_the_bar
from .shapes import THEIR_HOME, anchors, back_checkers, behind, home_points, in_the_zone, prime

_BACK_GAME_DEFICIT = 40  # Pips.
_ENOUGH_TO_BLITZ = 8  # Checkers in the zone.
_LAST_TO_BEAR_IN = 9  # Beyond this point, a checker still has the outfield to cross.
_SHORTEST_PRIME = 4
_ADVANCED = 21


class GameKind(NamedTuple):
    name: str
    words: str
    test: Callable[[Position], bool]
    sentence: Callable[[Position], str]


def _home_anchors(theirs: Side) -> list[int]:
    """Numbers them as the side that is pressing does."""
    return sorted(BAR - point for point in anchors(theirs) if point >= THEIR_HOME)


def _is_back_game(position: Position) -> bool:
    ours, theirs = position.pips
    return len(_home_anchors(position.opponent)) > 1 and theirs - ours >= _BACK_GAME_DEFICIT


def _back_game(position: Position) -> str:
    (leader, trailer), held = position.names, named_points(_home_anchors(position.opponent))
    deficit = position.pips[1] - position.pips[0]
    return (
        f"It is a back game: {trailer} holds {leader}'s {held.removeprefix('the ')}, {deficit} pips behind."
    )


def _is_blitz(position: Position) -> bool:
    ours, theirs = position.sides
    is_armed = in_the_zone(ours) >= _ENOUGH_TO_BLITZ and home_points(ours) >= max(home_points(theirs), 2)
    is_still_open = rearmost(ours) > _LAST_TO_BEAR_IN or (home_points(ours) < 5 and not ours[OFF])
    has_targets = theirs[BAR] > 0 and (back_checkers(theirs) > 1 or len(prime(ours, theirs)) < 5)
    return has_targets and not _home_anchors(theirs) and is_armed and is_still_open


def _blitz(position: Position) -> str:
    (attacker, defender), (ours, theirs) = position.names, position.sides
    return (
        f"It is a blitz: {on_the_bar(defender, theirs, ours)}, with no anchor, "
        f"and {attacker} has {in_the_zone(ours)} checkers in the zone."
    )


def _what_is_back(position: Position) -> str:
    trailer, theirs = position.names[1], position.opponent
    if held := [BAR - point for point in anchors(theirs)]:
        bar = f", with {theirs[BAR]} on the bar" if theirs[BAR] else ""
        return f"{trailer} holds {position.names[0]}'s {named_points(sorted(held)).removeprefix('the ')}{bar}"
    if theirs[BAR]:
        return on_the_bar(trailer, theirs, position.roller)
    still_back = sum(theirs[BAR - rearmost(position.roller) + 1 :])
    return f"{trailer} has {counted(still_back, 'checker')} still back"


def _bearing_in(position: Position) -> str:
    leader, ours = position.names[0], position.roller
    doing = "bearing in" if rearmost(ours) > HOME else "bearing off"
    off = f", with {ours[OFF]} off" if ours[OFF] else ""
    return f"{leader} is {doing} against contact{off}: {_what_is_back(position)}."


def _is_priming(position: Position) -> bool:
    ours, theirs = position.sides
    row = prime(ours, theirs)
    return len(row) >= max(len(prime(theirs, ours)), _SHORTEST_PRIME) and row.start <= HOME


def _priming(position: Position) -> str:
    (primer, other), (ours, theirs) = position.names, position.sides
    row, their_row = prime(ours, theirs), prime(theirs, ours)
    holds = (
        f"{primer} has {counted(behind(row, theirs), 'checker')} trapped behind {len(row)} points in a row"
    )
    if len(their_row) >= _SHORTEST_PRIME:
        return f"It is prime against prime: {holds}, and {other} has {behind(their_row, ours)} behind {len(their_row)}."
    return f"It is a priming game: {holds}."


def _is_holding(position: Position) -> bool:
    ours, theirs = position.sides
    if not anchors(theirs):
        return False
    is_mutual = bool(anchors(ours)) and max(anchors(ours)[0], anchors(theirs)[0]) <= _ADVANCED
    return not back_checkers(ours) or (is_mutual and position.pips[0] <= position.pips[1])


def _holding(position: Position) -> str:
    leader, ours = position.names[0], position.roller
    if anchors(ours):
        return f"It is a mutual holding game: {_what_is_back(position)}, and {leader} has an anchor too."
    to_clear = [point for point in range(BAR, _LAST_TO_BEAR_IN - 1, -1) if ours[point] > 1][:2]
    task = f"must still clear {named_points(to_clear)}" if to_clear else "has escaped"
    return f"It is a holding game: {_what_is_back(position)}, and {leader} {task}."


def _middle_game(position: Position) -> str:
    (first, second), (ours, theirs) = position.names, map(back_checkers, position.sides)
    return f"It is a middle game, with {counted(ours, 'checker')} back for {first} and {theirs} for {second}."


BACK_GAME = GameKind("a back game", r"back[ -]?games?", _is_back_game, _back_game)
BLITZ = GameKind("a blitz", r"blitz\w*", _is_blitz, _blitz)
BEARING_IN = GameKind(
    "bearing in",
    r"bear[ -]?(?:in|off)|bearing (?:in|off)|(?:1|ace)[ -]point game|close[ -]?out",
    lambda position: rearmost(position.roller) <= _LAST_TO_BEAR_IN,
    _bearing_in,
)
PRIMING = GameKind(
    "a priming game", r"priming(?: game| battle)?|prime (?:versus|against) prime", _is_priming, _priming
)
HOLDING = GameKind("a holding game", r"(?:mutual )?holding(?: game| position)", _is_holding, _holding)
RUNNING = GameKind(
    "a running game",
    r"running game",
    lambda position: not back_checkers(position.roller),
    lambda position: f"It is a running game: {position.names[0]} has escaped, and {_what_is_back(position)}.",
)
MIDDLE_GAME = GameKind(
    "the middle game",
    r"(?:centred|mid)[ -]?game|(?:kind|type|sort) of (?:game|position)|game ?plan",
    lambda _: True,
    _middle_game,
)
GAME_KINDS = (BACK_GAME, BLITZ, BEARING_IN, PRIMING, HOLDING, RUNNING, MIDDLE_GAME)


def kind_of(position: Position) -> tuple[GameKind, Position]:
    """Returns the first kind that fits a position with contact, and the position as the pressing side sees it."""
    views = sorted((position, position.turned()), key=lambda view: view.pips[0])
    return next((kind, view) for kind in GAME_KINDS for view in views if kind.test(view))


def kind_in_words(position: Position) -> str:
    if not position.contact:
        return "There is no contact, so it is a race."
    kind, view = kind_of(position)
    return kind.sentence(view)
