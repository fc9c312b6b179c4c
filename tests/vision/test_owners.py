import numpy as np

from pippish.vision.counting import Pile
from pippish.vision.owners import Owners

WHITE, RED, BRASS = (250, 250, 240), (200, 20, 20), (125, 145, 12)


def pile(count, colour):
    return Pile(np.eye(16)[count] * 0.99 + np.eye(16)[0] * 0.01, np.array(colour, float))


def test_a_hinge_on_the_bar_is_no_checker_but_a_checker_there_is():
    points = [pile(2, WHITE), pile(3, RED), *[pile(0, BRASS)] * 22]
    *_, hinge, checker = Owners.of(points).without_strangers([*points, pile(1, BRASS), pile(1, RED)])
    assert hinge.odds[0] > 0.9
    assert checker.odds[1] > 0.9


def test_one_colour_alone_has_no_two_sides():
    assert Owners.of([pile(2, RED), pile(3, RED)]) is None
