"""Bob Koca's four rules for money bear-offs with one or two checkers a side.

A side is written as he writes it: the point of each checker, so "25" is one on the 2 and one on the 5.
"""

from collections.abc import Iterator
from enum import IntEnum

from ..position import HOME, Position, Side, in_play, points_of, rearmost
from .verdict import MethodName, Verdict

# The best positions come first. Those in one group are equally good.
LADDER = (
    ("1 2 3 11 12", 36), ("4 13", 34), ("5", 31), ("14", 29), ("6", 27), ("22", 26), ("23", 25),
    ("24 15", 23), ("25", 19), ("33", 17), ("34", 17), ("16", 15), ("35", 14), ("26", 13), ("44", 11),
    ("36", 10), ("45", 10), ("46", 8), ("55", 6), ("56", 6), ("66", 4),
)  # fmt: skip
WINNING_ROLLS = {name: rolls for group, rolls in LADDER for name in group.split()}
_RUNG = {name: rung for rung, (group, _) in enumerate(LADDER) for name in group.split()}

Pair = tuple[str, str]


def _pairs(rollers: str, opponents: str) -> list[Pair]:
    return [(roller, opponent) for roller in rollers.split() for opponent in opponents.split()]


_TAKES_WITH_EQUAL_ROLLS = (("34", "34"), ("34", "33"), ("66", "66"))
_PASSES_WITH_MORE_ROLLS = (*_pairs("36 45", "44"), ("55", "46"))
_JACOBY_PARADOX = _pairs("25", "5 14 6 22 23")
_LISTED = {
    **dict.fromkeys([*_pairs("56", "33 34"), ("66", "44")], "3"),
    **dict.fromkeys(_pairs("33 34", "22 23"), "4b"),
    **dict.fromkeys(_pairs("16 35 26", "24 15"), "4c"),
    ("46", "25"): "4d",
    ("56", "16"): "4e",
    **dict.fromkeys(_pairs("66", "36 45"), "4f"),
}


class Class(IntEnum):
    BEAVER = 1
    NO_DOUBLE = 2
    INITIAL_DOUBLE = 3
    REDOUBLE = 4
    PASS = 5


def applies(position: Position) -> bool:
    return all(in_play(checkers) <= 2 and rearmost(checkers) <= HOME for checkers in position.sides)


def written(checkers: Side) -> str:
    return "".join(map(str, points_of(checkers)))


def judge(position: Position) -> Verdict:
    """Returns Koca's verdict. Raises KeyError unless the position is one to which his method `applies`."""
    pair = written(position.roller), written(position.opponent)
    category, rule, reasons = _classify(pair)
    ours, theirs = (WINNING_ROLLS[name] for name in pair)
    if category is Class.BEAVER and not position.beavers:
        reasons.append("Beavers are not allowed here, so it is a plain take.")
    return Verdict(
        name=MethodName.KOCA,
        title="Koca",
        count=f"{_versus(pair)}, {ours} winning rolls to {theirs}, {rule}",
        working=(f"{_versus(pair)}: {position.names[0]} has {ours} winning rolls to {theirs}.", *reasons),
        double=category >= Class.INITIAL_DOUBLE,
        redouble=category >= Class.REDOUBLE,
        take=category < Class.PASS,
        beaver=category is Class.BEAVER and position.beavers,
    )


def _classify(pair: Pair) -> tuple[Class, str, list[str]]:
    ours, theirs = (WINNING_ROLLS[name] for name in pair)
    if ours >= 27:
        reasons = ["Rule 1: 27 or more winning rolls is a redouble and a pass."]
        if ours == 27 and theirs >= 27:
            reasons.append("With exactly 27 against 27 or more, it is an optional pass.")
        return Class.PASS, "rule 1", reasons
    takes, rule, why = _take_rule(pair, ours, theirs)
    if not takes:
        return Class.PASS, rule, [why]
    category, rule, reason = _double_rule(pair)
    if category is Class.BEAVER:
        return category, rule, [reason]
    return category, rule, [reason, why]


def _take_rule(pair: Pair, ours: int, theirs: int) -> tuple[bool, str, str]:
    if pair in _PASSES_WITH_MORE_ROLLS:
        return (
            False,
            "rule 2b",
            f"Rule 2b: {_versus(pair)} is a pass, although the taker has more winning rolls.",
        )
    if theirs > ours:
        return True, "rule 2b", "Rule 2b: with more winning rolls than the doubler, take."
    if theirs == ours >= 19:
        return True, "rule 2a", "Rule 2a: with equal winning rolls, from 19 to 26, take."
    if pair in _TAKES_WITH_EQUAL_ROLLS:
        return True, "rule 2a", f"Rule 2a: {_versus(pair)} is a take, although the winning rolls are equal."
    return False, "rule 2a", "Rule 2a: with no more winning rolls than the doubler, pass."


def _double_rule(pair: Pair) -> tuple[Class, str, str]:
    if pair in _JACOBY_PARADOX:
        why = "an initial double only, because a miss would hand over too strong a cube"
        return Class.INITIAL_DOUBLE, "rule 4a, the Jacoby paradox", f"Rule 4a, the Jacoby paradox: {why}."
    if rule := _LISTED.get(pair):
        category = Class.NO_DOUBLE if rule == "3" else Class.INITIAL_DOUBLE
        return category, f"rule {rule}", f"{_listing(pair)}."
    if WINNING_ROLLS[pair[0]] >= 19:
        why = "Most rolls win at once, so it is a double; rule 4 does not list it, so it is a redouble."
        return Class.REDOUBLE, "not listed in rule 4", why
    _, better, nearest = min(_comparable(pair))
    if better:
        category, comparison, action = Class.REDOUBLE, "better", "a redouble"
    else:
        category, comparison, action = Class.BEAVER, "worse", "no double, and a beaver"
    rule = f"{comparison} than {_versus(nearest)} (rule {_LISTED[nearest]})"
    reason = f"{_versus(pair)} is {comparison} for the roller, and in neither rule 3 nor 4: {action}."
    return category, rule, f"{_listing(nearest)}. {reason}"


def _comparable(pair: Pair) -> Iterator[tuple[tuple[int, bool], bool, Pair]]:
    """Yields (distance, better, position) for each listed position that this one is plainly better or worse than."""
    for listed in _LISTED:
        gains = _RUNG[listed[0]] - _RUNG[pair[0]], _RUNG[pair[1]] - _RUNG[listed[1]]
        if min(gains) >= 0 or max(gains) <= 0:
            yield (abs(sum(gains)), listed[1] != pair[1]), sum(gains) > 0, listed


def _listing(pair: Pair) -> str:
    says = "no double, but no beaver" if _LISTED[pair] == "3" else "an initial double only"
    return f"Rule {_LISTED[pair]}: {_versus(pair)} is {says}"


def _versus(pair: Pair) -> str:
    return " v ".join(pair)
