from tests.benchmarks.ranks import rating, simulate


def test_the_better_player_usually_wins_and_playing_on_pays():
    shares = simulate(200, rating)
    assert shares["best wins"] > 0.55
    assert shares["better of two ahead"] > 0.8
    assert shares["one set wins"] < 0.05
    assert shares["three more sets help"] > 0.9
