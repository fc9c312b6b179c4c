"""Each method in a screenful."""

from typing import NamedTuple

from pippish.backgammon import Counts
from pippish.backgammon.position import Position, side
from pippish.backgammon.puzzles import Kind

from .blocks import GAP, Block, Headline, Line, Prose
from .figures import percent
from .formula import pippish_marks
from .working import estimating, steps


class Lesson(NamedTuple):
    title: str
    drill: Kind
    example: tuple[str, str]  # One digit a checker.
    text: str

    @property
    def position(self) -> Position:
        return Position(side(map(int, self.example[0])), side(map(int, self.example[1])))


_PIPPISH_RACE = ("344455555666678", "444555556666889")
_WASTEFUL_RACE = ("1112334556", "2344555666")

LESSONS = {
    "pippish": Lesson("The pippish check", Kind.PIPPISH, ("12344555666", "2344555666"), """\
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
    "epc": Lesson("Effective pip count", Kind.EPC, ("11111222233", "5555666"), """\
Walter Trice's EPC is pips plus wastage: the mean rolls left × 8.17. To estimate it:
- **N rolls** on low points: 7N + 1, and a little more if you can miss
- **Nice**, all on high points: pips + 7 (6.5 with 7–8 checkers, 6 with 5–6)
- **Flat**, like a closed board: pips + 10
- **Stack and straggler**: 3.5 × checkers + its pips; for two, add both and take off 4

With the roller's EPC E, the last take is **E + E/7 − 3**, rounded down. Double within 2, redouble within 1.
It repays the work when one side has pips and the other rolls. In a long, smooth race Benjamin is quicker, \
and at three rolls or fewer it breaks down."""),
    "koca": Lesson("Koca", Kind.KOCA, ("56", "35"), """\
Bob Koca's rules for two checkers a side. Count each side's rolls that finish at once.
1. With 27 or more: redouble, pass.
2. Take with more such rolls than the doubler, but pass 36 or 45 v 44, and 55 v 46. With equal rolls take only \
from 19 to 26, and in 34 v 34, 34 v 33 and 66 v 66.
3. No double but no beaver: 56 v 33 or 34, and 66 v 44.
4. Initial double only: 25 v 5, 14, 6, 22 or 23 (the Jacoby paradox); 33 or 34 v 22 or 23; 16, 35 or 26 v 24 or 15; \
46 v 25; 56 v 16; 66 v 36 or 45.

For any other position find the nearest in rules 3 and 4. Better for the roller is a redouble; worse is a beaver."""),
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
    "kleinman": Lesson("Kleinman", Kind.PIPS, _PIPPISH_RACE, """\
Danny Kleinman's formula gives winning chances rather than a verdict, which is what you need at a match score. \
With X pips for the roller and Y for the opponent, the roller wins
**½ + ½ erf((Y − X + 4) / (2 √(X + Y − 4)))**
The 4 is half a roll, for being on turn. It knows nothing of wastage, so keep it for pippish races. \
All it asks of you is two good pip counts."""),
}  # fmt: skip


def taught(lesson: Lesson, counts: Counts) -> list[Block]:
    """`counts` are those of the lesson's position."""
    teaching = Prose(f"## {lesson.title}\n{lesson.text}")
    return [teaching, GAP, Headline("In the picture"), *_worked(lesson.drill, counts)]


def _worked(drill: Kind, counts: Counts) -> list[Block]:
    if drill is Kind.PIPPISH:
        return [Line(mark) for mark in pippish_marks(counts)]
    if drill is Kind.EPC:
        return estimating(counts)
    if drill.method:
        return steps(counts.verdict_by(drill.method))
    ours, theirs = counts.position.pips
    return [Line(f"{ours} v {theirs} pips: White wins {percent(counts.kleinman or 0)}.")]
