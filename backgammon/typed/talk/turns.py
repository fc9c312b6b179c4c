"""Puts the rolls, plays and dances that a sentence mentions in order: what happens, and then what is to be graded."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...ideas.features import BLOTS_NEXT_TURN
from ...position import Colour, Dice, Position, PositionError
from ..named_plays import Wanted, fitting_plays
from ..what_if import Dances, Happening, Rolls
from .people import PERSON, last_person
from .sentence import Sentence, Span, any_of

_DANCES = any_of(
    r"(?:dances?|danced|fans?|fanned|flunks?|flunked|bricks?|bricked"
    r"|no entry for (?:him|her)|whiffs?|stays? (?:out|on the bar)|stayed (?:out|on the bar)"
    r"|(?:doesnt|dont|didnt|cant|fails? to|failed to) (?:enter|come in|get in))(?: again| on the bar)?"
)
_ASKS_THE_ODDS = r"\b(?:how (?:often|many|likely)|odds|chances?|probability|percent)\b"
_THE_BEST_PLAY = (
    rf"\b(?:after|(?:{PERSON} )?(?:make|makes|play|plays)) (?:the|your|that|this) "
    rf"(?:(?:best|top|right|correct|bots) )?(?:play|move)\b(?=,| and| then| {PERSON}| what| does| is| do)"
    r"|\bafter (?:that|this)(?=,| he| she| what| does| is)"
)
_VERSUS = any_of("or|versus|than|instead|not|over|against|but|compared?|to(?= \\d+/)")
_ITS_COST = any_of("equity|lose|loses|cost|costs|error|how bad|worse")
_THEN = any_of(r"then|after|next|repl\w+|respon\w+|comes? back|answers?|followed by")
_ASKS_WHAT_FOLLOWS = any_of(
    r"(?:he|she|they|opponent) (?:have|has|get|gets) a (?:re)?(?:cube|double|cash)"
    r"|(?:he|she|they|opponent) (?:re)?(?:doubles?|cubes?|cash)"
    r"|(?:his|her) (?:cube action|reply|best)|then what|now what"
)


class Mention(NamedTuple):
    span: Span
    what: Happening


def find_dances(sentence: Sentence) -> list[Mention]:
    mentions = []
    for found in list(re.finditer(_DANCES, sentence.rest)):
        lead = sentence.leading_up_to(found.start())
        has_a_subject = re.search(rf"(?:{PERSON}|\ba|\band)(?: \w+)? $", lead) or re.search(PERSON, found[0])
        if has_a_subject and not re.search(_ASKS_THE_ODDS, lead):
            sentence.remove(found)
            mentions.append(Mention(Span(*found.span()), Dances()))
    if found_best := sentence.take(_THE_BEST_PLAY):
        mentions.append(Mention(Span(*found_best.span()), Wanted()))
    return mentions


def in_order(
    mentions: list[Mention], sentence: Sentence, position: Position
) -> tuple[tuple[Happening, ...], tuple[Wanted, ...]]:
    """Returns what happens, and the plays to grade after it. Raises PositionError for rolls that are alternatives."""
    turns = _Turns(sentence, position, position.colour, position.dice)
    for mention in sorted(mentions, key=lambda each: each.span):
        turns.add(mention)
    if turns.is_last_play_made:
        turns.make_the_play()
    return tuple(turns.happenings), tuple(turns.plays)


@dataclass
class _Turns:
    sentence: Sentence
    position: Position
    on_roll: Colour
    dice: Dice | None
    happenings: list[Happening] = field(default_factory=list)
    plays: list[Wanted] = field(default_factory=list)  # These are the rivals for the present turn.
    last: Span | None = None
    plays_start: int = 0

    @property
    def is_last_play_made(self) -> bool:
        if len(self.plays) != 1:
            return False
        is_after = re.search(
            r"\b(?:after|once)\b(?: [\w:-]+){0,4} $", self.sentence.whole[: self.plays_start]
        )
        is_asked_about = (
            self.sentence.has(_ITS_COST)
            or self.sentence.has(BLOTS_NEXT_TURN.words)
            or self.sentence.has(r"\bshots?\b")
        )
        follows = re.search(_ASKS_WHAT_FOLLOWS, self.sentence.whole[self.plays_start :])
        return self.plays == [Wanted()] or bool(follows or (is_after and not is_asked_about))

    def add(self, mention: Mention) -> None:
        between = self.sentence.whole[self.last.end if self.last else 0 : mention.span.start]
        who = last_person(between, self.position)
        if isinstance(mention.what, Wanted):
            self._add_play(mention.what, mention.span, between, who)
        elif isinstance(mention.what, Rolls):
            self._add_roll(mention.what, between, who)
        else:
            if self.plays or (self.dice and who is not self.on_roll):
                self.make_the_play()
            self._pass_the_turn(mention.what)
        self.last = mention.span

    def _add_roll(self, roll: Rolls, between: str, who: Colour | None) -> None:
        is_by_the_other = who is self.on_roll.other
        is_later = bool(re.search(_THEN, between)) or (bool(self.plays) and self.is_last_play_made)
        has_rolled = bool(self.happenings) and isinstance(self.happenings[-1], Rolls)
        follows_a_turn = (self.plays or has_rolled) and (is_by_the_other or is_later)
        follows_this_roll = self.dice and not self.last and is_by_the_other and self.sentence.has(_THEN)
        if follows_a_turn or follows_this_roll:
            self.make_the_play()
        elif has_rolled and sorted(roll.dice or ()) != sorted(self.dice or ()):
            raise PositionError("Ask about one roll at a time, or say `all rolls`.")
        if who is self.on_roll.other and self.happenings and not isinstance(self.happenings[-1], Rolls):
            raise PositionError(f"Say what {self.on_roll.value} rolls first.")
        self.happenings.append(roll)
        self.dice = roll.dice

    def _add_play(self, wanted: Wanted, span: Span, between: str, who: Colour | None) -> None:
        is_a_rival = re.search(_VERSUS, between)
        if (
            self.plays
            and not is_a_rival
            and who is self.on_roll.other
            and re.search(rf"{PERSON}(?<!his)(?<!him)(?<!her)(?: \w+)? $", between)
        ):
            self.make_the_play()
        if not self.plays:
            self.plays, self.plays_start = [wanted], span.start
            return
        both = Wanted(self.plays[-1].legs + wanted.legs, self.plays[-1].aims + wanted.aims)
        is_one_phrase = not re.search(r"[,.;?!]", between) and bool(wanted.aims or self.plays[-1].aims)
        if not is_a_rival and (is_one_phrase or self._can_be_played(both)):
            self.plays[-1] = both
        else:
            self.plays.append(wanted)

    def _can_be_played(self, wanted: Wanted) -> bool:
        """Only the first turn's board is known. Later moves that are side by side are taken for one play."""
        if self.on_roll is not self.position.colour or any(
            not isinstance(each, Rolls) for each in self.happenings
        ):
            return True
        try:
            return bool(fitting_plays(wanted, replace(self.position, dice=self.dice, offer=None)))
        except PositionError:
            return False

    def make_the_play(self) -> None:
        if len(self.plays) > 1:
            raise PositionError("Follow one play at a time.")
        self._pass_the_turn(self.plays[0] if self.plays else Wanted())

    def _pass_the_turn(self, happening: Happening) -> None:
        self.happenings.append(happening)
        self.on_roll, self.dice, self.plays = self.on_roll.other, None, []
