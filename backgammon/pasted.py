"""Another program's analysis, as it came with a position. It is shown beside ours, and is never taken as ours."""

from dataclasses import dataclass
from typing import NamedTuple

from .plays import Play


class PastedPlay(NamedTuple):
    play: Play
    equity: float
    level: str


@dataclass(frozen=True, slots=True)
class PastedAnalysis:
    """It has either the cube's two equities, or plays in the order in which they were given."""

    level: str  # This is the search that gave the cube's equities or the first play, such as `4-ply`.
    no_double: float | None = None
    double_take: float | None = None
    plays: tuple[PastedPlay, ...] = ()

    @property
    def is_rollout(self) -> bool:
        return self.level == ROLLOUT


ROLLOUT, UNKNOWN_LEVEL = "rollout", "unknown"
