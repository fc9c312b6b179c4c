"""Art Benjamin's test of whether a side wastes little enough for its pip count to be trusted."""

from dataclasses import dataclass

from ..position import Side, in_play

# The keys count the checkers on the 1, 2 and 3 points. Any other profile that passes the 1-2-3 rule has no minimum.
MINIMUM_CHECKERS = {
    (0, 1, 1): 8,
    **dict.fromkeys([(1, 0, 0), (1, 0, 1)], 10),
    **dict.fromkeys([(0, 0, 3), (0, 1, 2), (0, 2, 0), (1, 0, 2), (1, 1, 0)], 12),
    **dict.fromkeys([(0, 2, 1), (1, 1, 1)], 14),
}
_LOW_POINTS = ("the 1 point", "the 1 and 2 points", "the 1, 2 and 3 points")


@dataclass(frozen=True, slots=True)
class PippishCheck:
    profile: tuple[int, int, int]
    failure: str | None  # This describes the first condition that fails.

    @property
    def passed(self) -> bool:
        return self.failure is None


def check_pippish(checkers: Side) -> PippishCheck:
    profile = checkers[1], checkers[2], checkers[3]
    for most, points in enumerate(_LOW_POINTS, start=1):
        if (count := sum(profile[:most])) > most:
            return PippishCheck(profile, f"{count} on {points}, at most {most}")
    if (count := in_play(checkers)) < (minimum := MINIMUM_CHECKERS.get(profile, 0)):
        return PippishCheck(profile, f"needs {minimum} checkers, has {count}")
    return PippishCheck(profile, None)
