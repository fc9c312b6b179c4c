"""The Python names that the manual shows, and what their values hold."""

from dataclasses import FrozenInstanceError
from importlib import import_module
from inspect import signature

import pytest

from pippish.backgammon import Analysis, Found, Position, PositionError, analyse, find_positions
from pippish.render import alt_text, board_png

RACE = "XGID=-----DC---------------bde-:0:0:-1:00:0:0:3:0:10"
MODULES = {
    "pippish.backgammon": (
        "Analysis Basis Chances Colour ContactCounts Counts CubeAction Dice Estimate FormulaError Found MethodName "
        "Move Offer Owner PippishCheck Play Position PositionError RankedPlay Ranking Side SideCount Solution "
        "Verdict analyse find_positions"
    ),
    "pippish.cogs": "setup teardown",
    "pippish.render": "ThemeName alt_text board_png",
}


def lacking(thing, names):
    return [name for name in names.split() if not hasattr(thing, name)]


@pytest.mark.parametrize("module", MODULES)
def test_the_names_can_be_imported(module):
    assert not lacking(import_module(module), MODULES[module])


@pytest.mark.parametrize(
    ("function", "positional", "keywords"),
    [
        (analyse, "position", "including"),
        (find_positions, "text", ""),
        (board_png, "position", "theme home_on_left flipped show_pips play"),
        (board_png, "position", "instead_of"),
        (Position.from_ogid, "text", ""),
        (Position.to_ogid, "self", ""),
        (alt_text, "position", "show_pips"),
        (Position.from_xgid, "text", ""),
        (Position.from_gnubg_id, "text", ""),
        (Position.at_score, "self away", "crawford length"),
        (
            Position,
            "roller opponent cube owner dice offer score match_length crawford jacoby beavers cube_limit colour",
            "",
        ),
        (Found, "text position fault spoilered", ""),
        (Analysis, "position counts solution ranking", ""),
    ],
)
def test_the_arguments(function, positional, keywords):
    names = list(signature(function).parameters)
    assert names[: len(positional.split())] == positional.split()
    signature(function).bind(*positional.split(), **dict.fromkeys(keywords.split()))


def test_what_an_analysis_holds():
    analysis = analyse(Position.from_xgid(RACE))
    counts, solution = analysis.counts, analysis.solution
    ranking = analyse(Position.from_xgid(RACE.replace(":00:", ":21:"))).ranking
    play = ranking.plays[0].play
    for thing, names in [
        (analysis, "position counts solution ranking beyond_table"),
        (analysis.position, "sides names pips off away finished contact is_race named_taker"),
        (analysis.position, "turned to_xgid to_gnubg_id"),
        (counts, "position sides verdict at_the_board why_this_method"),
        (counts.sides[0], "checkers pips pippish epc wastage estimate"),
        (counts.sides[0].pippish, "profile failure passed"),
        (counts.sides[0].estimate, "rule sum pips"),
        (counts.verdict, "name title count working double redouble take beaver last_take action"),
        (solution, "basis chances no_double double_take double_pass beavers error is_beaver equity action"),
        (
            solution,
            "doubling_gain taking_gain doubling_is_close taking_is_close doubling_loss taking_loss loss",
        ),
        (solution.chances, "win gammon backgammon turned"),
        (solution.action, "doubles takes"),
        (ranking, "basis plays error loss"),
        (ranking.plays[0], "play equity chances"),
        (play, "moves roller opponent journeys applied_to"),
        (play.moves[0], "start end die hit"),
    ]:
        assert not lacking(thing, names)
    assert (counts.verdict.name, solution.basis, solution.action.name) == ("epc", "solved", "DOUBLE_TAKE")
    assert type(counts)(analysis.position) == counts
    assert type(counts.sides[0])(analysis.position.roller) == counts.sides[0]
    assert len({analysis, analyse(analysis.position)}) == 1
    with pytest.raises(FrozenInstanceError):
        analysis.solution = None


@pytest.mark.parametrize(
    ("enum", "members"),
    [
        ("Colour", "WHITE BLACK"),
        ("Owner", "CENTRE ROLLER OPPONENT"),
        ("Offer", "DOUBLE BEAVER RACCOON"),
        ("CubeAction", "NO_DOUBLE DOUBLE_TAKE DOUBLE_PASS TOO_GOOD"),
        ("Basis", "EXACT SOLVED ENGINE"),
    ],
)
def test_the_enums(enum, members):
    assert not lacking(getattr(import_module("pippish.backgammon"), enum), members)


@pytest.mark.parametrize("theme", ["classic", "midnight", "contrast"])
def test_a_theme_is_named_by_plain_text(theme):
    assert board_png(Position.from_xgid(RACE), theme=theme).startswith(b"\x89PNG")


def test_a_position_error_is_a_value_error():
    assert issubclass(PositionError, ValueError)
