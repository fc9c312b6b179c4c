"""The dice in a contact position: the race, the shots and the chances to enter."""

from collections.abc import Sequence

from pippish.backgammon import Analysis, ContactCounts, Dice, Play, Position
from pippish.backgammon.contact import Entering, ShotsLeft
from pippish.backgammon.dice import AVERAGE_ROLL, roll_name, ways_of
from pippish.backgammon.ideas.shapes import THEIR_HOME, rolls_that_leave_a_shot
from pippish.backgammon.phrases import counted, named_points
from pippish.backgammon.position import BAR, CHECKERS, OFF, Side
from pippish.backgammon.shots import Shots, blots_left_by, shots_that_matter
from pippish.backgammon.solution import PLAYS_SHOWN

from .blocks import Block, Bold, Code, Line, Note, labelled

_BLOTS_IN_A_LINE, _BLOTS_AFTER_A_PLAY = 6, 4
_MOST_ROLLS_LISTED = 8
_LONGEST_LISTING = 700  # Characters. The plays need the rest of a message.


def race_lead(position: Position) -> str:
    lead = position.pips[1] - position.pips[0]
    if not lead:
        return "The race is level."
    leader = position.names[0] if lead > 0 else position.names[1]
    return f"{leader} leads the race by {counted(abs(lead), 'pip')} ({abs(lead) / AVERAGE_ROLL:.1f} rolls)."


def dice_odds(position: Position, contact: ContactCounts, *, plays: int) -> list[Block]:
    """Describes the entering rolls and the shots, which after a roll go by play. Points are numbered as pictured."""
    blocks: list[Block] = [
        _entering(name, entering)
        for name, entering in zip(position.names, contact.entering, strict=True)
        if entering
    ]
    if position.dice:
        return blocks + _safest_plays(contact.plays, position.dice, plays)
    roller, opponent = position.names
    return [
        *blocks,
        _shots(roller, contact.shots[0], turned=False),
        _shots(f"As things stand, {opponent}", contact.shots[1], turned=True),
    ]


def hitting_rolls(position: Position, shots: Shots) -> list[Block]:
    rows, length = [], 0
    for blot in (blot for blot in shots.blots if blot.rolls):
        label = f"The blot on {blot.point}, {blot.ways}/36"
        rolls = " ".join(f"{high}{low}" for high, low in blot.rolls)
        length += len(f"{label}: {rolls}\n")
        if length <= _LONGEST_LISTING:
            rows.append((label, rolls))
    when = ", before this one" if position.dice else ""
    return [
        Line((Bold(f"{position.names[0]}'s hitting rolls"), f"{when}: {shots.at_any}/36")),
        *labelled(rows),
    ]


def shots_left(play: Play) -> str:
    """Counts the rolls that hit after a play, and names the blots. Those in the opponent's home come apart."""
    blots = [blot for blot in blots_left_by(play) if blot.point < THEIR_HOME]
    at_the_back = [blot.point for blot in blots_left_by(play) if blot.point >= THEIR_HOME]
    if not blots:
        return f"no shots but at the back, on {named_points(at_the_back)}" if at_the_back else "no shots"
    shots = shots_that_matter(play)
    if len(blots) == 1:
        return f"{counted(shots, 'shot')} at the {blots[0].point} point"
    first, *others = blots[:_BLOTS_AFTER_A_PLAY]
    named = [
        f"{first.ways} at the {first.point} point",
        *(f"{blot.ways} at the {blot.point}" for blot in others),
    ]
    return f"{shots} shots: {', '.join(named)}{' and more' if blots[_BLOTS_AFTER_A_PLAY:] else ''}"


def _entering(name: str, entering: Entering) -> Line:
    if entering.on_bar == 1:
        enters = f"enters with {entering.enter_one}/36"
    else:
        everyone = "both" if entering.on_bar == 2 else f"all {entering.on_bar}"
        enters = f"enters one with {entering.enter_one}/36, {everyone} with {entering.enter_all}/36"
    return Line(f"{name} {enters} ({counted(entering.closed_points, 'point')} closed).")


def _shots(shooter: str, shots: Shots, *, turned: bool) -> Line:
    if not shots.at_any:
        return Line(f"{shooter} has no shot.")
    in_range = sorted((blot for blot in shots.blots if blot.rolls), key=lambda blot: -blot.ways)
    points = [BAR - blot.point if turned else blot.point for blot in in_range]
    if len(points) == 1:
        return Line(f"{shooter} hits the blot on the {points[0]} point with {shots.at_any} rolls in 36.")
    listed = [f"the {point} point with {blot.ways}" for point, blot in zip(points, in_range, strict=True)]
    if len(listed) > _BLOTS_IN_A_LINE + 1:
        listed[_BLOTS_IN_A_LINE:] = [f"and {len(listed) - _BLOTS_IN_A_LINE} more blots"]
    return Line(f"{shooter} hits with {shots.at_any} rolls in 36: {', '.join(listed)}.")


def _safest_plays(plays: Sequence[ShotsLeft], roll: Dice, most: int) -> list[Block]:
    if len(plays) == 1:
        [(play, _)] = plays
        leaves = f", which leaves {shots_left(play)}."
        return [Line((f"The only play of {roll_name(roll)} is ", Code(str(play)), leaves))]
    which = f"the {most} safest of {len(plays)} plays" if len(plays) > most else "each play"
    return [
        Line(f"Shots left by {which} (safe is not always best):"),
        *labelled((Code(str(play)), shots_left(play)) for play, _ in plays[:most]),
    ]


def blots_next_turn(position: Position, plays: Sequence[Play]) -> list[Block]:
    """Names the rolls that must leave a shot: this turn's before the roll, and next turn's after each play."""
    roller, opponent = position.names
    condition = Note(f"That is if {opponent}'s checkers stay where they are.")
    if not plays:
        return [Line(f"{roller} must leave a shot with {_blotters(*position.sides)}.")]
    rows = labelled((Code(str(play)), _blotters(play.roller, play.opponent)) for play in plays)
    return [Line(Bold(f"{roller}'s rolls that leave a shot next turn")), *rows, condition]


def _blotters(ours: Side, theirs: Side) -> str:
    if ours[OFF] == CHECKERS or not (rolls := rolls_that_leave_a_shot(ours, theirs)):
        return "no roll"
    listed = " ".join(f"{high}{low}" for high, low in reversed(rolls))
    return f"{ways_of(rolls)} in 36" + (f" ({listed})" if len(rolls) <= _MOST_ROLLS_LISTED else "")


def plays_worth_a_look(analysis: Analysis) -> list[Play]:
    """Lists any plays that were named, and then the best or, with no verdict, the safest."""
    assert analysis.contact
    others = [each.play for each in (analysis.ranking.plays if analysis.ranking else analysis.contact.plays)]
    return list(dict.fromkeys([*(each.play for each in analysis.named), *others]))[:PLAYS_SHOWN]
