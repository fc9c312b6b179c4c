"""Says what each of two plays does on the board. Whatever both do is left out."""

import re
from collections.abc import Iterable
from itertools import groupby

from pippish.backgammon.position import BAR, HOME, OFF, Side
from pippish.backgammon.shots import Blot, most_at_risk
from pippish.backgammon.why.comparison import Candidate
from pippish.backgammon.why.deeds import Act, Deed
from pippish.backgammon.why.race_facts import RaceFacts

from .blocks import Code, Line
from .figures import counted, joined

_MOST_CLAUSES = 3
_A_STACK = 5  # Checkers.
_LAST_BUILDER = 11  # From further back, a checker bears on no home point directly.
_LEAST_WASTAGE = 0.05  # Pips.
_SAYINGS = {
    Act.HITS: "hits on {points}",
    Act.ANCHORS: "anchors on {points}",
    Act.MAKES: "makes {points}",
    Act.PRIMES: "builds a prime of {number}",
    Act.ESCAPES: "escapes to {points}",
    Act.RUNS: "runs to {points}",
    Act.SPLITS: "splits to {points}",
    Act.STEPS_UP: "steps up to {points}",
    Act.SLOTS: "slots {points}",
    Act.CLEARS: "clears {points}",
    Act.GIVES_UP: "gives up {points}",
    Act.BURIES: "buries a checker on {points}",
    Act.BEARS_OFF: "bears off {number}",
    Act.BREAKS_CONTACT: "breaks contact",
}


def what_it_does(this: Candidate, rival: Candidate) -> Line:
    if this.race and rival.race:
        clauses = _in_a_race(this, this.race, rival.race, rival.play.roller) or [_placing(this, rival)]
    else:
        clauses = _in_contact(this, rival)
    return Line((Code(str(this.play)), f" {_in_one_sentence(clauses)}."))


def _in_one_sentence(clauses: list[str]) -> str:
    """Says "point" and "shots" only once each, as a player would."""
    *others, last = clauses
    sentence = f"{', '.join(others)}, and {last}" if others else last
    for word in (r" points?\b", r" shots?\b"):
        if first := re.search(word, sentence):
            sentence = sentence[: first.end()] + re.sub(word, "", sentence[first.end() :])
    return sentence


def _points(numbers: Iterable[int]) -> str:
    names = list(map(str, dict.fromkeys(numbers)))
    return f"the {joined(names)} point{'s' if len(names) > 1 else ''}"


def _in_contact(this: Candidate, rival: Candidate) -> list[str]:
    own = [deed for deed in this.deeds if deed not in rival.deeds]
    pointed_on = [deed.number for deed in own if deed.act is Act.MAKES and Deed(Act.HITS, deed.number) in own]
    own = [deed for deed in own if deed.act not in (Act.HITS, Act.MAKES) or deed.number not in pointed_on]
    clauses = [f"makes {_points(pointed_on)} with a hit"] if pointed_on else []
    clauses += [_saying(list(deeds)) for _, deeds in groupby(own, key=lambda deed: deed.act)]
    if not clauses:
        broken = [deed.number for deed in rival.deeds if deed.act in (Act.GIVES_UP, Act.CLEARS)]
        kept = [point for point in broken if this.play.roller[point] > 1]
        clauses = [f"keeps {_points(kept)}"] if kept else _quiet_moves(this, rival)
    return clauses[:_MOST_CLAUSES] + _exposure(this.blots, rival.blots, most=1 if len(clauses) > 1 else 2)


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
        clauses.append(f"{in_plural if len(points) > 1 else saying} {_points(points)}")
    starts = {journey[0].start for journey in this.play.journeys} - {BAR}
    if stripped := [point for point in sorted(starts, reverse=True) if ours[point] == 2 < theirs[point]]:
        clauses.append(f"strips {_points(stripped)}")
    return clauses or [_placing(this, rival)]


def _landing(start: int, end: int, checkers: int) -> str:
    if start == BAR and end >= BAR - HOME:
        return "enters on"
    if checkers >= _A_STACK:
        return "stacks"
    if checkers > 2:
        return "adds a spare to"
    if checkers == 1 and end <= _LAST_BUILDER:
        return "starts" if end <= HOME else "brings a builder to"
    return "plays to"


def _saying(deeds: list[Deed]) -> str:
    """Words one or more deeds of the same kind."""
    act, number = deeds[0]
    return _SAYINGS[act].format(points=_points(deed.number for deed in deeds), number=number)


def _placing(this: Candidate, rival: Candidate) -> str:
    """Says where this play has checkers that its rival does not, for a play that does nothing with a name."""
    ours, theirs = this.play.roller, rival.play.roller
    extra = [point for point in range(BAR - 1, OFF, -1) if ours[point] > theirs[point]]
    if moved_to := [point for point in extra if any(each[-1].end == point for each in this.play.journeys)]:
        return f"plays to {_points(moved_to)}"
    return f"stays on {_points(extra)}" if extra else "does not hit there"


def _exposure(blots: list[Blot], rivals: list[Blot], *, most: int) -> list[str]:
    """Names the blots that have most to lose, among those that the rival does not leave to the same rolls.

    Nobody counts the shots at a blot in the opponent's home, so it is named only if the rival leaves none there.
    """
    if not blots:
        return ["leaves no shot"] if rivals else []
    at_the_back = [blot.point for blot in blots if _is_at_the_back(blot)]
    own = [
        blot for blot in blots if blot.point not in at_the_back and _shots(blot) not in map(_shots, rivals)
    ]
    left = [f"{counted(blot.ways, 'shot')} at the {blot.point} point" for blot in most_at_risk(own)[:most]]
    if at_the_back and not any(map(_is_at_the_back, rivals)):
        left.append(f"{'blots' if len(at_the_back) > 1 else 'a blot'} on {_points(at_the_back)}")
    elif left and len(left) < len(blots) != len(rivals):
        return [f"leaves {len(blots)} blots, with {joined(left)}"]
    if left:
        return [f"leaves {joined(left)}"]
    if len(at_the_back) == len(blots) and not all(map(_is_at_the_back, rivals)):
        return ["leaves blots only at the back" if len(blots) > 1 else "leaves only its back blot"]
    return [f"leaves {counted(len(blots), 'blot')}"] if len(blots) != len(rivals) else []


def _shots(blot: Blot) -> tuple[int, int]:
    return blot.point, blot.ways


def _is_at_the_back(blot: Blot) -> bool:
    return blot.point >= BAR - HOME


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
        clauses.append(f"leaves {_points(gaps)} empty")
    elif filled := [point for point in rival.gaps if this.play.roller[point]]:
        clauses.append(f"has {_points(filled)} filled")
    if facts.misses is not None and rival.misses is not None and facts.misses != rival.misses:
        clauses.append(_next_turn("miss", facts.misses))
    if facts.epc - rival.epc >= _LEAST_WASTAGE and rival.epc and not may_be_gammoned:
        clauses.append(f"ends with an EPC {facts.epc - rival.epc:.2f} pips higher")
    return clauses


def _next_turn(aim: str, rolls: int) -> str:
    return f"can {aim} next turn with {counted(rolls, 'roll')}" if rolls else f"cannot {aim} next turn"
