"""Times and time zones, as admins type them."""

import re
import zoneinfo
from functools import cache

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))?(?::00|h)?(?:([ap])\.?m?\.?)?")


def read_time(text: str) -> int | None:
    """Reads the minute of the day from `9`, `09:30`, `21.30`, `21h30`, `2130`, `9:30 pm`, `noon` or `midnight`."""
    text = "".join(text.lower().split())
    if not (match := _TIME.fullmatch({"noon": "12", "midnight": "0"}.get(text, text))):
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        return None
    if half:
        hour %= 12
    if half == "p":
        hour += 12
    return 60 * hour + minute


@cache
def zone_names() -> list[str]:
    """Lists only places. `EST` has no summer time and `Etc/GMT+2` is two hours west, so both would mislead."""
    return [
        "UTC",
        *sorted(
            name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc/")
        ),
    ]


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def zones_matching(text: str) -> list[str]:
    """Finds the zones whose names hold the text. A zone whose city starts with it comes first."""
    text = _plain(text)
    found = [name for name in zone_names() if text in _plain(name)]
    return sorted(found, key=lambda name: not _plain(name).rpartition("/")[2].startswith(text))


def read_zone(text: str) -> str | None:
    """Finds a zone by its name in any case, or by a city that only one zone has."""
    text = _plain(text)
    named = [name for name in zone_names() if _plain(name) == text]
    named = named or [name for name in zone_names() if _plain(name).rpartition("/")[2] == text]
    return named[0] if len(named) == 1 else None
