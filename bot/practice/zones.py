"""Time zones, as admins type them: a zone's own name, a city, a country or an abbreviation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files

from pippish.render.words.figures import without_accents

from ..clocks import time_zone, time_zone_names

People = Counter[str]
"""One meaning of a name, as the thousands of people in each of its zones."""

_FAR_LIKELIER = 3  # A zone is taken unasked if it has this many times the people of any with other clocks.
_WELL_KNOWN = 200  # A smaller place is only suggested, since the name may mean a region elsewhere.
_DWARFS = 10  # A well-known namesake is worth a question, unless the other place is this many times its size.
_MOST_WORDS_IN_A_CITY = 4
_SUMMER_TIME_WEIGHT = 10  # Someone who types GMT or EST nearly always means a place that changes its clocks.
# These letters have no accent that could be taken off.
_PLAIN_LETTERS = str.maketrans(
    {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae"}
)
_YEAR = 2027  # Zones are compared by their clocks in this year.


def plain(name: str) -> str:
    folded = without_accents(name).casefold().translate(_PLAIN_LETTERS)
    return " ".join(re.sub("[_,.]", " ", folded).split()).removeprefix("the ")


def zones_matching(text: str) -> list[str]:
    """Lists the zones that the text could mean, the likeliest first, and then those whose names hold it."""
    text = plain(text)
    meant = [zone for zone, _ in sum(_meanings_of(text), People()).most_common()]
    holding = [name for name in _zone_names() if text in plain(name)]
    holding.sort(key=lambda name: not plain(name).rpartition("/")[2].startswith(text))
    return list(dict.fromkeys(meant + holding))


def read_zone(text: str) -> str | None:
    """Returns None unless one zone is far likelier than any other whose clocks differ."""
    text = plain(text)
    if named := [name for name in _zone_names() if plain(name) == text]:
        return named[0]
    meanings = _meanings_of(text)
    if _has_two_well_known_meanings(meanings):
        return None
    if meant := sum(meanings, People()):
        (likeliest, people), *others = meant.most_common()
        rivals = [count for zone, count in others if _clocks(zone) != _clocks(likeliest)]
        if people < _FAR_LIKELIER * max(rivals, default=0):
            return None
        if people >= _WELL_KNOWN:
            return likeliest
    named = [name for name in _zone_names() if plain(name).rpartition("/")[2] == text]
    return named[0] if len(named) == 1 else None


def _has_two_well_known_meanings(meanings: list[People]) -> bool:
    least = max([_WELL_KNOWN, *(each.total() / _DWARFS for each in meanings)])
    main_zones = (each.most_common(1)[0][0] for each in meanings if each.total() >= least)
    return len(set(map(_clocks, main_zones))) > 1


def _meanings_of(text: str) -> list[People]:
    """Also reads a city with its country or state after it, which leaves no doubt."""
    meanings, words = _meanings(), text.split()
    if text in meanings:
        return meanings[text]
    for split in range(1, min(len(words), _MOST_WORDS_IN_A_CITY + 1)):
        city, region = (
            sum(meanings.get(" ".join(part), []), People()) for part in (words[:split], words[split:])
        )
        if zones := city.keys() & region.keys():
            return [People({zone: city[zone] + _WELL_KNOWN for zone in zones})]
    return []


@cache
def _meanings() -> dict[str, list[People]]:
    """A spelling of one place gives way to the name of another that is well known."""
    named, spelt = defaultdict[str, list[People]](list), defaultdict[str, list[People]](list)
    in_zone = People()
    for people, names, other_spellings in _places():
        in_zone |= people
        for name in names:
            named[name].append(people)
        for spelling in other_spellings:
            spelt[spelling].append(people)
    for spelling, places in spelt.items():
        if all(people.total() < _WELL_KNOWN for people in named[spelling]):
            named[spelling] += places
    return {**named, **{name: [people] for name, people in _abbreviations(in_zone).items()}}


def _places() -> Iterator[tuple[People, list[str], list[str]]]:
    known = set(_zone_names())
    for row in files(__package__).joinpath("places.tsv").read_text(encoding="utf-8").splitlines():
        if not row.startswith("#"):
            zones, names, *other_spellings = row.split("\t")
            counts = (each.split("=") for each in zones.split())
            people = People({zone: int(count) for zone, count in counts if zone in known})
            yield people, names.split("|"), [name for each in other_spellings for name in each.split("|")]


def _abbreviations(in_zone: People) -> dict[str, People]:
    abbreviations = defaultdict[str, People](People)
    for zone, count in in_zone.items():
        winter, summer = _clocks(zone)
        for name in {day.tzname() or "" for day in _seasons(zone)}:
            if name.isalpha():
                abbreviations[plain(name)][zone] = count * (_SUMMER_TIME_WEIGHT if winter != summer else 1)
    return abbreviations


@cache
def _zone_names() -> list[str]:
    """Lists only places. `EST` has no summer time and `Etc/GMT+2` is two hours west, so both would mislead."""
    return ["UTC", *sorted(name for name in time_zone_names() if "/" in name and not name.startswith("Etc/"))]


def _seasons(zone: str) -> list[datetime]:
    return [datetime(_YEAR, month, 1, tzinfo=time_zone(zone)) for month in (1, 7)]


def _clocks(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(day.utcoffset() for day in _seasons(zone))
