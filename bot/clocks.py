"""Time zones, from the tzdata package. `ZoneInfo` would prefer the host's own files, which can be years old."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo


@cache
def time_zone(name: str) -> ZoneInfo:
    with files("tzdata").joinpath("zoneinfo").joinpath(name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def time_zone_names() -> list[str]:
    return files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
