from dataclasses import replace

import pytest

from pippish.backgammon.match import OPENING
from pippish.backgammon.typed.notation import read_play
from pippish.render.board.layout import BOTTOM, HEIGHT, Layout
from pippish.render.board.sprites import stack_height

from .test_drawing import THEME, is_near, picture


def on_the_near_row(point, place, *, home_on_left=False, flipped=False):
    y = BOTTOM - stack_height(place)
    return Layout(home_on_left).point(point), HEIGHT - y if flipped else y


@pytest.mark.parametrize("home_on_left", [False, True])
@pytest.mark.parametrize("flipped", [False, True])
def test_an_arrow_leaves_the_top_checker_of_its_point(home_on_left, flipped):
    view = {"home_on_left": home_on_left, "flipped": flipped}
    image = picture(replace(OPENING, dice=(3, 1)), play=read_play("8/5 6/5", OPENING, (3, 1)), **view)
    assert is_near(image.getpixel(on_the_near_row(8, 3, **view)), THEME.arrow)
    assert is_near(image.getpixel(on_the_near_row(6, 5, **view)), THEME.arrow)
    assert is_near(image.getpixel(on_the_near_row(8, 1, **view)), THEME.white)


def test_checkers_that_go_together_have_arrows_that_do_not_cross():
    image = picture(replace(OPENING, dice=(4, 4)), play=read_play("8/4(3) 13/9", OPENING, (4, 4)))
    assert all(is_near(image.getpixel(on_the_near_row(7, place)), THEME.arrow) for place in (1, 2, 3))


def test_the_play_made_is_drawn_in_another_ink():
    image = picture(
        replace(OPENING, dice=(3, 1)),
        play=read_play("13/9", OPENING, (3, 1)),
        instead_of=read_play("8/4", OPENING, (3, 1)),
    )
    assert is_near(image.getpixel(on_the_near_row(8, 3)), THEME.black)
