"""Where an answer will be seen."""

from dataclasses import dataclass

NO_SERVER = 0


@dataclass(frozen=True, slots=True)
class Place:
    server: int  # In a DM this is NO_SERVER.
    channel: int
    parent: int | None = None  # A thread belongs to this channel.
    member: int | None = None  # The answer is for this member.
