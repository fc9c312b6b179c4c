"""The small pieces that sentences about a board are made of."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def joined(items: Iterable[str]) -> str:
    """Lists items as a sentence would, as in `a, b and c`."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def named_points(numbers: Iterable[int]) -> str:
    names = list(map(str, dict.fromkeys(numbers)))
    return f"the {joined(names)} point{'s' if len(names) > 1 else ''}"
