"""What was read from a picture."""

from dataclasses import dataclass

from ..backgammon.draft import Draft
from ..backgammon.position import Colour, Dice

_SURE = 0.8


@dataclass(frozen=True, slots=True)
class Seen:
    """A board as it was read. The side with the lighter checkers is White."""

    draft: Draft
    bottom: Colour  # This side bears off at the bottom of the picture.
    home_on_left: bool
    confidence: float  # This runs from 0 to 1, and is only roughly a probability.
    doubtful: tuple[int, ...]  # These are the bottom side's points, the most doubted first. The bar is 25.
    dice: Dice | None = None
    thrower: Colour | None = None

    @property
    def is_sure(self) -> bool:
        return self.confidence > _SURE
