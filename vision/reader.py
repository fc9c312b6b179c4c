"""Reads the board in a picture: finds it, counts its checkers, and chooses the likeliest legal position."""

from PIL import Image

from ..backgammon.draft import Draft
from ..backgammon.position import BAR, Colour
from .counting import count_checkers
from .decoding import decode
from .dice import read_dice
from .files import PictureError, open_picture
from .grid import SHARPEST_PITCH, resized
from .locating import Sighting, find_board
from .owners import Owners
from .seen import Seen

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
    picture, grid = resized(picture, factor), sighting.grid.scaled(factor)
    points, bar = count_checkers(picture, grid)
    piles = points + bar
    if not (owners := Owners.of(piles)):
        return None
    if not (board := decode(piles, owners.white_odds([pile.colour for pile in piles]))):
        return None
    bottom = board.direction.bottom
    throw = read_dice(picture, grid, sighting.dice * factor, owners, bottom)
    return Seen(
        Draft.from_counts(board.counts),
        bottom,
        board.direction.home_on_left,
        board.confidence,
        tuple(point if bottom is Colour.WHITE or point == BAR else BAR - point for point in board.doubtful),
        dice=throw.dice if throw else None,
        thrower=throw.thrower if throw else None,
    )
