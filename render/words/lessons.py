"""What each lesson teaches. Between them they cover every rule that a working cites."""

from collections.abc import Callable
from typing import NamedTuple

from pippish.backgammon.position import Position, side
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


def _race(roller: str, opponent: str) -> Position:
    """Builds a race from two strings, in which each digit is one checker's point."""
    return Position(side(map(int, roller)), side(map(int, opponent)))


_PIPPISH_RACE = _race("344455555666678", "444555556666889")
_WASTEFUL_RACE = _race("1112334556", "2344555666")
_AT_A_SCORE = _race("344455555666678", "444555556666689").at_score((2, 2))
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

LESSONS = {
    "pippish": Lesson("The pippish check", Kind.PIPPISH, _race("12344555666", "2344555666"), """\
Art Benjamin's test of whether a pip count can be trusted. Checkers on low points waste pips, so allow at most:
- **1** on the 1 point
- **2** on the 1 and 2 points together
- **3** on the 1, 2 and 3 points together

Once that is second nature, add the minimums. Read the three low points as digits: 011 needs 8 checkers left; \
100 and 101 need 10; 003, 012, 020, 102 and 110 need 12; 021 and 111 need 14.
If both sides pass, use Benjamin's formula. If not, use the EPC or the Keith count."""),
    "benjamin": Lesson("Benjamin", Kind.BENJAMIN, _PIPPISH_RACE, """\
Art Benjamin's formulas, for races where both sides are pippish. From the roller's pips X, find the **last take**, \
rounding down:
- over 60: X + X/10 + 2
- 30 to 60: X + X/9 + 1
- 19 to 29: X + (X − 5)/7

Then count the opponent. Double within 3 of the last take, redouble within 2, and pass beyond it.
Work in that order and you have only one number to hold while you count the other side. Park it on your fingers, \
or rest them by two points of the board: the 4 and the 7 for 47."""),
    "epc": Lesson("Effective pip count", Kind.EPC, _race("11111222233", "5555666"), """\
Walter Trice's EPC is pips plus wastage: the mean rolls left × 8.17. With the roller's EPC E, the last take is \
**E + E/7 − 3**, rounded down. Double within 2, redouble within 1. It breaks down at three rolls or fewer.
To estimate an EPC:
- **Nice**, all on high points: pips + 7 (6.5 with 7–8 checkers, 6 with 5–6)
- **Flat**, like a closed board: pips + 10. **Half flat**, one on each point: 21 + 6
- **Single checker**: pips + 5, or + 4 on the 4 point
- **Stack and straggler**: 3.5 × checkers + its pips; for two, add both and take off 4
- **N rolls** on low points: 7N + 1, and 0.2 for each non-working double, which saves no roll
- **Near N rolls**: 7N + 1, and what the near-roll table adds. Go by the pips a checker, in the row for an even \
or odd number of checkers:""", tables.near_roll, """\
Where no rule fits, use the Keith count.""", Kind.ESTIMATE),
    "koca": Lesson("Koca", Kind.KOCA, _race("56", "35"), """\
Bob Koca's rules for one or two checkers a side; 25 means one on the 2 point and one on the 5. First know the \
**winning rolls**, which finish at once. 1, 2, 3, 11 and 12 have all 36. The rest, best first:""",
        tables.winning_rolls, """\
**1** With 27 or more: redouble, pass.
**2a** With fewer than the doubler, pass. With equal rolls take from 19 to 26, and in 34 v 34, 34 v 33 and 66 v 66.
**2b** With more, take; but pass 36 or 45 v 44, and 55 v 46.
**3** No double but no beaver: 56 v 33 or 34, and 66 v 44.
**4** An initial double only:
**4a** 25 v 5, 14, 6, 22 or 23 (the Jacoby paradox)
**4b** 33 or 34 v 22 or 23
**4c** 16, 35 or 26 v 24 or 15
**4d** 46 v 25 · **4e** 56 v 16
**4f** 66 v 36 or 45
Otherwise redouble with 19 or more. With fewer, find the nearest position in rules 3 and 4: better for the roller \
is a redouble, and worse is a beaver."""),
    "keith": Lesson("Keith", Kind.KEITH, _WASTEFUL_RACE, """\
Tom Keith's count works on any race, with no judgement needed. To each side's pips add:
- 2 for each checker past the first on the 1 point
- 1 for each past the first on the 2 point
- 1 for each past the third on the 3 point
- 1 for each gap on the 4, 5 and 6 points

Add a seventh to the roller's, rounded down, and take away the opponent's. Double at 4 or less, redouble at 3 or \
less, take at 2 or more. Reach for it when a side is not pippish and no EPC rule fits."""),
    "isight": Lesson("Isight", Kind.ISIGHT, _WASTEFUL_RACE, """\
Axel Reichert's method. To each side's pips add:
- 2 for each checker past the second on the 1 point
- 1 for each past the second on the 2 point
- 1 for each past the third on the 3 point
- 1 for each checker, and each crossover, more than the other side has
- 1 for each gap on the 4, 5 and 6 points that the other side has filled

Add a sixth to the roller's and take away the opponent's. Double at 6 or less, redouble at 5 or less, take at 2 or \
more. It is a little more work than Keith's count, and loses a little less."""),
    "thorp": Lesson("Thorp", Kind.THORP, _WASTEFUL_RACE, """\
Edward Thorp's count. To each side's pips add 2 for each checker left and 1 for each on the 1 point, then take \
off 1 for each home point that is occupied. If the roller's is over 30, add a tenth.
Take the roller's from the opponent's. Double from −2, redouble from −1, pass from 2.
You will meet it in older books. Keith's count is no harder, and is right more often."""),
    "trice": Lesson("Trice's rule of 62", Kind.TRICE, _PIPPISH_RACE, """\
Walter Trice's rule for races with little wastage. With X pips for the roller, the opponent can trail by:
- from 62 up: X/10, rounded up, + 1
- under 62: (X − 5)/7, rounded down

That gives the last take. Double within 3 of it, and redouble within 2. Benjamin's formulas refine it."""),
    "percent": Lesson("8-9-12", Kind.PERCENT, _PIPPISH_RACE, """\
The old rule of thumb. Take the roller's lead as a share of their own pips: double above 8%, redouble above 9%, \
pass above 12%.
It is the quickest of all, and fair in a long race with little wastage. Don't trust it in a bear-off."""),
    "kleinman": Lesson("Kleinman", Kind.WINS, _PIPPISH_RACE, """\
Danny Kleinman's formula gives winning chances rather than a verdict. Take 4 off the roller's pips, for being on \
turn. Then square the lead, and divide by the two counts added. That ratio gives the leader's wins:""",
        tables.kleinman_chances, """\
The table comes from ½ + ½ erf(√ratio ÷ 2). It knows nothing of wastage, so keep it for pippish races."""),
    "match": Lesson("Racing at a match score", Kind.MATCH, _AT_A_SCORE, """\
The formulas are for money, where the last take has about 22% wins. At a score, find the taker's own **take point**. \
Here it is in percent, for a double to 2 and a redouble to 4, \
with the taker's points needed down the side and the doubler's across:""",
        tables.take_points, """\
In a long race a pip is worth about 2%. So for each 2% above 22 the last take comes a pip sooner, and below 22, later. \
Or get the wins from Kleinman, and compare.
The double mostly moves with the last take. But a leader who would win the match with points to spare, or face an \
automatic recube, waits until it is nearly a pass. At 2-away each, double as soon as you are the favourite.
`/score` has the doubling windows for any score."""),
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
    "shots": Lesson("Shots", Kind.SHOTS, _A_SHOT, """\
Of the 36 rolls, each double comes one way and every other roll two. Any one number shows in 11 rolls, and either of \
two numbers in 20. Then add the combinations. With nothing in between:""", tables.shots, """\
Beyond 12 only a double hits: one each at 15, 16, 18, 20 and 24.
Strike out a combination if every way through it lands on a closed point. With two shooters or two blots, count each \
roll once. A checker on the bar must enter first.
Below, the blot is 8 away, which is 6 rolls, but 5-3 is blocked both ways."""),
    "entering": Lesson("Entering", Kind.ENTERING, _ON_THE_BAR, """\
One checker stays out only when both dice show closed points, so it enters with **36 − closed × closed** rolls. \
Two both enter only when both dice show open points: **open × open**.""", tables.entering, """\
A point with a blot on it is open. Against five points you stay out about two times in three."""),
}  # fmt: skip
