"""What there is to see in a position. Each sentence is a whole answer to a member who asks about that feature."""

from collections.abc import Callable
from typing import NamedTuple

from ..dice import ways_of
from ..phrases import counted, named_points
from ..position import BAR, HOME, OFF, Position, Side, crossovers
from .shapes import (
    anchors,
    back_checkers,
    behind,
    home_points,
    in_the_zone,
    out_of_play,
    prime,
    rolls_that_get_out,
    rolls_that_leave_a_shot,
    rolls_that_make_a_point,
)


class BoardFeature(NamedTuple):
    name: str
    words: str
    sentence: Callable[[Position], str]


def _each_side(position: Position) -> list[tuple[str, Side, Side]]:
    roller, opponent = position.names
    return [(roller, *position.sides), (opponent, position.opponent, position.roller)]


def race(position: Position, when: str = "") -> str:
    """The leader's count comes first, as players say it."""
    (fewer, leader), (more, _) = sorted(zip(position.pips, position.names, strict=True))
    if fewer == more:
        return f"The race is level{when}, at {fewer} pips each."
    return f"{leader} leads the race {fewer}–{more}{when}, by {counted(more - fewer, 'pip')}."


def _anchors(position: Position) -> str:
    held = [
        f"{name} holds {named_points(anchors(ours))}" if anchors(ours) else f"{name} has no anchor"
        for name, ours, _ in _each_side(position)
    ]
    return f"{', and '.join(held)}."


def _primes(position: Position) -> str:
    rows = [
        f"{name} has {len(row)} points in a row, with {counted(behind(row, theirs), 'checker')} behind them"
        if len(row := prime(ours, theirs)) > 2
        else f"{name} has no prime"
        for name, ours, theirs in _each_side(position)
    ]
    return f"{', and '.join(rows)}."


def on_the_bar(name: str, ours: Side, theirs: Side) -> str:
    who = f"{name} is on the bar" if ours[BAR] == 1 else f"{name} has {ours[BAR]} on the bar"
    if home_points(theirs) == HOME:
        return f"{who} against a closed board"
    return f"{who} against {counted(home_points(theirs), 'point')}"


def _bar(position: Position) -> str:
    waiting = [
        f"{on_the_bar(name, ours, theirs)}, and dances with {counted(home_points(theirs) ** 2, 'roll')} in 36."
        for name, ours, theirs in _each_side(position)
        if ours[BAR]
    ]
    return " ".join(waiting) or "Nobody is on the bar."


def boards(position: Position) -> str:
    roller, opponent = position.names
    ours, theirs = map(home_points, position.sides)
    return f"{roller} has {counted(ours, 'home point')}, and {opponent} {theirs}."


def _in_figures(what: str, count: Callable[[Side], object]) -> Callable[[Position], str]:
    def sentence(position: Position) -> str:
        roller, opponent = position.names
        return f"{what}: {roller} {count(position.roller)}, {opponent} {count(position.opponent)}."

    return sentence


def _blots_next_turn(position: Position) -> str:
    rolls = ways_of(rolls_that_leave_a_shot(*position.sides))
    return f"{position.names[0]} must leave a shot with {counted(rolls, 'roll')} in 36."


def _point_makers(position: Position) -> str:
    rolls = ways_of(rolls_that_make_a_point(*position.sides))
    return f"{position.names[0]} can make another good point with {counted(rolls, 'roll')} in 36."


def _escapes(position: Position) -> str:
    ways_out = [
        f"{name} has {counted(back_checkers(ours), 'checker')} back, "
        f"and gets one out with {counted(ways_of(rolls_that_get_out(ours, theirs)), 'roll')} in 36."
        for name, ours, theirs in _each_side(position)
        if back_checkers(ours) and not position.finished
    ]
    return " ".join(ways_out) or "Neither side has a checker back."


RACE = BoardFeature(
    "the race",
    r"pip ?counts?|pips|(?:the )?rac(?:e|ing)(?: lead)?|(?:whos|who is) (?:ahead|leading|behind)"
    r"|who leads|(?<=am i )(?:leading|trailing)|(?:the|my|his|her) (?:count|lead|deficit)"
    r"|(?:how far |so far |way )?(?:ahead|behind)|count (?:it|this)",
    race,
)
BLOTS_NEXT_TURN = BoardFeature(
    "blots next turn",
    r"(?:blot|blots|blotting|shots?)\b.{0,30}\b"
    r"(?:(?:next|following|later)(?: (?:turn|roll|time|shake|go|move))?|turn after)"
    r"|(?:next|following) (?:turn|roll|time|shake|go)s?\b.{0,30}\b(?:blot|blots|blotting|shots?|safe\w*)"
    r"|(?:safe\w*|clear\w*|bad (?:rolls|numbers))\b.{0,16}\b(?:next|following) (?:turn|roll|time|shake|go)"
    r"|blott(?:ing|ers)(?: (?:rolls|numbers))?"
    r"|(?:rolls|numbers|36|often)\b(?:(?!hit).){0,16}\b(?:blot|leave a (?:shot|blot))|future (?:shots|blots)",
    _blots_next_turn,
)
FEATURES = (
    BLOTS_NEXT_TURN,
    BoardFeature(
        "the bar",
        r"(?:danc|fann)\w+|dance|fans?|enter\w*"
        r"|(?:come|comes|coming|get|gets|getting) in|stays? out|on the bar|closed out",
        _bar,
    ),
    BoardFeature("escapes", r"escap\w+|gets? out|back checker|checker back|trapped|stuck", _escapes),
    BoardFeature("anchors", r"(?:advanced )?anchor(?:s|ed)?", _anchors),
    BoardFeature("primes", r"(?:[3-6][ -](?:point )?)?prime[sd]?|blockade|in a row", _primes),
    BoardFeature(
        "the boards",
        r"(?:home|inner)(?: board)? point|(?:better|stronger|weaker|strong|weak|home|inner) boards?|board strength",
        boards,
    ),
    BoardFeature(
        "the zone",
        r"(?:checker )?in the zone|ammo|ammunition",
        _in_figures("Checkers in the zone", in_the_zone),
    ),
    BoardFeature(
        "builders",
        r"builders?|point[ -]mak\w+(?: (?:rolls|numbers))?|(?:rolls|numbers) (?:make a point|cover)|cover numbers",
        _point_makers,
    ),
    BoardFeature(
        "checkers off",
        r"checker (?:\w+ ){0,3}off|borne off|many off",
        _in_figures("Checkers off", lambda ours: ours[OFF]),
    ),
    BoardFeature(
        "dead checkers",
        r"(?:dead|buried) checker|out of play",
        _in_figures("Checkers out of play", out_of_play),
    ),
    BoardFeature("crossovers", r"cross[ -]?overs", _in_figures("Crossovers to get home", crossovers)),
    RACE,
)
