"""How numbers, lists and names are written."""

import unicodedata

from pippish.backgammon import Basis

BASIS = {
    Basis.EXACT: "exact",
    Basis.SOLVED: "solved",
    Basis.ENGINE: "engine estimate",
    Basis.XG: "XG's analysis",
}
_BAR = 12
NEGLIGIBLE = 1e-5  # A chance this near to 0 or 1 is the solver's rounding.


def equity(number: float) -> str:
    return signed(number, 3)


def signed(number: float, decimals: int) -> str:
    return f"{number:+z.{decimals}f}".replace("-", "−")


def percent(chance: float) -> str:
    """Writes a percentage, and never rounds a live chance to 0% or 100%."""
    if NEGLIGIBLE < chance < 0.0005:
        return "under 0.1%"
    if NEGLIGIBLE < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{abs(chance):.1%}"


def whole_percent(share: float) -> str:
    """Writes a whole percentage, and never rounds a live chance to 0% or 100%."""
    if NEGLIGIBLE < share < 1 - NEGLIGIBLE:
        share = min(max(share, 0.01), 0.99)
    return f"{share:.0%}"


def capitalised(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves names such as XG alone."""
    return text[:1].upper() + text[1:]


def progress_bar(share: float) -> str:
    return ("█" * round(share * _BAR)).ljust(_BAR, "░")


def duration(seconds: float) -> str:
    minutes, whole_seconds = divmod(max(round(seconds), 0), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {whole_seconds} s" if minutes else f"{whole_seconds} s"


def shortened(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


def without_accents(text: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    )
