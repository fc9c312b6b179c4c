"""When a missed puzzle comes back."""

from typing import NamedTuple

_HOUR = 60 * 60
# Each is a little under a whole number of days, to catch someone who plays at the same time daily.
_WAITS = (20 * _HOUR, 68 * _HOUR, 164 * _HOUR)
TIMES_TO_BE_RIGHT = len(_WAITS)


class Miss(NamedTuple):
    due_at: float | None  # It is None once the miss has been put right.
    times_right: int = 0

    @classmethod
    def made(cls, now: float) -> "Miss":
        return cls(now + _WAITS[0])

    def tried(self, now: float, *, right: bool) -> "Miss":
        """A right answer counts only once the miss is due, since before that it may be just memory."""
        if not right:
            return Miss.made(now)
        if self.due_at is None or now < self.due_at:
            return self
        times = self.times_right + 1
        return Miss(now + _WAITS[times] if times < TIMES_TO_BE_RIGHT else None, times)
