"""Positions for tests: a terse literal, some known IDs, and Hypothesis strategies."""

from dataclasses import replace

from hypothesis import strategies as st

from pippish.backgammon.position import BAR, Colour, Offer, Owner, Position, side

# Black on roll with 19 pips against 38: the EPC article's first example, a double and a take.
RACE = "XGID=-----DC---------------bde-:0:0:-1:00:0:0:3:0:10"
OTHER_RACE = "XGID=--A-CCB---------------ded-:0:0:1:00:0:0:3:0:10"
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


def position(roller, opponent, *, away=None, crawford=False, **state):
    """Each side is a list of points, or a string with one digit a checker."""
    made = Position(side(map(int, roller)), side(map(int, opponent)), **state)
    return made.at_score(away, crawford=crawford) if away else made


def xgid(*sides, **state):
    return position(*sides, **state).to_xgid()


dice = st.tuples(st.integers(1, 6), st.integers(1, 6))


@st.composite
def boards(draw):
    roller = draw(st.lists(st.integers(1, BAR), min_size=1, max_size=15))
    free = [point for point in range(1, BAR) if BAR - point not in roller] + [BAR]
    stacks = draw(st.lists(st.tuples(st.sampled_from(free), st.integers(1, 2)), min_size=1, max_size=10))
    return position(roller, [point for point, height in stacks for _ in range(height)][:15])


def races(furthest=8, most=9):
    points = st.lists(st.integers(1, furthest), min_size=1, max_size=most)
    return st.builds(position, points, points)


@st.composite
def games(draw, checkers):
    """Draws those checkers with any cube, dice, score and seat."""
    game = replace(
        draw(checkers),
        cube=draw(st.sampled_from([1, 2, 4, 64])),
        owner=draw(st.sampled_from(Owner)),
        colour=draw(st.sampled_from(Colour)),
        cube_limit=draw(st.sampled_from([1, 256, 1024])),
        jacoby=draw(st.booleans()),
        beavers=draw(st.booleans()),
        dice=draw(st.none() | dice),
    )
    if not game.dice and game.owner is not Owner.OPPONENT:
        game = replace(game, offer=draw(st.none() | st.sampled_from(Offer)))
    away = draw(st.none() | st.tuples(st.integers(1, 9), st.integers(1, 30)))
    return game.at_score(away, crawford=1 in away and draw(st.booleans())) if away else game
