"""Checkers on a board, stacked in each of the ways that apps have of showing more than fit."""

from dataclasses import dataclass, field
from enum import Enum, auto

from PIL import ImageDraw

from ..grid import COLUMNS
from .paint import BLACK, Chance, Spot, rounded_box, stamp, write
from .sprites import ghost
from .table import PITCH, Tabletop


class Overflow(Enum):
    """How a style shows a stack that is too tall for its point."""

    NUMERAL_ON_LAST = auto()
    NUMERAL_ON_FIRST = auto()
    NUMERAL_BEYOND = auto()
    SQUEEZED = auto()
    SQUEEZED_WITH_NUMERAL = auto()
    PYRAMID = auto()
    LAYERS = auto()


_OVERFLOWS = dict(zip(Overflow, (0.4, 0.1, 0.1, 0.2, 0.06, 0.08, 0.06), strict=True))
_UNNUMBERED = (Overflow.SQUEEZED, Overflow.PYRAMID, Overflow.LAYERS)


@dataclass(slots=True)
class Stack:
    """What is drawn on a point or the bar."""

    centres: list[Spot] = field(default_factory=list)
    numerals: dict[Spot, int] = field(default_factory=dict)


class Stacker:
    """Stacks checkers on one table, in one style."""

    def __init__(self, chance: Chance, table: Tabletop) -> None:
        self._chance, self._table = chance, table
        self._overflow = chance.pick(_OVERFLOWS)
        self._gap = table.diameter * chance.pick(
            {1: 6, chance.uniform(1, 1.12): 2, chance.uniform(0.7, 1): 1}
        )
        self._gap = min(self._gap, (table.height / 2 - table.diameter) / 4)
        self._inset = table.diameter * (0.5 + chance.pick({0: 5, chance.uniform(0, 0.25): 3}))
        room = int((table.height * chance.choice([0.5, 0.5, 0.62]) - table.diameter) / self._gap + 1.01)
        self._fit = min(room, chance.pick({5: 0.75, 4: 0.05, 6: 0.1, 9: 0.1}))
        self._squeezed_length = self._gap * (self._fit - 1) * chance.uniform(1, 1.08)
        self._layer_shift = (
            chance.about(0.15) * PITCH,
            chance.choice([-1, 1]) * chance.uniform(0.12, 0.3) * PITCH,
        )
        self._numbers_every_stack = chance.often(0.06)
        self._wobble = PITCH * chance.pick({0: 0.92, 0.05: 0.08})
        self._font, self._size = chance.font(), table.diameter * chance.uniform(0.28, 0.8)
        self._inks = [chance.unlike(colour, least=80) for colour in table.palette.checkers]
        self._badge = chance.pick({"none": 0.82, "round": 0.08, "square": 0.1})
        self._badge_colour = chance.pick({None: 1, chance.light(): 1})
        self._badge_edge = chance.pick({None: 1, chance.dark(): 1})
        self._prefix = chance.pick({"": 0.96, "x": 0.02, "×": 0.02})

    def fill_points(self) -> list[Stack]:
        """Returns the top row and then the bottom row. They hold more than a game does, to teach more."""
        table, chance = self._table, self._chance
        crowding = chance.uniform(0.3, 0.9)
        top, bottom = [], []
        for number in range(COLUMNS):
            counts = [self._any_count() if chance.often(crowding) else 0 for _ in range(2)]
            if self._squeezed_length + self._inset > table.height * 0.48 and min(counts) >= self._fit - 1:
                counts[chance.randrange(2)] = chance.randint(0, 3)
            top.append(self._fill_point((table.column(number), table.top), 1, counts[0]))
            bottom.append(self._fill_point((table.column(number), table.bottom), -1, counts[1]))
        return top + bottom

    def fill_bar(self) -> Stack:
        table, chance, stack = self._table, self._chance, Stack()
        start = chance.pick({chance.uniform(0.05, 0.3): 6, chance.uniform(0.3, 0.46): 2, 0: 1}) * table.height
        outward = -1 if start > 0.25 * table.height else 1
        most, numbers_one = chance.choice([1, 1, 2, 3, 3, 5]), chance.often(0.15)
        gap = self._gap * chance.pick({1: 3, chance.uniform(0.45, 1): 1})
        for side, way in enumerate(chance.sample([1, -1], 2)):
            count = chance.pick({0: 9, 1: 6, 2: 3, 3: 1.5, 4: 0.6, chance.randint(5, 9): 0.6})
            if not count or (side and start < table.diameter / 2 and stack.centres):
                continue
            reaches = [start + outward * number * gap for number in range(min(count, most))]
            reaches = [reach for reach in reaches if not start or table.diameter / 3 < reach] or [start]
            centres = [
                (table.bar, table.middle + way * reach) for reach in reaches if reach < 0.48 * table.height
            ]
            self._lay(stack, side, centres)
            if count > len(centres) or numbers_one:
                self._number(stack, side, chance.choice([centres[0], centres[-1]]), count)
        return stack

    def _any_count(self) -> int:
        chance = self._chance
        return chance.pick(
            {1: 3, 2: 2, 3: 1.5, 4: 1.5, 5: 2, 6: 1.3, 7: 0.9, 8: 0.6, chance.randint(9, 15): 1.8}
        )

    def _fill_point(self, base: Spot, inward: int, count: int) -> Stack:
        chance, stack, side = self._chance, Stack(), self._chance.randrange(2)

        def spot(along: float, layer: int = 0) -> Spot:
            x = base[0] + layer * self._layer_shift[0] + chance.about(self._wobble)
            return x, base[1] + inward * (self._inset + along) + layer * self._layer_shift[1]

        if self._overflow is Overflow.LAYERS:
            centres = [spot(number % self._fit * self._gap, number // self._fit) for number in range(count)]
        else:
            centres = [spot(along) for along in self._distances(count)]
        self._lay(stack, side, centres)
        if count < self._fit and chance.often(0.02):
            stamp(self._table.picture, ghost(chance, self._table.checkers[side]), spot(count * self._gap))
        overflows = count > self._fit and self._overflow not in _UNNUMBERED
        if overflows and self._overflow is Overflow.NUMERAL_BEYOND:
            self._number(stack, side, spot((self._fit - 0.15) * self._gap), count, on_checker=False)
        elif overflows or (count > 1 and self._numbers_every_stack):
            self._number(
                stack, side, centres[0 if self._overflow is Overflow.NUMERAL_ON_FIRST else -1], count
            )
        return stack

    def _distances(self, count: int) -> list[float]:
        """Returns how far each checker that shows is from the first, in the order that they are laid."""
        if count > self._fit and self._overflow in (Overflow.SQUEEZED, Overflow.SQUEEZED_WITH_NUMERAL):
            return [self._squeezed_length * number / (count - 1) for number in range(count)]
        if self._overflow is Overflow.PYRAMID:
            places = [layer / 2 + number for layer in range(self._fit) for number in range(self._fit - layer)]
            return [place * self._gap for place in places[:count]]
        return [number * self._gap for number in range(min(count, self._fit))]

    def _lay(self, stack: Stack, side: int, centres: list[Spot]) -> None:
        chance, table = self._chance, self._table
        for centre in centres:
            stamp(table.picture, table.checkers[side], centre)
        if centres and chance.often(0.04):
            highlight = (*chance.tint(value=(0.7, 1)), chance.randint(120, 255))
            radius = table.diameter * chance.uniform(0.4, 0.58)
            ImageDraw.Draw(table.picture, "RGBA").circle(
                centres[-1], radius, None, highlight, chance.randint(1, 4)
            )
        stack.centres += centres

    def _number(self, stack: Stack, side: int, centre: Spot, count: int, on_checker: bool = True) -> None:
        table, ink = self._table, self._inks[side]
        x, y = centre[0] + self._chance.about(1), centre[1] + self._chance.about(1.5)
        size = min(self._size, table.diameter * 0.68) if count > 9 or self._prefix else self._size
        if self._badge != "none":
            half = min(size * 0.7, table.diameter * 0.42)
            corner = half if self._badge == "round" else 2
            box = (x - half, y - half, x + half, y + half)
            rounded_box(
                ImageDraw.Draw(table.picture), box, corner, self._badge_colour or ink, self._badge_edge
            )
            ink = BLACK if self._badge_colour else table.palette.checkers[side]
        elif not on_checker:
            ink = self._chance.unlike(table.palette.field)
        write(table.picture, f"{self._prefix}{count}", (x, y), self._font, size, ink)
        stack.numerals[centre] = count
