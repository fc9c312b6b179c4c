"""What each kind of position ID must provide."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..position import Position


class Format(NamedTuple):
    """An ID format. Both patterns are verbose, and need bounded or possessive repeats to run in linear time."""

    key: str  # This names the ID in JSON.
    name: str
    sign: str  # Any text that holds such an ID matches this quick pattern.
    pattern: str  # This matches whatever may be meant as such an ID.
    read_match: Callable[[re.Match[str]], Position | None]  # Chat that only looks like an ID gives None.
    write: Callable[[Position], str]
