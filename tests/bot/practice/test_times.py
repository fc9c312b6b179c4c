import pytest

from pippish.bot.practice.times import read_time
from pippish.bot.practice.zones import read_zone, zones_matching


@pytest.mark.parametrize(
    ("text", "minute"),
    [
        *[
            (text, 21 * 60 + 30)
            for text in ("21:30", "21.30", "21h30", "2130", "9:30 PM", "9:30p.m.", "21:30:00")
        ],
        *{"9": 540, "930": 570, "12am": 0, "12pm": 720, "noon": 720, "Midnight": 0}.items(),
        *[(text, None) for text in ("24:00", "9:60", "13pm", "9:5", "soon", "")],
    ],
)
def test_times(text, minute):
    assert read_time(text) == minute


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/london", "Europe/London"),
        (" New York ", "America/New_York"),
        ("utc", "UTC"),
        ("Manchester", "Europe/London"),
        ("Boston", "America/New_York"),
        ("zürich", "Europe/Zurich"),
        ("UK", "Europe/London"),
        ("Scotland", "Europe/London"),
        ("Perth, Scotland", "Europe/London"),
        ("GMT", "Europe/London"),
        ("EST", "America/New_York"),
        ("IST", "Asia/Kolkata"),
        ("CST", None),
        ("USA", None),
        ("ET", None),
        ("Holland", "Europe/Amsterdam"),
        ("Washington", None),
        ("Georgia", None),
        ("Victoria", None),
        ("Washington State", "America/Los_Angeles"),
        ("København", "Europe/Copenhagen"),
        ("Valencia", None),
        ("Washington DC", "America/New_York"),
        ("Washington, D.C.", "America/New_York"),
        ("Valencia, Spain", "Europe/Madrid"),
        ("London", "Europe/London"),
        ("München", "Europe/Berlin"),
        ("Praha", "Europe/Prague"),
        ("Türkiye", "Europe/Istanbul"),
        ("Ελλάδα", "Europe/Athens"),
        ("Ontario", None),
        ("Colorado", "America/Denver"),
        ("Netherlands", "Europe/Amsterdam"),
        ("Manchester, New Hampshire", "America/New_York"),
        ("Boston UK", "Europe/London"),
        ("Reykjavik", "Atlantic/Reykjavik"),
        ("GMT+2", None),
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == zone


def test_a_name_with_two_meanings_suggests_both():
    assert zones_matching("Washington")[:2] == ["America/Los_Angeles", "America/New_York"]
