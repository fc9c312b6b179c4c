import zoneinfo
from datetime import UTC, date, datetime
from importlib.resources import files

import pytest

from pippish.bot.models.schedule import LastPost, Schedule


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("zone", "minute", "day", "instant"),
    [
        ("America/New_York", 150, "2027-03-14", "2027-03-14 07:30"),
        ("America/New_York", 90, "2027-11-07", "2027-11-07 05:30"),
        ("America/Nuuk", 1410, "2027-03-27", "2027-03-28 00:59"),
    ],
)
def test_skipped_and_repeated_times(zone, minute, day, instant):
    assert Schedule(1, 1, minute, zone).time_on(date.fromisoformat(day)) == utc(instant)


def test_moving_west_gives_no_day_a_second_post():
    posted = LastPost(date(2027, 1, 2), sent=True)
    schedule = Schedule(1, 1, 0, "Pacific/Honolulu")
    assert [schedule.is_due(posted, utc(f"2027-01-0{day} 12:00")) for day in (1, 2, 3)] == [
        False,
        False,
        True,
    ]


def test_after_an_outage_nothing_is_due_before_todays_time():
    assert not Schedule(1, 1, 600, "UTC").is_due(
        LastPost(date(2027, 1, 1), sent=False), utc("2027-01-05 09:00")
    )


def test_a_daily_on_time_closes_as_the_next_is_due_even_when_the_clocks_change():
    schedule = Schedule(1, 1, 9 * 60, "Europe/London")
    saturday, sunday = schedule.time_on(date(2031, 3, 29)), schedule.time_on(date(2031, 3, 30))
    assert schedule.closing_time(saturday + 40) == sunday == saturday + 23 * 3600
    assert schedule.closing_time(saturday + 5 * 3600) == saturday + 29 * 3600


def test_the_hosts_own_zone_files_are_not_used(tmp_path):
    """British Columbia stopped changing its clocks in 2026, which older files do not know."""
    (tmp_path / "America").mkdir()
    outdated = files("tzdata").joinpath("zoneinfo", "America", "Los_Angeles").read_bytes()
    (tmp_path / "America" / "Vancouver").write_bytes(outdated)
    zoneinfo.reset_tzpath([tmp_path])
    try:
        noon = Schedule(1, 1, 12 * 60, "America/Vancouver").time_on(date(2027, 1, 15))
    finally:
        zoneinfo.reset_tzpath()
    assert datetime.fromtimestamp(noon, UTC).hour == 19
