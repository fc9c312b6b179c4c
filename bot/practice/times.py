"""Times of day, as admins type them."""

import re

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
