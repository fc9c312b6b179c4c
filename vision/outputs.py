"""What the networks' outputs mean. Training and reading must agree on these."""

import math

from ..backgammon.position import CHECKERS

# The locator gives three heat maps, with a cell for each square of this many pixels.
CELL = 4
TOP_BASES, BOTTOM_BASES, DICE = range(3)
LOCATED_PITCHES = (14, 26)  # It knows boards whose points are between so many pixels apart.

# The counter gives two lines of heat along a strip, with a step for each so many pixels, and the odds of each count.
STEP = 2
CENTRES, NUMERALS = range(2)
COUNTS = CHECKERS + 1
SPREAD = 0.9  # Each mark is a bell curve of height 1, with this standard deviation in steps or cells.
HEAT_OF_A_CENTRE = SPREAD * math.sqrt(math.tau)

# The face reader gives the odds of a blank, of each numeral from 1 to 15, and of each face of a die.
BLANK = 0
FIRST_DIE = CHECKERS + 1
FACES = FIRST_DIE + 6
