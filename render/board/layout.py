"""Where things go on the board. Points are numbered for the player at the bottom."""

from dataclasses import dataclass

from .sprites import COLUMN, LINE, POINT, TRAY

MARGIN = 12
HALF = 6 * POINT
_SIDE_STRIP = TRAY[0] + 8
WIDTH = 2 * MARGIN + 2 * HALF + POINT + _SIDE_STRIP
TOP = 8 + 2 * LINE
BOTTOM = TOP + 2 * COLUMN + 70
MIDDLE = (TOP + BOTTOM) // 2
HEIGHT = BOTTOM + TOP


@dataclass(frozen=True, slots=True)
class Layout:
    """The horizontal layout of a board. Each measure is the x coordinate of a part's centre."""

    home_on_left: bool

    def _x(self, with_home_on_right: int) -> int:
        return WIDTH - with_home_on_right if self.home_on_left else with_home_on_right

    def point(self, number: int) -> int:
        column = number - 13 if number > 12 else 12 - number
        if column >= 6:
            column += 1  # The bar is one point wide.
        return self._x(MARGIN + POINT * column + POINT // 2)

    @property
    def outer_half(self) -> int:
        return self._x(MARGIN + HALF // 2)

    @property
    def bar(self) -> int:
        return self._x(MARGIN + HALF + POINT // 2)

    @property
    def home_half(self) -> int:
        return self._x(MARGIN + HALF + POINT + HALF // 2)

    @property
    def side_strip(self) -> int:
        return self._x(WIDTH - (_SIDE_STRIP + MARGIN) // 2)
