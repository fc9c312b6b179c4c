"""What each lesson teaches, in the order of the course. The route's methods go from the most used to the least.

Between them they cover every rule that a working cites.
"""

from collections.abc import Callable
from typing import NamedTuple

from pippish.backgammon.position import Dice, Owner, Position, side
from pippish.backgammon.puzzles import Kind

from . import lesson_tables as tables
from .blocks import Block


class Lesson(NamedTuple):
    title: str
    drill: Kind
    position: Position
    text: str
    table: Callable[[], Block] | None = None
    after_table: str = ""
    first_step: Kind | None = None  # This drills one part of the method.


def _race(roller: str, opponent: str, dice: Dice | None = None) -> Position:
    """Builds a race from two strings, in which each digit is one checker's point."""
    return Position(side(map(int, roller)), side(map(int, opponent)), dice=dice)


_PIPPISH_RACE = _race("344455555666678", "444555556666889")
_WASTEFUL_RACE = _race("111233445566", "122334445567")
_PIPS_AGAINST_ROLLS = _race("5555666", "11111222233")
_AT_A_SCORE = _race("344455555666678", "444555556666689").at_score((2, 2))
_BEARING_IN = _race("123344555666678", "3455555666666", (6, 1))
_BEARING_OFF = _race("1244455566", "3345666", (5, 3))
_GAMMON_IN_SIGHT = Position(
    side([2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6, 12, 13]),
    side([3, 3, 4]),
    cube=2,
    owner=Owner.ROLLER,
    dice=(6, 3),
)
_MIDDLE_GAME = Position(
    side([4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 13, 13, 13, 20, 20]),
    side([4, 4, 6, 6, 6, 6, 8, 8, 8, 13, 13, 13, 13, 24, 24]),
)
_A_SHOT = Position(
    side([4, 4, 5, 5, 6, 6, 6, 8, 8, 8, 13, 13, 13, 24, 24]),
    side([4, 4, 6, 6, 6, 6, 8, 8, 8, 9, 13, 13, 13, 24, 24]),
)
_ON_THE_BAR = Position(
    side([4, 4, 5, 5, 6, 6, 6, 8, 8, 8, 13, 13, 13, 13, 25]),
    side([2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 8, 8, 13, 13, 13]),
)

_THE_ROUTE = {
    "pips": Lesson("Counting pips quickly", Kind.PIPS, _MIDDLE_GAME, """\
Count a quarter of the board at a time, and hold just one running total. Look for shapes that you know:
- A **closed board** is 42
- A **five-point prime** is 10 × its middle point
- Any even block is its checkers × its middle: two each on 5, 6 and 7 are 6 × 6
- Two checkers **facing each other** across the board, such as 20 and 5, are 25
- The **mid-point** goes 26, 39, 52, 65

Nearly a shape? Move one checker forward and another back as far, which changes nothing. Or count the shape, and \
correct by the pips that you moved.
Below, a prime around the 6 point is 60, the mid-point 39 and the anchor 40: quicker than point by point."""),
    "isight": Lesson("Isight", Kind.ISIGHT, _WASTEFUL_RACE, """\
Axel Reichert's method, which judges most races: all that the route has no better count for. To each side's pips add:
- 2 for each checker past the second on the 1 point
- 1 for each past the second on the 2 point
- 1 for each past the third on the 3 point
- 1 for each checker, and each crossover, more than the other side has
- 1 for each gap on the 4, 5 and 6 points that the other side has filled

Add a sixth to the roller's count, without rounding, and take away the opponent's. **Double** if that leaves 6 \
or less, and **redouble** at 5 or less. It is a **take** at 2 or more, so the last take leaves 2."""),
    "short": Lesson("The short count", Kind.SHORT, _race("11223456", "1234556"), """\
This count is Pippish's own. Use it when all are home, with at most 10 checkers a side, unless the route has \
already chosen Koca, Benjamin or Trice's estimates.
1. Count each side's **pips + checkers + 2**.
2. Add 1 for each checker on the 1 point, each past the second on the 2, and each past the third on the 3. Add 1 \
for each gap on the 4, 5 or 6 that the other side has filled.
3. If **7 × its rolls** is as much or more, the side goes by rolls, and counts that instead. Its rolls are half \
its checkers, rounded up.
4. The **last take** is the roller's count, plus a sixth rounded down, less 3. It is less 4 if the opponent goes \
by rolls.
5. **Double or redouble** once the opponent has the last take less 3, or more. They pass above the last take."""),
    "pippish": Lesson("The pippish check", Kind.PIPPISH, _race("12344555666", "2344555666"), """\
Art Benjamin's test of whether a pip count can be trusted. Checkers on low points waste pips, so allow at most:
- **1** on the 1 point
- **2** on the 1 and 2 points together
- **3** on the 1, 2 and 3 points together

Once that is second nature, add the minimums. Read the three low points as digits: 011 needs 8 checkers left; \
100 and 101 need 10; 003, 012, 020, 102 and 110 need 12; 021 and 111 need 14.
If both sides pass, use Benjamin. If not, go on down the route."""),
    "benjamin": Lesson("Benjamin", Kind.BENJAMIN, _PIPPISH_RACE, """\
Art Benjamin's formulas, for races where both sides are pippish and the roller has 19 pips or more. From the \
roller's pips X, find the **last take**, rounding down:
- over 60: X + X/10 + 2
- 30 to 60: X + X/9 + 1
- 19 to 29: X + (X − 5)/7

Then count the opponent. **Double** once they have the last take less 3, or more. To **redouble**, which is to \
double when you hold the cube, they need one pip more than that. They **pass** with more than the last take.
Work in that order and you have only one number to hold while you count the other side. Park it on your fingers, \
or rest them by two points of the board: the 4 and the 7 for 47."""),
    "epc": Lesson("Pips against rolls", Kind.EPC, _PIPS_AGAINST_ROLLS, """\
One side is stacked low and the other is not. Walter Trice's EPC, which is pips plus wastage, compares them. \
With the roller's EPC E, the last take is **E + E/7 − 3**, rounded \
down. Double once the opponent has the last take less 2, or more; to redouble they need one more.
Estimate each side by the first rule that fits:
- **Half flat**, one on each point: 27
- **Single checker**, on the 4 point or higher: pips + 5, or + 4 on the 4 point
- **Nice**, with 5 or more checkers, no gap on the 5 or 6, and at most three lower, of which one may be on the 1 \
or 2: pips + 7 (6.5 with 7–8 checkers, 6 with 5–6)
- **Flat**, with 9 or more, no gap on the 4, 5 or 6, and five or six lower, of which three or four are on the 1 \
or 2: pips + 10
- **N rolls**, with none above the 4 point: 7N + 1. Divide the pips by the checkers, find the highest figure \
that this reaches in the row for an even or odd number of checkers, and add what stands above it. Past the row's \
end the rule does not fit. Short of its start, add 0.2 for each double that saves no roll.""", tables.near_roll, \
"""\
- **Stack and straggler**, with all the others on the 1 and 2: 3.5 × checkers + its pips. For two stragglers \
among 5 or more, add both and take off 4.

Use it when a rule fits each side, **just one goes by N rolls**, and the roller has 28 or more.""", Kind.ESTIMATE),
    "koca": Lesson("Koca", Kind.KOCA, _race("56", "35"), """\
Bob Koca's rules for one or two checkers a side, all home. The doubler comes first, and 25 means one on the 2 \
point and one on the 5. First know the **winning rolls**, which finish at once. 1, 2, 3, 11 and 12 have all 36. \
The rest, best first:""",
        tables.winning_rolls, """\
**1** With 27 or more: redouble, pass.
**2a** With fewer than the doubler, pass. With equal rolls take from 19 to 26, and in 34 v 34, 34 v 33 and 66 v 66.
**2b** With more, take; but pass 36 or 45 v 44, and 55 v 46.
**3** No double but no beaver: 56 v 33 or 34, and 66 v 44.
**4** Double, but wait if you hold the cube:
**4a** 25 v 5, 14, 6, 22 or 23
**4b** 33 or 34 v 22 or 23
**4c** 16, 35 or 26 v 24 or 15
**4d** 46 v 25 · **4e** 56 v 16
**4f** 66 v 36 or 45
Otherwise double or redouble with 19 or more. With fewer, find the nearest position in rules 3 and 4: better for \
the roller is a redouble, and worse is a beaver.
At a match score, the taker's wins are the roller's chance to miss times their own to finish. If the taker can \
miss, add 3% for each of the roller's pips over 8. Double anywhere in the doubling window."""),
    "match": Lesson("Racing at a match score", Kind.MATCH, _AT_A_SCORE, """\
1. Find the last take as for money. A taker who has that count wins **23%**. Add 2% for each pip that they are \
under it, and take off 2% for each over. Use 4% if the roller is home with 8 checkers or fewer.
2. At most scores, as for money, the taker needs **22%**, and you double with **70%**.
3. Up to 7-away, only these first doubles differ enough to remember. The doubler's points needed come first.""",
        tables.cube_points, """\
After Crawford the trailer doubles at once. Redoubles vary much more, so look those up: `/score` gives any \
score's take point and **doubling window**. Double in its top third, or in all of it when the doubled game ends \
the match either way."""),
}  # fmt: skip
_THE_PLAYS = {
    "bearing-in": Lesson("Bearing in", Kind.BEARING_IN, _BEARING_IN, """\
Every play moves the same pips, so choose the one that will waste fewest.
- Bring checkers home with both dice, and make a **crossover** with each if you can.
- Land on the **6, 5 and 4 points**. The best home has 7, 5 and 3 checkers on them.
- Don't move inside your home while a checker is still outside, and go deep only when a big die forces you.
- With the last checker or two, fill the points that have fewest."""),
    "bearing-off": Lesson("Bearing off", Kind.BEARING_OFF, _BEARING_OFF, """\
- **Take a checker off** with each die that can. It is hardly ever wrong.
- With a die that can't, **fill an empty point**, since a gap makes you miss later. If there is a choice, fill \
the highest.
- With no gap to fill, move from a tall high point to a thin one.
- Leave your last two checkers about **three pips apart**: on the 5 and 2 points, 19 rolls take both off; on the \
4 and 3, 17; on the 6 and 1, 15."""),
    "gammon": Lesson("Saving the gammon", Kind.SAVING_THE_GAMMON, _GAMMON_IN_SIGHT, """\
You need just one checker off, so wastage in the bear-off no longer matters.
- Bring checkers **exactly to the 6 point**. Each pip deeper is thrown away.
- Make a **crossover** with each die if you can. You need one for each quarter still to cross, and one more to \
bear off.
- Leave the other side's home first, or you may lose a backgammon.
- On the turn before your last, drop the rules and **count the rolls** that get a checker off. Filling a gap at \
home can then be worth more than a pip."""),
}  # fmt: skip
_THE_DICE = {
    "shots": Lesson("Shots", Kind.SHOTS, _A_SHOT, """\
Of the 36 rolls, each double comes one way and every other roll two. Any one number shows in 11 rolls, and \
either of two numbers in 20. Then add the combinations. With nothing in between:""", tables.shots, """\
Beyond 12 only a double hits: one each at 15, 16, 18, 20 and 24.
Strike out a combination if every way through it lands on a closed point. With two shooters or two blots, count \
each roll once. A checker on the bar must enter first.
Below, the blot is 8 away, which is 6 rolls, but 5-3 is blocked both ways."""),
    "entering": Lesson("Entering", Kind.ENTERING, _ON_THE_BAR, """\
One checker stays out only when both dice show closed points, so it enters with **36 − closed × closed** rolls. \
Two both enter only when both dice show open points: **open × open**.""", tables.entering, """\
A point with a blot on it is open. Against five points you stay out about two times in three."""),
}  # fmt: skip
_OTHER_COUNTS = {
    "keith": Lesson("Keith", Kind.KEITH, _WASTEFUL_RACE, """\
Tom Keith's count works on any race, with no judgement needed. To each side's pips add:
- 2 for each checker past the first on the 1 point
- 1 for each past the first on the 2 point
- 1 for each past the third on the 3 point
- 1 for each gap on the 4, 5 and 6 points

Add a seventh to the roller's, rounded down, and take away the opponent's. Double at 4 or less, redouble at 3 or \
less, take at 2 or more. Isight refines it."""),
    "thorp": Lesson("Thorp", Kind.THORP, _WASTEFUL_RACE, """\
Edward Thorp's count. To each side's pips add 2 for each checker left and 1 for each on the 1 point, then take \
off 1 for each home point that is occupied. If the roller's is over 30, add a tenth.
Take the roller's from the opponent's. Double from −2, redouble from −1, pass from 2.
You will meet it in older books. Keith's count is no harder, and is right more often."""),
    "trice": Lesson("Trice's rule of 62", Kind.TRICE, _PIPPISH_RACE, """\
Walter Trice's rule for races with little wastage. With X pips for the roller, the opponent can trail by:
- from 62 up: X/10, rounded up, + 1
- under 62: (X − 5)/7, rounded down

That gives the last take. Double once the opponent has that less 3, or more; to redouble they need one more. \
Benjamin's formulas refine it."""),
    "percent": Lesson("8-9-12", Kind.PERCENT, _PIPPISH_RACE, """\
The old rule of thumb. Take the roller's lead as a share of their own pips: double above 8%, redouble above 9%, \
pass above 12%.
It is the quickest of all, and fair in a long race with little wastage. Don't trust it in a bear-off."""),
    "kleinman": Lesson("Kleinman", Kind.WINS, _PIPPISH_RACE, """\
Danny Kleinman's formula gives winning chances rather than a verdict. Take 4 off the roller's pips, for being on \
turn. Then square the lead, and divide by the two counts added. That ratio gives the leader's wins:""",
        tables.kleinman_chances, """\
The table comes from ½ + ½ erf(√ratio ÷ 2). It knows nothing of wastage, so keep it for pippish races."""),
}  # fmt: skip

LESSONS = _THE_ROUTE | _THE_PLAYS | _THE_DICE | _OTHER_COUNTS
PARTS = {
    "The route": list(_THE_ROUTE),
    "Plays": list(_THE_PLAYS),
    "Dice": list(_THE_DICE),
    "Other counts": list(_OTHER_COUNTS),
}


def lesson_drilled_by(kind: Kind) -> str | None:
    return next((name for name, lesson in LESSONS.items() if lesson.drill is kind), None)


def lesson_after(name: str) -> str:
    """Returns the next lesson's name, which is empty after the last."""
    names = [*LESSONS, ""]
    return names[names.index(name) + 1]
