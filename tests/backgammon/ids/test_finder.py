from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Position, find_positions
from pippish.backgammon.ids.finder import might_hold_id
from tests.positions import OTHER_RACE, RACE, boards, games

BARE = RACE.removeprefix("XGID=")


def positions_in(text):
    found = [each.position or each.fault for each in find_positions(text)]
    assert might_hold_id(text) or not found, "the quick look must let through whatever can be found"
    return found


@pytest.mark.parametrize(
    "text",
    [
        f"so {RACE}, then?",
        f"{RACE}.",
        f"{RACE}: take?",
        f"- {BARE}",
        f"xgid: {BARE}",
        f"XGID:{BARE}",
        f"XGID = {BARE}",
        f"**XGID:** `{BARE}`",
        f"XGID: {RACE}",
        f"```\r\n{RACE}\r\n```",
        f"_{BARE}_",
        f"<https://example.org/p/{RACE}?flip=1>",
        f"https://example.org/?xgid={quote(RACE)}&x=1",
        RACE.replace(":-1:", "👎"),
        RACE.replace(":-1:", "👎🏽"),
        RACE.replace(":-1:", ":thumbsdown:"),
        RACE.replace(":", "\\:"),
        RACE.replace(":", "\N{FULLWIDTH COLON}"),
        RACE.replace("-", "\N{NON-BREAKING HYPHEN}"),
        RACE.replace("DC", "D\u200bC"),
        RACE.replace("--", "—"),
        BARE.replace("---", "—").replace("--", "–"),
        RACE.removesuffix(":10"),
        RACE.removesuffix(":10") + ":T0,4.5",
    ],
)
def test_an_id_is_found_however_it_is_posted(text):
    assert positions_in(text) == [Position.from_xgid(RACE)]


def test_two_thumbs_in_one_id():
    text = "XGID=-----DC---------------bde-:1:-1:-1:00:0:0:3:0:10"
    assert positions_in(text.replace(":-1:", "👎", 1)) == [Position.from_xgid(text)]


@pytest.mark.parametrize(
    "text",
    [
        "XGID=",
        "paste the XGID: it is well-known",
        "XGID: --- coming soon",
        "xgid=something",
        "job position ID: 2024001234",
        "what is the position ID REQUIREMENT",
        "the position id and/or/match",
        "-" * 26 + " at 10:30:00",
        "fe80-ab:0:0:1:0:0:0:0:0:1",
        "administration:consequences",
        "+13-14-15-16-17-18------19-20-21-22-23-24-+",
    ],
)
def test_ordinary_chat_is_left_alone(text):
    assert positions_in(text) == []


def test_ids_come_in_order_with_repeats_and_faults():
    first, fault, second, third = positions_in(f"{RACE}{RACE[:20]} {OTHER_RACE},{RACE}")
    assert first == third != second
    assert "26" in fault


def test_long_dashes_that_cannot_be_counted_are_named():
    assert "dashes" in positions_in("XGID=—DC—bde-:0:0:-1:00:0:0:3:0:10")[0]


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("||{}||", True),
        ("||a|| {} ||b||", False),
        ("| {} | ||||", False),
        ("|| {}", False),
        ("`a || b` ||{}||", True),
        ("```\nif a || b\n``` ||`{}`||", True),
        ("`||` {} `||`", False),
        (r"\|| ||{}||", True),
    ],
)
def test_spoilers_are_noticed(text, hidden):
    assert [found.spoilered for found in find_positions(text.format(RACE))] == [hidden]


@pytest.mark.parametrize(
    "unit", ["-", "a", "a-", ":0", "XGID=", "||", "—", "%", "Position ID: ", "`", "`` |", "4HPwATDgc/ABMA "]
)
def test_a_long_repetitive_text_hides_nothing(unit):
    """A search that backtracked would not finish."""
    assert positions_in(f"{unit * 100_000}\n\n. {RACE}")[-1] == Position.from_xgid(RACE)


@given(games(boards()), st.text(), st.text())
def test_any_id_is_found_between_any_lines(game, before, after):
    assert game in positions_in(f"{before}\n{game.to_xgid()}\n{after}")


def test_two_bare_lines_of_letters_that_make_no_id_are_chat():
    assert not list(find_positions("zzzzzzzzzzzzZA\nAAAAAAzzzzzA"))
    [found] = find_positions("zzzzzzzzzzzzZA:AAAAAAzzzzzA")
    assert found.fault
