"""Where an answer will be seen."""

from dataclasses import dataclass

NO_SERVER = 0


@dataclass(frozen=True, slots=True)
class Place:
    server: int  # NO_SERVER in a DM.
    channel: int
    parent: int | None = None  # A thread's channel.
    member: int | None = None  # Who the answer is for.
