import pytest
from hypothesis import given, settings

from pippish.backgammon import Position
from pippish.backgammon.plays import legal_plays
from pippish.backgammon.position import BAR, points_of
from pippish.backgammon.shots import closed_points, entering_rolls, open_board_shots, shots
from tests.positions import OPENING, boards, position

START = Position.from_xgid(OPENING)


THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]


def brute_force_hits(game, throw):
    """Tries every order of every die, with no shortcut and none of the product's code."""

    def sequences(ours, theirs, dice):
        found = []
        for start in ({BAR} if BAR in ours else set(ours)) if dice else ():
            end = start - dice[0]
            if end > 0 and theirs.count(end) > 1:
                continue
            if end <= 0 and (max(ours) > 6 or (end < 0 and start != max(ours))):
                continue
            left = list(ours)
            left.remove(start)
            if end > 0:
                left.append(end)
            for used, hits in sequences(left, [each for each in theirs if each != end], dice[1:]):
                found.append((used + dice[0], hits | {end} if end > 0 and end in theirs else hits))
        return found or [(0, set())]

    theirs = [BAR - point for point in points_of(game.opponent) if point != BAR]
    orders = [throw * 2] if throw[0] == throw[1] else [throw, throw[::-1]]
    every = [each for order in orders for each in sequences(points_of(game.roller), theirs, order)]
    most = max(used for used, _ in every)
    return set().union(*(hits for used, hits in every if used == most))


@given(boards())
@settings(max_examples=80)
def test_shots_agree_with_brute_force(game):
    hits, found = [brute_force_hits(game, throw) for throw in THROWS], shots(game)
    assert found.at_any == sum(map(bool, hits))
    assert all(blot.ways == sum(blot.point in each for each in hits) for blot in found.blots)


def test_a_hit_that_would_leave_the_other_die_unplayable_is_no_shot():
    """With 6-1, bar/24* leaves no 6 to play, while bar/19 3/2 plays both."""
    blocked = position([BAR], [1, 7, 7, 6, 6, 8, 8])
    assert (6, 1) in shots(blocked).blots[0].rolls, "here the 1 is all that can be played"
    assert (6, 1) not in shots(position([BAR, 3], [1, 7, 7])).blots[0].rolls


def test_the_articles_tables():
    expected = dict(enumerate([11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3], start=1)) | dict.fromkeys(
        [15, 16, 18, 20, 24], 1
    )
    assert [open_board_shots(away).at_any for away in range(1, 25)] == [
        expected.get(away, 0) for away in range(1, 25)
    ]
    assert [entering_rolls(closed, 1) for closed in range(7)] == [36, 35, 32, 27, 20, 11, 0]
    assert START.pips == (167, 167)


@pytest.mark.parametrize("on_bar", range(1, 6))
@pytest.mark.parametrize("closed", [0, 2, 5, 6])
def test_entering_agrees_with_the_move_generator(on_bar, closed):
    game = position([BAR] * on_bar, [*range(1, closed + 1)] * 2 + [9])
    entered = [on_bar - legal_plays(game, throw)[0].roller[BAR] for throw in THROWS]
    assert sum(map(bool, entered)) == entering_rolls(closed_points(game), 1)
    assert entered.count(on_bar) == entering_rolls(closed, on_bar)
