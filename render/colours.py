"""The charts' colours, which stay apart for a reader who cannot tell red from green."""

from PIL import ImageColor

PAPER, INK, FAINT = "#ffffff", "#15181e", "#dfe3e8"
PALE, MID, DARK = "#e6e9ee", "#a9d0f5", "#123f78"
HOT, COLD = "#c2410c", "#1559b3"
_NEUTRAL = "#f4f4f2"
_DARKEST_UNDER_INK = 135  # This is a grey level, out of 255.


def temperature(heat: float) -> str:
    """Returns a colour from COLD at -1, through nearly white at 0, to HOT at 1."""
    ends = zip(ImageColor.getrgb(_NEUTRAL), ImageColor.getrgb(HOT if heat > 0 else COLD), strict=True)
    return "#{:02x}{:02x}{:02x}".format(
        *(round(pale + (full - pale) * min(abs(heat), 1)) for pale, full in ends)
    )


def ink_on(fill: str) -> str:
    grey = ImageColor.getcolor(fill, "L")
    assert isinstance(grey, int)
    return INK if grey >= _DARKEST_UNDER_INK else PAPER
