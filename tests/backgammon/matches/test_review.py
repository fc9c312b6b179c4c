from dataclasses import replace

from pippish.backgammon import Basis, Chances, RankedPlay, Ranking
from pippish.backgammon.files.mat import read_match_text
from pippish.backgammon.game import Action
from pippish.backgammon.matches.grades import Grade
from pippish.backgammon.matches.review import Judge, review_of
from pippish.render.words.review import summary
from pippish.render.words.terminal import plain_text
from tests.matches import game_text, match_text, race

MATCH = read_match_text(match_text(game_text(["31: 8/5 6/5", "42: 8/4 6/4", "65: 24/13", "65: 24/13"])))


def test_many_missed_doubles_and_none_made_raise_doubt_that_there_was_a_cube():
    missed = [Grade(turn, 0.1, counts=True) for turn in MATCH.decisions() if turn.action is Action.NO_DOUBLE]
    assert "Nobody ever doubled" in review_of(MATCH, missed, Judge.ENGINE).heading.notes[0]
    assert not review_of(MATCH, missed[:1], Judge.ENGINE).heading.notes


def test_the_summarys_score_stops_at_the_length_of_the_match():
    won = replace(MATCH, heading=replace(MATCH.heading, score=(3, 23)))
    assert "1 game · 3–7" in plain_text(summary(review_of(won, [], Judge.ENGINE)))


def test_the_chart_follows_whites_chance_whoever_is_on_roll():
    def winning(turn):
        return Grade(turn, 0, True, Ranking(Basis.ENGINE, (RankedPlay(turn.play, 1.0, Chances(1.0)),)))

    for match, level in ((MATCH, 0.5), (read_match_text(race()), 0)):
        white, black, *_ = review_of(match, list(map(winning, match.turns[:2])), Judge.ENGINE).course
        assert black.standing < level < white.standing
