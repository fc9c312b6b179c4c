from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pippish.backgammon import Offer, Position, PositionError
from pippish.backgammon.game import Action
from pippish.backgammon.typed.follow_up import read_follow_up
from pippish.render.words.terminal import plain_text
from pippish.render.words.what_if import change_note
from tests.positions import OPENING, RACE

MONEY = Position.from_xgid(OPENING)
ROLLED = replace(MONEY, dice=(4, 3))
LEAP = replace(MONEY, dice=(6, 5))
MATCH = MONEY.at_score((5, 6), length=7)
DOUBLED = replace(MATCH, offer=Offer.DOUBLE)
ON_THE_BAR = Position.from_xgid("XGID=-a-Ba-DaB--AcB---bbe-A--BA:0:0:1:54:0:0:0:0:10")
BEAR_OFF = Position.from_xgid(RACE)
REST = "with the rest played in the best way"


def as_read(words, position):
    request = read_follow_up(words, position)
    what_if = request.change.applied_to(position, lambda _, plays: plays[0])
    return plain_text([change_note(what_if, request.asks, request.chosen)]).removeprefix("What if: ")


@pytest.mark.parametrize(
    ("position", "words", "reading"),
    [
        (ROLLED, "why not 13/6?", "the play is 13/6; you asked why"),
        (ROLLED, "I went 13 to 9 and 13 to 10 last night", "the play is 13/10 13/9"),
        (ROLLED, "13/9 13/10, 24-20 24-21", "the play is 13/10 13/9 or 24/21 24/20"),
        (ROLLED, "`13/10`", f"the play is 13/10, {REST}"),
        (ROLLED, "with 6-1, 13/7 8/7?", "White rolls 6-1; the play is 13/7 8/7"),
        (ROLLED, "after 13/6 he rolls 65", "White plays 13/6, and Black rolls 6-5"),
        (ROLLED, "13/6 at dmp?", "double match point; the play is 13/6"),
        (ROLLED, "should I double", "before the roll"),
        (ROLLED, "midpoint to the 6 with one checker?", "the play is 13/6"),
        (LEAP, "play the back man to the mid?", "the play is 24/13"),
        (
            LEAP,
            "running one all the way?",
            "the play is 24/13",
        ),
        (MONEY, "money game but how about 3 away 3 away", "3-away v 3-away"),
        (ON_THE_BAR, "bar 20 11/7", "the play is bar/20 11/7*"),
        (ON_THE_BAR, "come in bar/20 then hit 11/7*", "the play is bar/20 11/7*"),
        (ON_THE_BAR, "bar/20 or 11/7*", f"the play is bar/20 or 11/7*, {REST}"),
        (MATCH, "tied 4-4?", "3-away v 3-away"),
        (ON_THE_BAR, "11/7*", f"the play is 11/7*, {REST}"),
        (ON_THE_BAR, "why not hit?", "the play is the best that hits; you asked why"),
        (MONEY, "24-23 13-10", "White rolls 3-1; the play is 24/23 13/10"),
        (MONEY, "after 31: 8/5 6/5, 62", "White plays 8/5 6/5, and Black rolls 6-2"),
        (MONEY, "what about a 6-5?", "White rolls 6-5"),
        (MONEY, "Double fives?", "White rolls 5-5"),
        (MONEY, "say he rolls three and two", "White rolls 3-2"),
        (MONEY, "it’s 1-1", "White rolls 1-1"),
        (MONEY, "65 at 3a5a", "White is 3-away v 5-away; White rolls 6-5"),
        (MONEY, "he was 2 away and I was 4", "White is 4-away v 2-away"),
        (MONEY, "gammon go?", "White is 2-away v 1-away Crawford"),
        (MONEY, "is it a dobule at 4a1a", "White is 4-away v 1-away post-Crawford"),
        (MONEY, "I was trailing 1-3 in a 5 pointer", "White is 4-away v 2-away"),
        (MONEY, "with jacoby?", "the Jacoby rule"),
        (MONEY, "what if he's on roll", "Black is on roll"),
        (MONEY, "is it a redouble?", "White holds 2"),
        (MONEY, "redouble to 8?", "White holds 4"),
        (MONEY, "white 2", "White holds 2"),
        (MONEY, "what about black 4?", "Black holds 4"),
        (MONEY, "white 4-2", "White rolls 4-2"),
        (MONEY, "if black had the cube on 4?", "Black holds 4"),
        (MONEY, "say the checker on the 8 was on the 9", "White moves 1 from its 8 point to its 9 point"),
        (MATCH, "and at 4-2?", "White is 3-away v 5-away"),
        (MATCH, "it's 1-1", "6-away v 6-away"),
        (MATCH, "black leads 5-1", "White is 6-away v 2-away"),
        (MATCH, "what about 4-2", "White rolls 4-2"),
        (MATCH, "65 at 4-2", "White is 3-away v 5-away; White rolls 6-5"),
        (MATCH, "money with the cube on my side", "money; White holds 2"),
        (DOUBLED, "I was 2 away and he was 4 away", "White is 4-away v 2-away"),
        (BEAR_OFF, "what if I had one more on the ace point", "Black has 1 more on its 1 point"),
        (BEAR_OFF, "what if white rolls 66", "White is on roll; White rolls 6-6"),
    ],
)
def test_changes(position, words, reading):
    assert as_read(words, position) == reading


@pytest.mark.parametrize("mark", [":", ".", " -", ")", ";", ",", " =", "!", " ->", " —", ""])
def test_the_dice_before_a_play_may_end_in_any_mark(mark):
    assert as_read(f"6-1{mark} 13/7 8/7", ROLLED) == "White rolls 6-1; the play is 13/7 8/7"


@pytest.mark.parametrize(
    ("words", "asks"),
    [
        ("so is it a take?", "verdict"),
        ("d/t or d/p", "verdict"),
        ("Whyyy", "why"),
        ("thanks, but I don't get it", "why"),
        ("no way that's a take", "why"),
        ("roll this one out", "rollout"),
        ("how many market losers?", "rolls"),
        ("at which scores is it a pass?", "scores"),
        ("how many shots is that?", "shots"),
        ("kieth count", "methods"),
        ("show me all 21 rolls", "rolls"),
        ("how many of 36 hit my blot", "shots"),
        ("chuck me the xgid", "ids"),
        ("gnu id pls", "ids"),
        ("what would you have for breakfast?", "help"),
        ("is it a take with better timing?", "help"),
    ],
)
def test_questions(words, asks):
    assert read_follow_up(words, MONEY).asks == asks


CHAT = """
    white | thanks | easy take | nice shot | I lost money | not for love or money | 70 | 65% seems high | 3-7
    | 50/50 | 10/10 | 1/2 | 24/7 | white has 15 | I won 5-2 last night | see you at 6:30 | the market is closed
    | keith is coming at 7 | who wants to play? | that is why I never play on my phone | I'm away 24/8 so count me out
"""


@pytest.mark.parametrize("position", [ROLLED, MATCH])
@pytest.mark.parametrize("words", [each.strip() for each in CHAT.split("|")])
def test_chat(words, position):
    assert read_follow_up(words, position).asks == "chat"


@pytest.mark.parametrize(
    ("position", "words", "says"),
    [
        (ROLLED, "13/5?", "not a legal play of 4-3"),
        (ROLLED, "why not hit?", "No legal play of 4-3 hits"),
        (ROLLED, "13/6, 24/20 24/21, 13/9 13/10 or 8/4 8/5", "up to 3 plays"),
        (MONEY, "at 4-2", "match's length"),
        (MONEY, "I'm 3 away", "both players' scores"),
        (MONEY, "65 or 64?", "one roll at a time"),
        (MATCH, "at 7-2", "already won"),
    ],
)
def test_a_fault_is_named(position, words, says):
    with pytest.raises(PositionError, match=says):
        as_read(words, position)


PIECES = (
    "why,at,I,he,black,rolls,after,13/6,24/20,bar/22*,6-5,4-2,3a5a,0,2,7,99,away,to,point match,cube,owns,on,the,"
    "checker,from,move,redouble,money,jacoby,crawford,dmp,hit,make,?,before the roll,on roll,all,off"
)


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES.split(",")), max_size=7).map(" ".join), min_size=20, max_size=20
    ),
    st.sampled_from([MONEY, ROLLED, MATCH, DOUBLED, ON_THE_BAR, BEAR_OFF]),
)
def test_any_words_give_a_reading_or_a_sentence(sentences, position):
    for words in sentences:
        try:
            what_if = read_follow_up(words, position).change.applied_to(position, lambda _, plays: plays[0])
            said = f"{plain_text([change_note(what_if)])}."
        except PositionError as fault:
            said = str(fault)
        assert said.endswith(".")


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("refused the cube. error?", Action.PASS),
        ("gave up the point rather than take. how bad", Action.PASS),
        ("online blitz, i accepted. how big a blunder", Action.TAKE),
        ("cashed this, should i be kicking myself", Action.DOUBLE),
        ("forgot to even think about the cube and rolled. how bad", Action.NO_DOUBLE),
        ("cost of waiting a turn before i cube?", Action.NO_DOUBLE),
    ],
)
def test_the_action_that_is_costed_is_the_one_that_was_taken(words, action):
    assert read_follow_up(words, BEAR_OFF).chosen is action


def test_a_count_of_checkers_is_not_read_as_a_point():
    change = read_follow_up("imagine he's got three men on my 4 point", MONEY).change
    assert change.applied_to(MONEY).after.opponent[21] == 3
