"""When a server's daily puzzle is due."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from typing import NamedTuple

from pippish.backgammon.puzzles import Kind, Level

from ..clocks import time_zone

_STAYS_OPEN = 24 * 60 * 60  # Seconds.
_NEAR_ENOUGH = 75 * 60  # This allows for a change of the clocks, and a little lateness.


A_MIX = (
    Kind.CUBE,
    Kind.CONTACT_PLAY,
    Kind.MATCH,
    Kind.CONTACT_CUBE,
    Kind.REPLY,
    Kind.CONTACT_PLAY,
    Kind.PLAY,
)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class Status(Enum):
    STOPPED = auto()  # An admin must put a problem right.
    PAUSED = auto()
    DUE = auto()
    WAITING = auto()


class Problem(NamedTuple):
    """Why a daily has stopped."""

    sentence: str
    mends_itself: bool  # The bot can see it go, as it can a missing permission, without trying to post.


class LastPost(NamedTuple):
    day: date
    sent: bool  # This is false while the post is in doubt.


@dataclass(frozen=True, slots=True)
class Schedule:
    server: int
    channel: int
    minute: int  # It is counted from local midnight.
    zone: str
    kind: Kind = Kind.CUBE
    level: Level | None = None
    role: int | None = None
    paused: bool = False
    problem: Problem | None = None
    marks_at_once: bool = False  # Otherwise answers are locked in until the close.
    by_weekday: tuple[Kind, ...] = ()  # These seven, from Monday, stand in place of `kind`.

    def kind_on(self, weekday: int) -> Kind:
        return self.by_weekday[weekday] if self.by_weekday else self.kind

    def with_kind_on(self, weekday: int, kind: Kind) -> "Schedule":
        return replace(
            self, by_weekday=tuple(kind if day == weekday else self.kind_on(day) for day in range(7))
        )

    def today(self, now: float) -> date:
        return datetime.fromtimestamp(now, time_zone(self.zone)).date()

    def time_on(self, day: date) -> float:
        """A repeated hour counts the first time round. A skipped time comes an hour late, but never a day late."""
        zone = time_zone(self.zone)
        set_time = datetime.combine(day, time(*divmod(self.minute, 60)), zone).timestamp()
        return min(set_time, datetime.combine(day + timedelta(days=1), time(), zone).timestamp() - 60)

    def closing_time(self, posted_at: float) -> float:
        """A daily closes after a day. One that was on time closes as the next is due, so its result comes first."""
        next_post = self.time_on(self.today(posted_at) + timedelta(days=1))
        a_day_later = posted_at + _STAYS_OPEN
        return next_post if abs(next_post - a_day_later) <= _NEAR_ENOUGH else a_day_later

    def end_of_week(self, day: date) -> float:
        """Returns the time of the next Monday's post."""
        return self.time_on(monday_of(day) + timedelta(weeks=1))

    def next_day(self, last: LastPost | None, now: float) -> date:
        """Returns the first day that is still owed a post. Days missed in an outage are not made up."""
        today = self.today(now)
        if not last:
            return today
        return max(today, last.day + timedelta(days=1) if last.sent else last.day)

    def owes_today(self, last: LastPost | None, now: float) -> bool:
        return self.next_day(last, now) == self.today(now)

    def status(self, last: LastPost | None, now: float) -> Status:
        if self.problem:
            return Status.STOPPED
        if self.paused:
            return Status.PAUSED
        return Status.DUE if self.is_due(last, now) else Status.WAITING

    def is_due(self, last: LastPost | None, now: float) -> bool:
        day = self.next_day(last, now)
        in_doubt = last is not None and last.day == day
        return day == self.today(now) and (in_doubt or now >= self.time_on(day))
