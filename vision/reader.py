"""Reads the board in a picture: finds it, counts its checkers, and chooses the likeliest legal position."""

from dataclasses import replace

from PIL import Image

from ..backgammon.draft import Draft
from ..backgammon.position import BAR, OFF, Colour
from .counting import count_checkers
from .decoding import decode
from .dice import read_dice
from .files import PictureError, open_picture
from .grid import SHARPEST_PITCH, Coordinates, PointGrid, resized
from .locating import Sighting, find_board
from .owners import Owners
from .seen import Seen

_PLAUSIBLE = 0.2
_PLAINLY_A_BOARD = 0.6  # With less of the locator's heat, it may be a chessboard or a table.
_NO_BOARD = (
    "I found no backgammon board in that picture. I need to see all 24 points, on a screen or in a diagram."
)
_NO_POSITION = "I found a board in that picture, but no backgammon position that I could read."


def read_file(contents: bytes) -> Seen:
    picture = open_picture(contents)
    sighted = _sighted([picture]) or _sighted([picture.rotate(angle, expand=True) for angle in (90, -90)])
    if not sighted:
        raise PictureError(_NO_BOARD)
    readings = [reading for view, sighting in sighted if (reading := _read_board(view, sighting))]
    if not readings:
        raise PictureError(_NO_POSITION)
    return max(readings, key=lambda seen: seen.confidence)


def _sighted(views: list[Image.Image]) -> list[tuple[Image.Image, Sighting]]:
    """A board on its side is tried both ways up, because its numerals read only one way."""
    sighted = []
    for view in views:
        if not (sighting := find_board(view)):
            break  # The same board upside down would not be found either.
        sighted.append((view, sighting))
    return sighted


def _read_board(picture: Image.Image, sighting: Sighting) -> Seen | None:
    factor = min(SHARPEST_PITCH / sighting.grid.pitch, 1)
    picture, grid, dice = resized(picture, factor), sighting.grid.scaled(factor), sighting.dice * factor
    seen = _read_grid(picture, grid, dice)
    if seen and seen.confidence > _PLAUSIBLE:
        return seen
    if sighting.heat < _PLAINLY_A_BOARD:
        return None
    # Only a board with all thirty checkers can vouch for a moved grid, and even then the reader is not sure.
    for moved in grid.a_column_out():
        other = _read_grid(picture, moved, dice)
        if other and other.is_sure and not other.draft.white[OFF] and not other.draft.black[OFF]:
            return replace(other, confidence=_PLAUSIBLE)
    return seen


def _read_grid(picture: Image.Image, grid: PointGrid, dice: Coordinates) -> Seen | None:
    points, bar = count_checkers(picture, grid)
    if not (owners := Owners.of(points) or Owners.of(points + bar)):
        return None
    piles = owners.without_strangers(points + bar)
    if not (board := decode(piles, owners.white_odds([pile.colour for pile in piles]))):
        return None
    bottom = board.direction.bottom
    throw = read_dice(picture, grid, dice, owners, bottom)
    return Seen(
        Draft.from_counts(board.counts),
        bottom,
        board.direction.home_on_left,
        board.confidence,
        tuple(point if bottom is Colour.WHITE or point == BAR else BAR - point for point in board.doubtful),
        dice=throw.dice if throw else None,
        thrower=throw.thrower if throw else None,
    )
