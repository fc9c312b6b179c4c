"""When a server's daily puzzle is due, and times and zones as admins type them."""

import re
import zoneinfo
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from pippish.backgammon.puzzles import Kind, Level

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))?(?::00|h)?(?:([ap])\.?m?\.?)?")


class LastPost(NamedTuple):
    day: date
    sent: bool  # False while it is in doubt.


@dataclass(frozen=True, slots=True)
class Schedule:
    server: int
    channel: int
    minute: int  # Of the local day.
    zone: str
    kind: Kind = Kind.CUBE
    level: Level | None = None
    role: int | None = None
    paused: bool = False
    problem: str | None = None

    def today(self, now: float) -> date:
        return datetime.fromtimestamp(now, zoneinfo.ZoneInfo(self.zone)).date()

    def time_on(self, day: date) -> float:
        """A repeated hour counts the first time round. A skipped time comes an hour late, but never a day late."""
        zone = zoneinfo.ZoneInfo(self.zone)
        set_time = datetime.combine(day, time(*divmod(self.minute, 60)), zone).timestamp()
        return min(set_time, datetime.combine(day + timedelta(days=1), time(), zone).timestamp() - 60)

    def next_day(self, last: LastPost | None, now: float) -> date:
        """The first day still owed a post. Days missed in an outage are not made up."""
        today = self.today(now)
        return max(today, last.day + timedelta(days=last.sent)) if last else today

    def is_due(self, last: LastPost | None, now: float) -> bool:
        day = self.next_day(last, now)
        in_doubt = last is not None and last.day == day
        return day == self.today(now) and (in_doubt or now >= self.time_on(day))


def read_time(text: str) -> int | None:
    """The minute of the day in `9`, `09:30`, `21.30`, `21h30`, `2130`, `9:30 pm`, `noon` or `midnight`."""
    text = "".join(text.lower().split())
    if not (match := _TIME.fullmatch({"noon": "12", "midnight": "0"}.get(text, text))):
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        return None
    return 60 * (hour % 12 + 12 * (half == "p") if half else hour) + minute


@cache
def zone_names() -> list[str]:
    """Places only. `EST` has no summer time and `Etc/GMT+2` is two hours west, so both would mislead."""
    return [
        "UTC",
        *sorted(name for name in zoneinfo.available_timezones() if "/" in name and name[:4] != "Etc/"),
    ]


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def zones_matching(text: str) -> list[str]:
    """Those whose city starts with the text come first."""
    text = _plain(text)
    found = [name for name in zone_names() if text in _plain(name)]
    return sorted(found, key=lambda name: not _plain(name).rpartition("/")[2].startswith(text))


def read_zone(text: str) -> str | None:
    """A zone by its name in any case, or by a city that only one zone has."""
    named = [name for name in zone_names() if _plain(name) == _plain(text)]
    named = named or [name for name in zone_names() if _plain(name).endswith(f"/{_plain(text)}")]
    return named[0] if len(named) == 1 else None
