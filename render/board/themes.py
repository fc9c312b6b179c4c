"""The colours that a board can be drawn in."""

from dataclasses import dataclass
from enum import StrEnum

from pippish.backgammon.position import Colour


class ThemeName(StrEnum):
    CLASSIC = "classic"
    MIDNIGHT = "midnight"
    CONTRAST = "contrast"


@dataclass(frozen=True, slots=True)
class Theme:
    frame: str
    label: str  # This colours text on the frame.
    accent: str  # This colours the roller's text on the frame.
    felt: str
    odd_point: str
    even_point: str
    white: str
    black: str
    outline: str
    arrow: str

    def checker(self, colour: Colour) -> tuple[str, str]:
        """Returns a checker's fill, and the ink that shows on it."""
        return (self.white, self.black) if colour is Colour.WHITE else (self.black, self.white)


THEMES: dict[str, Theme] = {
    ThemeName.CLASSIC: Theme(
        frame="#3d2c22", label="#f6ead6", accent="#ffd166", felt="#e9d8b4", odd_point="#b5654a",
        even_point="#7f9a84", white="#ffffff", black="#22242b", outline="#14110f", arrow="#0b63d6",
    ),
    ThemeName.MIDNIGHT: Theme(
        frame="#171c26", label="#dde4f0", accent="#7fd6ff", felt="#44536b", odd_point="#8496b3",
        even_point="#5f7290", white="#f7f5ee", black="#101216", outline="#05060a", arrow="#ffb020",
    ),
    ThemeName.CONTRAST: Theme(
        frame="#000000", label="#ffffff", accent="#ffe600", felt="#ffffff", odd_point="#8c8c8c",
        even_point="#d4d4d4", white="#ffffff", black="#000000", outline="#000000", arrow="#d4001a",
    ),
}  # fmt: skip
