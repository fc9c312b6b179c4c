"""Counts the checkers on each point and on the bar, and takes their colours."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from . import networks, outputs
from .grid import FACE_SIZE, Coordinates, Pixels, PointGrid, Strip, cut_face

_FAINTEST_MARK = 0.1
_SAME_COLOUR = 50
_FIRST_CHECKER = 7  # This is about the step at which a point's first checker stands.
_FACE = np.hypot(*(np.indices((FACE_SIZE, FACE_SIZE)) - FACE_SIZE / 2 + 0.5)) / FACE_SIZE
_FACE_OF_A_CHECKER = _FACE < 0.3  # Even a small checker covers this much of a face.


@dataclass(frozen=True, slots=True)
class Pile:
    """A point's checkers, or one checker on the bar, which may stand for several."""

    odds: Coordinates  # These are the odds of each count, from 0 to 15.
    colour: Coordinates

    def is_counted_by(self, other: "Pile") -> bool:
        is_plain = self.odds[2:].max() <= 0.5
        return bool(is_plain and np.linalg.norm(self.colour - other.colour) < _SAME_COLOUR)

    def weighed(self, weight: float) -> "Pile":
        """Multiplies the odds of there being any checker."""
        odds = np.append(self.odds[0] + 1e-4, self.odds[1:] * weight)
        return Pile(odds / odds.sum(), self.colour)


def count_checkers(picture: Image.Image, grid: PointGrid) -> tuple[list[Pile], list[Pile]]:
    """Returns the piles on the points, in the order of the grid's strips, and those on the bar."""
    strips = grid.strips()
    heats, performance = networks.count(
        [strip.cut(picture) for strip in strips], [strip.is_bar for strip in strips]
    )
    looks = [_Look(picture, grid.pitch, strip, heat) for strip, heat in zip(strips, heats, strict=True)]
    points = [look.as_a_point(odds) for look, odds in zip(looks[:-1], performance, strict=False)]
    return points, looks[-1].as_the_bar(performance[-1])


@dataclass(frozen=True, slots=True)
class _Look:
    """What the counter saw along one strip."""

    picture: Image.Image
    pitch: float
    strip: Strip
    heat: Coordinates

    def as_a_point(self, performance: Coordinates) -> Pile:
        centres = sorted(_marks(self.heat[outputs.CENTRES])[: max(int(performance.argmax()), 1)]) or [
            _FIRST_CHECKER
        ]
        if performance[0] > 0.99:
            return Pile(performance, self._colour(centres))
        places = {centres[0], centres[-1], *_marks(self.heat[outputs.NUMERALS])[:1]}
        return Pile(self._with_numeral(performance, sorted(places)), self._colour(centres))

    def as_the_bar(self, performance: Coordinates) -> list[Pile]:
        """Both sides share the bar, so each checker is a pile, and is as likely as there being so many."""
        piles = []
        for rank, centre in enumerate(_marks(self.heat[outputs.CENTRES])[: performance.argmax() + 1], 1):
            odds = np.zeros(outputs.COUNTS)
            odds[:2] = performance[:rank].sum(), performance[rank:].sum()
            piles.append(Pile(self._with_numeral(odds, [centre]), self._colour([centre])))
        # A numeral counts all of that side's checkers on the bar, including those that show beside it.
        numbered = [pile for pile in piles if pile.odds[2:].max() > 0.5]
        return [pile for pile in piles if not any(pile.is_counted_by(other) for other in numbered)]

    def _with_numeral(self, performance: Coordinates, places: list[int]) -> Coordinates:
        """A numeral gives the whole count. It needs the word of both the counter and the face reader."""
        faces = networks.read_faces([self._face(place) for place in places])[:, : outputs.COUNTS]
        faces[:, outputs.BLANK] = 0
        heat = np.array(
            [self.heat[outputs.NUMERALS, max(place - 2, 0) : place + 3].max() for place in places]
        )
        # A mark that could be any numeral is likelier to be none, so only the two best readings speak for it.
        beliefs = _combined(heat, np.sort(faces, axis=1)[:, -2:].sum(axis=1))
        best = beliefs.argmax()
        numeral = faces[best] * (
            performance.cumsum() - performance[0] + 0.01
        )  # It is never less than what shows.
        belief = beliefs[best] * (1 - performance[0]) * min(numeral.sum() / faces[best].sum(), 1)
        odds: Coordinates = (1 - belief) * performance + belief * numeral / numeral.sum()
        return odds

    def _face(self, place: int) -> Pixels:
        return cut_face(self.picture, self.strip.spot((place + 0.5) * outputs.STEP), self.pitch)

    def _colour(self, centres: list[int]) -> Coordinates:
        return colour_of_faces([self._face(centre) for centre in centres])


def colour_of_faces(faces: list[Pixels]) -> Coordinates:
    colour: Coordinates = np.median(np.vstack([face[_FACE_OF_A_CHECKER] for face in faces]), axis=0)
    return colour


def _marks(heat: Coordinates) -> list[int]:
    """Returns the step at which each peak stands, the highest first."""
    before, after = np.append(0, heat[:-1]), np.append(heat[1:], 0)
    (peaks,) = np.nonzero((heat > _FAINTEST_MARK) & (heat > before) & (heat >= after))
    return sorted(map(int, peaks), key=lambda peak: -heat[peak])


def _combined(first: Coordinates, second: Coordinates) -> Coordinates:
    """Combines two separate beliefs in the same thing. Neither is trusted entirely."""
    first, second = (1.3 * first).clip(0.01, 0.93), second.clip(0.002, 0.9995)
    combined: Coordinates = first * second / (first * second + (1 - first) * (1 - second))
    return combined
