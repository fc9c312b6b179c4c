"""Finds what makes one play better than another while there is contact.

Each reason is a count on the two boards, or of the replies, that favours the better play. Its weight estimates the
equity that it accounts for, and decides only which few are said.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..dice import roll_name, ways_of
from ..ideas.plays import HITS_LOOSE
from ..ideas.shapes import (
    LAST_BUILDER,
    anchors,
    back_checkers,
    behind,
    home_blots,
    home_points,
    in_the_zone,
    out_of_play,
    prime,
    rolls_that_get_out,
    rolls_that_leave_a_shot,
    rolls_that_make_a_point,
)
from ..phrases import counted, joined
from ..plays import Play
from ..position import BAR, OFF, Dice, Position, Side, pips, rearmost
from ..shots import blots_left_by, shots_that_matter
from .replies import ReplyKind, ReplySwings

_MOST_GIVEN = 2
_LEAST_SHARE = 0.3  # A second reason must weigh this much beside the first.
_MOST_ROLLS_NAMED = 2
_CLEAR_LEAD, _LONG_LEAD = 4, 15  # Pips.
_A_STACK, _ENOUGH_TO_ATTACK = 5, 10  # Checkers.


class About(Enum):
    BETTER = auto()
    WORSE = auto()
    POSITION = auto()


class Reason(NamedTuple):
    about: About
    sentence: str
    weight: float


def _against(count: int, noun: str, other: int) -> str:
    return f"{counted(count, noun)}, against {other or 'none'}"


class _Pair(NamedTuple):
    position: Position
    better: Play
    worse: Play
    gap: float
    replies: ReplySwings | None

    def counts(self, count: Callable[[Side, Side], int]) -> tuple[int, int]:
        return count(self.better.roller, self.better.opponent), count(self.worse.roller, self.worse.opponent)

    def own(self, count: Callable[[Side], int]) -> tuple[int, int]:
        return count(self.better.roller), count(self.worse.roller)

    @property
    def is_coming_home(self) -> bool:
        return not any(self.own(back_checkers))

    @property
    def lead(self) -> int:
        return pips(self.better.opponent) - pips(self.better.roller)

    @property
    def race(self) -> str:
        ours, theirs = pips(self.better.roller), pips(self.better.opponent)
        return f"{self.position.names[0]} {'leads' if ours < theirs else 'trails'} {ours}–{theirs} after the roll"


def reasons_for(
    position: Position, better: Play, worse: Play, gap: float, replies: ReplySwings | None
) -> list[Reason]:
    pair = _Pair(position, better, worse, gap, replies)
    finders = (
        _shots,
        _replies,
        _next_turn,
        _leaving_or_staying,
        _bearing_off,
        _hitting,
        _structure,
        _prospects,
        _loose_ends,
    )
    found = sorted((reason for find in finders for reason in find(pair)), key=lambda reason: -reason.weight)
    given = [reason for reason in found[:_MOST_GIVEN] if reason.weight >= _LEAST_SHARE * found[0].weight]
    return [*given, *_risk_taken(pair), *_safety_first(pair, given)]


def _shots(pair: _Pair) -> Iterator[Reason]:
    better, worse = shots_that_matter(pair.better), shots_that_matter(pair.worse)
    if worse <= better:
        return
    weight = 0.015 * (worse - better)
    if pair.replies:
        group = pair.replies.groups[ReplyKind.HITS]
        weight = pair.replies.share_of_the_gap(group.after_worse - group.after_better)
    if weight > 0:
        yield Reason(About.WORSE, f"It leaves {_against(worse, 'shot', better)}.", weight)


def _replies(pair: _Pair) -> Iterator[Reason]:
    if not pair.replies:
        return
    opponent = pair.position.names[1]
    for kind, group in pair.replies.groups.items():
        more, fewer = group if kind.is_welcome else reversed(group)
        weight = pair.replies.share_of_the_gap(more - fewer)
        is_of_the_bar = (
            kind is ReplyKind.MAKES_A_POINT and pair.better.opponent[BAR] > pair.worse.opponent[BAR]
        )
        if (
            kind is ReplyKind.HITS
            or is_of_the_bar
            or ways_of(more) - ways_of(fewer) < 2
            or weight < pair.gap / 5
        ):
            continue
        rolls = _against(ways_of(more), "roll", ways_of(fewer))
        if not fewer and len(more) <= _MOST_ROLLS_NAMED:
            rolls = joined(map(roll_name, sorted(more, reverse=True)))
        about = About.BETTER if kind.is_welcome else About.WORSE
        yield Reason(about, f"{opponent} then {kind.value} with {rolls}.", weight)


def _next_turn(pair: _Pair) -> Iterator[Reason]:
    if pair.is_coming_home:
        better, worse = pair.counts(lambda ours, theirs: ways_of(rolls_that_leave_a_shot(ours, theirs)))
        if worse > better:
            sentence = f"Next turn it leaves a shot with {_against(worse, 'roll', better)}."
            yield Reason(About.WORSE, sentence, 0.012 * (worse - better))


def _leaving_or_staying(pair: _Pair) -> Iterator[Reason]:
    if pair.better.hits != pair.worse.hits:
        return
    if _leaves_more(pair.position, pair.better, pair.worse) and pair.lead >= _CLEAR_LEAD:
        outlook = "so wants to race" if shots_that_matter(pair.better) else "can leave for free"
        yield Reason(About.POSITION, f"{pair.race}, and {outlook}.", pair.gap + 0.05)
    elif _leaves_more(pair.position, pair.worse, pair.better) and pair.lead < 0:
        yield Reason(About.POSITION, f"{pair.race}, and so wants contact.", pair.gap + 0.05)


def _leaves_more(position: Position, play: Play, other: Play) -> bool:
    """Says whether only the first play breaks contact, runs its last checker, or runs from its anchor."""
    if not play.applied_to(position).contact or not other.applied_to(position).contact:
        return other.applied_to(position).contact
    runs = back_checkers(play.roller) < back_checkers(other.roller)
    return runs and (not back_checkers(play.roller) or len(anchors(play.roller)) < len(anchors(other.roller)))


def _bearing_off(pair: _Pair) -> Iterator[Reason]:
    better, worse = pair.own(lambda ours: ours[OFF])
    if better > worse:
        risks = pair.counts(lambda ours, theirs: ways_of(rolls_that_leave_a_shot(ours, theirs)))
        is_as_safe = risks[0] <= risks[1] and shots_that_matter(pair.better) <= shots_that_matter(pair.worse)
        at_no_risk = ", and is as safe now and next turn" if is_as_safe else ""
        yield Reason(
            About.BETTER,
            f"That makes {better} off, against {worse or 'none'}{at_no_risk}.",
            0.04 * (better - worse),
        )


def _hitting(pair: _Pair) -> Iterator[Reason]:
    roller, opponent = pair.position.names
    ground = pips(pair.better.opponent) - pips(pair.worse.opponent)
    on_the_bar, otherwise = pair.better.opponent[BAR], pair.worse.opponent[BAR]
    if ground >= 8:
        standing = (
            f"{roller} then {'leads' if pair.lead > 0 else 'trails'} by {abs(pair.lead)}"
            if pair.lead
            else "the race is then level"
        )
        more = " more" if pair.worse.hits else ""
        yield Reason(
            About.BETTER, f"That costs {opponent} {ground}{more} pips, and {standing}.", 0.01 * ground
        )
    elif on_the_bar > max(otherwise, 1):
        points = counted(home_points(pair.better.roller), "point")
        yield Reason(About.BETTER, f"{opponent} then has {on_the_bar} on the bar, against {points}.", 0.08)
    elif on_the_bar > otherwise and pair.replies and HITS_LOOSE.points(pair.position, pair.better):
        threats = [
            pair.replies.groups[kind] for kind in (ReplyKind.HITS, ReplyKind.ATTACKS, ReplyKind.MAKES_A_POINT)
        ]
        better, worse = (frozenset[Dice]().union(*rolls) for rolls in zip(*threats, strict=True))
        if ways_of(worse) - ways_of(better) >= 6:
            rolls = _against(ways_of(better), "roll", ways_of(worse))
            sentence = (
                f"That is a tempo: with half the roll gone, {opponent} hits or makes a point with {rolls}."
            )
            yield Reason(About.BETTER, sentence, pair.gap + 0.03)


def _structure(pair: _Pair) -> Iterator[Reason]:
    roller, opponent = pair.position.names
    row, other_row = (prime(play.roller, play.opponent) for play in (pair.better, pair.worse))
    if len(row) > max(len(other_row), 2):
        trapped = counted(behind(row, pair.better.opponent), "checker")
        sentence = f"That is {len(row)} points in a row and not {len(other_row)}, with {trapped} behind them."
        yield Reason(About.BETTER, sentence, 0.015 * len(row) * (len(row) - len(other_row)))
    better, worse = pair.own(home_points)
    if better > worse and pair.better.applied_to(pair.position).contact and not pair.better.roller[OFF]:
        yield Reason(
            About.BETTER,
            f"{roller} then has {_against(better, 'home point', worse)}.",
            0.05 * (better - worse),
        )
    if anchors(pair.better.roller) and not anchors(pair.worse.roller) and back_checkers(pair.worse.roller):
        zone = in_the_zone(pair.worse.opponent)
        if anchors(pair.better.roller) == [BAR - 1] and zone < _ENOUGH_TO_ATTACK:
            return
        yield Reason(
            About.WORSE,
            f"It leaves {roller} no anchor, with {zone} of {opponent}'s checkers in the zone.",
            0.005 * zone,
        )


def _prospects(pair: _Pair) -> Iterator[Reason]:
    """Counts the roller's own good rolls next turn, as the board stands."""
    roller, opponent = pair.position.names
    if not pair.better.applied_to(pair.position).contact:
        return
    if pair.own(home_points)[0] >= pair.own(home_points)[1]:
        better, worse = pair.counts(lambda ours, theirs: ways_of(rolls_that_make_a_point(ours, theirs)))
        if better - worse >= 2:
            sentence = f"{roller} can then make another good point with {_against(better, 'roll', worse)}."
            yield Reason(About.BETTER, sentence, min(0.003 * (better - worse), 0.04))
    is_held_up = (
        len(prime(pair.better.opponent, pair.better.roller)) > 2 or back_checkers(pair.better.roller) == 1
    )
    if len(set(pair.own(back_checkers))) == 1 and is_held_up:
        better, worse = pair.counts(lambda ours, theirs: ways_of(rolls_that_get_out(ours, theirs)))
        if better - worse >= 3:
            sentence = f"{roller} can then get a back checker out with {_against(better, 'roll', worse)}."
            yield Reason(About.BETTER, sentence, min(0.004 * (better - worse), 0.06))
    if pair.better.opponent == pair.worse.opponent:
        better, worse = pair.counts(lambda ours, theirs: shots_that_matter(Play((), theirs, ours)))
        if better - worse >= 3:
            sentence = f"If {opponent} leaves a blot where it is, {roller} hits with {_against(better, 'roll', worse)}."
            yield Reason(About.BETTER, sentence, min(0.0015 * (better - worse), 0.02))


def _loose_ends(pair: _Pair) -> Iterator[Reason]:
    roller = pair.position.names[0]
    better, worse = pair.own(out_of_play)
    if worse > better and rearmost(pair.worse.roller) > LAST_BUILDER:
        yield Reason(
            About.WORSE,
            f"It leaves {counted(worse, 'checker')} out of play, against {better or 'none'}.",
            0.03 * (worse - better),
        )
    elif anchors(pair.worse.opponent) and rearmost(pair.worse.roller) > LAST_BUILDER:
        better, worse = pair.counts(lambda ours, theirs: sum(ours[1 : BAR - rearmost(theirs)]))
        if worse > better:
            past = f"{counted(worse, 'checker')} past all of {pair.position.names[1]}'s, against {better or 'none'}"
            yield Reason(
                About.WORSE, f"It leaves {past}, where nothing is blocked.", 0.025 * (worse - better)
            )
    better, worse = pair.own(home_blots)
    if worse > better and not pair.is_coming_home:
        yield Reason(
            About.WORSE,
            f"It leaves {counted(worse, 'blot')} in {roller}'s own board, against {better or 'none'}.",
            0.012,
        )
    better, worse = (len(blots_left_by(play)) for play in (pair.better, pair.worse))
    if worse > max(better, 1):
        yield Reason(
            About.WORSE,
            f"It leaves {worse} blots in range, against {better or 'none'}.",
            0.008 * (worse - better),
        )
    better, worse = pair.own(lambda ours: max(ours[1:BAR]))
    if worse > max(better, _A_STACK - 1) and not pair.is_coming_home:
        point = pair.worse.roller.index(worse, 1)
        yield Reason(
            About.WORSE,
            f"It leaves {worse} checkers stacked on the {point} point.",
            0.01 * (worse - _A_STACK + 1),
        )


def _risk_taken(pair: _Pair) -> Iterator[Reason]:
    """Admits that the better play is the bolder, and says what on the board allows that."""
    better, worse = shots_that_matter(pair.better), shots_that_matter(pair.worse)
    if better - worse < 3:
        return
    if any(_next_turn(pair)):
        yield Reason(About.BETTER, f"It pays now, with {_against(better, 'shot', worse)}.", 0)
        return
    opponent, theirs = pair.position.names[1], pair.better.opponent
    excuses = []
    if home_points(theirs) <= min(home_points(pair.better.roller) - 1, 3):
        excuses.append(f"only {counted(home_points(theirs), 'home point')}")
    if home_blots(theirs):
        excuses.append(f"{counted(home_blots(theirs), 'blot')} at home")
    but = f", but {opponent} has {joined(excuses)}" if excuses else ""
    yield Reason(About.BETTER, f"It does leave {_against(better, 'shot', worse)}{but}.", 0)


def _safety_first(pair: _Pair, given: list[Reason]) -> Iterator[Reason]:
    """Gives the race where it is why the shots decide."""
    about_shots = [*_shots(pair), *_next_turn(pair)]
    is_safer = shots_that_matter(pair.better) <= shots_that_matter(pair.worse)
    if given and given[0] in about_shots and is_safer and pair.is_coming_home and pair.lead >= _LONG_LEAD:
        yield Reason(About.POSITION, f"{pair.race}, so getting home safely comes first.", 0)
