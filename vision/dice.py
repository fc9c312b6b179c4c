"""Suggests the roll that a picture shows, and whose it is."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ..backgammon.position import Colour, Dice
from . import networks, outputs
from .counting import colour_of_faces
from .grid import Coordinates, PointGrid, cut_face
from .owners import Owners

_MOST_TRIED = 6
_CLEAR_FACE = 0.8
_ALIKE = 0.98  # Dice are taken to be in a side's colour at these odds.


@dataclass(frozen=True, slots=True)
class Throw:
    dice: Dice
    thrower: Colour | None


def read_dice(
    picture: Image.Image, grid: PointGrid, places: Coordinates, owners: Owners, bottom: Colour
) -> Throw | None:
    """Returns None unless just one roll is plainly there. `bottom` is the side that sits at the bottom."""
    places = places[:_MOST_TRIED]
    if len(places) < 2:
        return None
    faces = [cut_face(picture, place, grid.pitch) for place in places]
    odds = networks.read_faces(faces)[:, outputs.FIRST_DIE :]
    (clear,) = np.nonzero(odds.max(axis=1) > _CLEAR_FACE)
    numbers = sorted((int(odds[each].argmax()) + 1 for each in clear), reverse=True)
    is_a_double_shown_as_four = len(numbers) == 4 and len(set(numbers)) == 1
    if len(numbers) != 2 and not is_a_double_shown_as_four:
        return None
    by_colour = {_coloured_for(owners, colour_of_faces([faces[each]])) for each in clear}
    # A player rolls in the half on their own right.
    by_half = {bottom if places[each, 0] > grid.bottom[:, 0].mean() else bottom.other for each in clear}
    thrower = by_half.pop() if len(by_half) == 1 and by_colour == by_half else None
    return Throw((numbers[0], numbers[1]), thrower)


def _coloured_for(owners: Owners, colour: Coordinates) -> Colour | None:
    (white_odds,) = owners.white_odds([colour])
    if white_odds > _ALIKE:
        return Colour.WHITE
    return Colour.BLACK if white_odds < 1 - _ALIKE else None
