"""Reads a reply to an answer: what it changes, which plays it names and what it asks. Anything else is chat.

Each finder takes the words that it understands. What is left then shows whether the reply was about the position.
"""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from ..position import Position, PositionError
from .notation import read_dice
from .talk import questions
from .talk.checkers import find_checker_changes
from .talk.cubes import find_cube, find_rule
from .talk.people import find_who_is_on_roll
from .talk.plays import Run, as_plays, find_aim, find_runs, fits, joined_halves
from .talk.questions import Asks
from .talk.rolls import find_rolls
from .talk.scores import find_bare_score, find_stated_score
from .talk.sentence import Sentence
from .what_if import NO_DICE, Change

LONGEST = 300  # Characters.

_BEFORE_THE_ROLL = (Asks.ROLLS, Asks.SCORES, Asks.METHODS)
_ABOUT_THE_CUBE = (
    r"\b(?:redouble|cube action|too good|(?:a|i|he|you|to) (?:double|cube)|a (?:take|pass|drop))\b(?! \d)"
)
_UNREAD_FIGURE = r"(?<![\d.])\d+(?![\d.]*(?:%| ?percent| pips?| shots?)|\.\d)"


@dataclass(frozen=True, slots=True)
class Request:
    asks: Asks
    change: Change = Change()  # noqa: RUF009 (a Change is frozen)


class _Evidence(IntEnum):
    """How surely what was found is about the position."""

    WEAK = 1  # Chat has such words and figures too, as in "for money" or "5-2".
    STRONG = 2  # Only backgammon has them, as in "3a5a", but they may tell of another game.
    CERTAIN = 3  # It is a legal play in this position.


def read_follow_up(text: str, position: Position) -> Request:
    """Raises PositionError for a request that is plainly meant and has a fault. `Change` may find others."""
    if len(text) > LONGEST:
        return Request(Asks.CHAT)
    sentence = Sentence(text)
    try:
        change, evidence = _find_change(sentence, position)
    except PositionError:
        if _is_meant(sentence, _Evidence.WEAK):
            raise
        return Request(Asks.CHAT)
    asks = questions.find_question(sentence)
    if asks in (None, Asks.WHY, Asks.VERDICT) and not change.play and (position.dice or change.dice):
        change = _with_aim(change, sentence, position)
    if change == Change() and not _asks_outright(sentence, asks):
        return _unread(sentence)
    if not _is_meant(sentence, evidence):
        return _unread(sentence)
    # To drop a figure would be to answer another question, except where it describes the board or asks for a panel.
    if (
        asks in (None, Asks.VERDICT)
        and not (change.play or change.checkers)
        and sentence.find(_UNREAD_FIGURE)
    ):
        return _unread(sentence)
    is_before_the_roll = asks in _BEFORE_THE_ROLL or sentence.has(_ABOUT_THE_CUBE)
    if is_before_the_roll and position.dice and not (change.dice or change.play or change.aim):
        change = replace(change, dice="none")
    return Request(asks or Asks.VERDICT, change)


def _find_change(sentence: Sentence, position: Position) -> tuple[Change, _Evidence]:
    """The finders go from the least ambiguous to the most, since `4-2` can be a score, a move or dice."""
    on_roll = find_who_is_on_roll(sentence, position)
    position = Change(on_roll=on_roll).applied_to(position).after
    score = find_stated_score(sentence, position)
    checkers = find_checker_changes(sentence, position)
    runs = find_runs(sentence, position)
    cube = find_cube(sentence, position)
    change = Change(
        checkers,
        score or find_bare_score(sentence, position),
        cube,
        on_roll=on_roll,
        jacoby=find_rule(sentence, "jacoby"),
        beavers=find_rule(sentence, "beavers"),
    )
    if (change.jacoby or change.beavers) and position.away and not change.score:
        change = replace(change, score="money")
    change = _with_rolls(change, sentence, runs)
    if runs:
        return _with_plays(change, runs, position)
    return change, _Evidence.STRONG if _is_technical(change, sentence) else _Evidence.WEAK


def _is_technical(change: Change, sentence: Sentence) -> bool:
    signs = [
        change.checkers,
        change.cube and sentence.has(r"\bcube\b"),
        change.dice and sentence.has(r"\broll(?:s|ed)?\b"),
        re.match(r"\d+a", change.score),
        questions.has_jargon(sentence),
    ]
    return any(signs)


def _with_rolls(change: Change, sentence: Sentence, runs: list[Run]) -> Change:
    rolls = find_rolls(sentence)
    if runs and runs[0].is_made and rolls and rolls[-1].place > runs[0].place:
        change = replace(change, reply=rolls.pop().dice)
    if len({frozenset(roll.dice) for roll in rolls}) > 1:
        raise PositionError("Ask about one roll at a time, or say `all rolls`.")
    return replace(change, dice=rolls[0].dice) if rolls else change


def _with_plays(change: Change, runs: list[Run], position: Position) -> tuple[Change, _Evidence]:
    if change.dice and change.dice not in NO_DICE:
        position = replace(position, dice=read_dice(change.dice), offer=None)
    play, *rivals = (play for run in joined_halves(runs, position) for play in as_plays(run, position))
    change = replace(change, play=play, rivals=tuple(rivals), makes_play=runs[0].is_made and not rivals)
    is_one_plain_move = re.fullmatch(r"\d+/\d+", play) and not rivals
    if fits(play.split(), position):
        return change, _Evidence.STRONG if is_one_plain_move else _Evidence.CERTAIN
    return change, _Evidence.WEAK if is_one_plain_move else _Evidence.STRONG


def _with_aim(change: Change, sentence: Sentence, position: Position) -> Change:
    if position.contact and questions.is_a_question(sentence) and (aim := find_aim(sentence)):
        return replace(change, aim=aim, makes_play=False)
    return change


def _asks_outright(sentence: Sentence, asks: Asks | None) -> bool:
    """A remark such as "easy take" or "nice shot" asks nothing, though "keith count" alone does."""
    if asks is Asks.VERDICT:
        return questions.is_a_question(sentence) or (
            questions.is_a_request(sentence) and not sentence.strange_words
        )
    if asks is None or (questions.is_a_pleasantry(sentence) and not questions.is_a_request(sentence)):
        return False
    return asks is not Asks.SHOTS or questions.is_a_request(sentence) or sentence.has(r"^shots?\b|\bcount\b")


def _is_meant(sentence: Sentence, evidence: _Evidence) -> bool:
    """The surer the evidence, and the more plainly it asks, the more strange words a reply may have."""
    if evidence is _Evidence.CERTAIN:
        return True
    is_request = questions.is_a_request(sentence)
    if questions.is_a_story(sentence) and not (is_request and evidence is _Evidence.STRONG):
        return False
    if evidence is _Evidence.STRONG:
        return len(sentence.strange_words) <= (5 if is_request else 2)
    if is_request:
        return len(sentence.strange_words) <= 2
    return not sentence.strange_words and not questions.is_a_pleasantry(sentence)


def _unread(sentence: Sentence) -> Request:
    is_for_the_bot = questions.is_a_question(sentence) and not questions.is_a_story(sentence)
    has_words = sentence.has(r"[a-z]{2}")
    return Request(Asks.HELP if (is_for_the_bot and has_words) or sentence.has(r"^help\b") else Asks.CHAT)
