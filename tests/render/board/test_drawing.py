import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from pippish.backgammon import Position
from pippish.backgammon.position import BAR, Colour, Owner
from pippish.render import alt_text, board_png
from pippish.render.board.layout import BOTTOM, MIDDLE, TOP, Layout
from pippish.render.board.sprites import stack_height
from pippish.render.board.themes import THEMES
from tests.positions import RACE, boards, games, position

THEME = THEMES["classic"]


def picture(game, **options):
    return Image.open(io.BytesIO(board_png(game, **options))).convert("RGB")


def is_near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True)) < 10


@given(games(boards()), st.booleans(), st.booleans())
@settings(max_examples=30)
def test_the_checkers_can_be_read_back_from_the_picture(game, flipped, home_on_left):
    image, layout = picture(game, flipped=flipped, home_on_left=home_on_left), Layout(home_on_left)
    near = game.turned() if flipped else game
    for number in range(1, BAR):
        ys = [TOP + stack_height(n) if number > 12 else BOTTOM - stack_height(n) for n in range(1, 6)]
        pixels = [image.getpixel((layout.point(number), y + 25)) for y in ys]
        for colour, count in (
            (near.colour, near.roller[number]),
            (near.colour.other, near.opponent[BAR - number]),
        ):
            assert sum(is_near(pixel, THEME.checker(colour)[0]) for pixel in pixels) == min(count, 5)


def test_the_rollers_home_is_at_the_bottom_right_in_their_own_colour():
    image = picture(position("11111", "6", colour=Colour.BLACK))
    assert is_near(image.getpixel((0.86 * image.width, 0.8 * image.height)), THEME.black)


@pytest.mark.parametrize(("owner", "side"), [(Owner.ROLLER, 1), (Owner.CENTRE, 0), (Owner.OPPONENT, -1)])
def test_the_cube_is_on_its_owners_side(owner, side):
    image = picture(position("6", "6", cube=2, owner=owner))
    ys = [
        y
        for y in range(TOP, BOTTOM)
        if is_near(image.getpixel((Layout(False).side_strip - 28, y)), THEME.accent)
    ]
    assert round((sum(ys) / len(ys) - MIDDLE) / 200) == side


@given(games(boards()), st.sampled_from(list(THEMES)))
@settings(max_examples=30)
def test_size_and_alt_text_are_within_limits(game, theme):
    png = board_png(game, theme=theme)
    assert len(png) <= 60_000
    assert Image.open(io.BytesIO(png)).width >= 1000
    assert len(alt_text(game)) <= 1024


def test_hidden_pips_are_hidden():
    game = Position.from_xgid(RACE)
    other = replace(game, roller=position("11111222244", "1").roller)
    footers = [
        [picture(each, show_pips=shown).crop((0, BOTTOM, 1000, BOTTOM + 100)) for each in (game, other)]
        for shown in (True, False)
    ]
    assert footers[0][0] != footers[0][1]
    assert footers[1][0] == footers[1][1]
    assert "19" not in alt_text(game, show_pips=False)


def test_alt_text_describes_the_position():
    assert "Black, 19 pips: 2 on the 3, 4 on the 2, 5 on the 1, 4 off." in alt_text(Position.from_xgid(RACE))
