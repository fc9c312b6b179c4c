"""Says what each of two plays does on the board. Whatever both do is left out."""

import re

from pippish.backgammon.ideas.plays import GIVES_UP, Deed
from pippish.backgammon.ideas.shapes import LAST_BUILDER
from pippish.backgammon.phrases import counted, joined, named_points
from pippish.backgammon.position import BAR, HOME, OFF, Side
from pippish.backgammon.why.comparison import Candidate
from pippish.backgammon.why.race_facts import RaceFacts

from .blocks import Code, Line

_MOST_CLAUSES = 3
_A_STACK = 5  # Checkers.
_LEAST_WASTAGE = 0.05  # Pips.


def what_it_does(this: Candidate, rival: Candidate, *reasons: str) -> Line:
    if this.race and rival.race:
        clauses = _in_a_race(this, this.race, rival.race, rival.play.roller) or [_placing(this, rival)]
    else:
        clauses = _in_contact(this, rival)
    return Line((Code(str(this.play)), " ".join([f" {_in_one_sentence(clauses)}.", *reasons])))


def _in_one_sentence(clauses: list[str]) -> str:
    """Says "point" only once, as a player would."""
    first, word, rest = re.split(r"( points?\b|$)", joined(clauses), maxsplit=1)
    return first + word + re.sub(r"(?<=\d) points?\b", "", rest)


def _in_contact(this: Candidate, rival: Candidate) -> list[str]:
    clauses = [str(own) for deed in this.deeds if (own := _apart_from(deed, rival.deeds))]
    if clauses:
        return clauses[:_MOST_CLAUSES]
    broken = [
        point
        for deed in rival.deeds
        if GIVES_UP in (deed.idea, *deed.idea.says_more_than)
        for point in deed.points
    ]
    kept = [point for point in broken if this.play.roller[point] > 1]
    return [f"keeps {named_points(kept)}"] if kept else _quiet_moves(this, rival)[:_MOST_CLAUSES]


def _apart_from(deed: Deed, rivals: list[Deed]) -> Deed | None:
    """Leaves out what the rival does too. A deed that is about a number of checkers or points stays whole."""
    if str(deed) in map(str, rivals):
        return None
    if deed.idea.is_whole:
        return deed
    shared = next((each.points for each in rivals if each.idea is deed.idea), ())
    own = tuple(point for point in deed.points if point not in shared)
    return deed._replace(points=own) if own else None


def _quiet_moves(this: Candidate, rival: Candidate) -> list[str]:
    """Describes a play that makes and breaks nothing that its rival does not, by where its checkers land."""
    ours, theirs = this.play.roller, rival.play.roller
    landings = {
        journey[-1].end: _landing(journey[0].start, journey[-1].end, ours[journey[-1].end])
        for journey in this.play.journeys
        if ours[journey[-1].end] > theirs[journey[-1].end] and journey[-1].end != OFF
    }
    clauses = []
    for saying in dict.fromkeys(landings.values()):
        points = [point for point in landings if landings[point] == saying]
        in_plural = re.sub(r"\ba (\w+)", r"\1s", saying)
        clauses.append(f"{in_plural if len(points) > 1 else saying} {named_points(points)}")
    starts = {journey[0].start for journey in this.play.journeys} - {BAR}
    if stripped := [point for point in sorted(starts, reverse=True) if ours[point] == 2 < theirs[point]]:
        clauses.append(f"strips {named_points(stripped)}")
    return clauses or [_placing(this, rival)]


def _landing(start: int, end: int, checkers: int) -> str:
    if start == BAR and end >= BAR - HOME:
        return "enters on"
    if checkers >= _A_STACK:
        return "stacks"
    if checkers > 2:
        return "adds a spare to"
    if checkers == 1 and end <= LAST_BUILDER:
        return "starts" if end <= HOME else "brings a builder to"
    return "plays to"


def _placing(this: Candidate, rival: Candidate) -> str:
    """Says where this play has checkers that its rival does not, for a play that does nothing with a name."""
    ours, theirs = this.play.roller, rival.play.roller
    extra = [point for point in range(BAR - 1, OFF, -1) if ours[point] > theirs[point]]
    if moved_to := [point for point in extra if any(each[-1].end == point for each in this.play.journeys)]:
        return f"plays to {named_points(moved_to)}"
    return f"stays on {named_points(extra)}" if extra else "does not hit there"


def _in_a_race(this: Candidate, facts: RaceFacts, rival: RaceFacts, rival_has: Side) -> list[str]:
    if not this.reply:
        return ["ends the game"]
    clauses = []
    if facts.borne_off != rival.borne_off:
        clauses.append(f"bears off {counted(facts.borne_off, 'checker') if facts.borne_off else 'none'}")
    if facts.crossovers != rival.crossovers:
        clauses.append(
            f"makes {counted(facts.crossovers, 'crossover') if facts.crossovers else 'no crossover'}"
        )
    may_be_gammoned = this.ranked.chances.gammon[1] > 0
    if may_be_gammoned and facts.takes_one_off != rival.takes_one_off:
        return [*clauses, _next_turn("take one off", facts.takes_one_off)]
    if facts.finishes != rival.finishes:
        return [*clauses, _next_turn("finish", facts.finishes)]
    if gaps := [point for point in facts.gaps if rival_has[point]]:
        clauses.append(f"leaves {named_points(gaps)} empty")
    elif filled := [point for point in rival.gaps if this.play.roller[point]]:
        clauses.append(f"has {named_points(filled)} filled")
    if facts.misses is not None and rival.misses is not None and facts.misses != rival.misses:
        clauses.append(_next_turn("miss", facts.misses))
    if facts.epc - rival.epc >= _LEAST_WASTAGE and rival.epc and not may_be_gammoned:
        clauses.append(f"ends with an EPC {facts.epc - rival.epc:.2f} pips higher")
    return clauses


def _next_turn(aim: str, rolls: int) -> str:
    return f"can {aim} next turn with {counted(rolls, 'roll')}" if rolls else f"cannot {aim} next turn"
