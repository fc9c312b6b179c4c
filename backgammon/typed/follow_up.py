"""Reads a member's words about a position: what they change, which plays they name and what they ask.

Each finder takes the words that it understands. What is left shows whether they were chat, and whether any word
about the game would be dropped, in which case they are not answered.
"""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from ..edits import edited
from ..game import Action
from ..ideas.features import RACE
from ..match import OPENING
from ..methods.verdict import MethodName
from ..position import Owner, Position, PositionError
from .named_plays import Wanted
from .notation import written
from .score import MONEY
from .talk import questions
from .talk.checkers import find_edits
from .talk.cube_actions import find_chosen
from .talk.cubes import find_cube, find_rule
from .talk.described import find_aims
from .talk.figures import Figure, find_features, find_verdicts_figures
from .talk.openings import find_nactation, names_an_opening
from .talk.people import find_who_is_on_roll
from .talk.plays import find_written_plays, fits
from .talk.questions import SUPPOSING, Asks
from .talk.race import find_race_change
from .talk.rolls import find_rolls, has_a_roll
from .talk.scores import find_bare_score, find_stated_score
from .talk.sentence import Sentence, Span
from .talk.spoken_moves import find_spoken_moves
from .talk.stories import is_a_story, is_an_export, set_stories_aside
from .talk.turns import Mention, find_dances, in_order
from .talk.words import MEANINGFUL
from .what_if import Change, Rolls

LONGEST = 300  # Characters.

_BEFORE_THE_ROLL = (Asks.ROLLS, Asks.SCORES, Asks.METHODS)
_ABOUT_THE_CUBE = (
    r"\b(?:redouble|cube action|too good|(?:a|i|he|you|to) (?:double|cube)"
    r"|a (?:take|pass|drop))\b(?![ -]\d|[ -]hit)"
)
_NARRATES_AN_ORDER = (
    r"\b(?:i|we|he|she|they) (?:will|ll|should|might|had|have to|need to|gotta|cant|didnt|did)\b"
    r"|\b(?:ill|gonna|gotta)\b(?! take| play)"
)
_THE_TARGET = (
    r"\b(?:at|on) (?:the|his|her|my|that|those) (?:blots?|checker)(?: on (?:the|my|his) \d+(?: point)?)?"
)
_IS_PARTICULAR = r"\b(?:the|my|his|her|both) (?:\d+|second checker)\b|\d point\b|\d/\d"
# Figures such as these tell of the answer, and so change nothing.
_QUOTED_FIGURES = (
    r"[\d.]+ ?(?:%|percent|shots?\b|ply\b)|\d*\.\d+|\b(?:at|this|the|that|match) (?:\w+ )?score\b"
    r"|\b(?:the|whole|no|any|your|good|fair|my) point\b(?! on)"
    r"|\btoo loose\b|\bright away\b|\b(?:run|ran) me\b|\bwhole roll\b"
    r"|\b(?:out of|in) 36\b|\bthe 1\b(?! point)|\b(?:on|off) the board\b|\bover the board\b|\bmy own\b"
)


@dataclass(frozen=True, slots=True)
class Request:
    asks: Asks
    change: Change = Change()  # noqa: RUF009 (a Change is frozen)
    chosen: Action | None = None  # The cost of this cube action was asked.
    figures: tuple[str, ...] = ()  # These name the figures and features that were asked about.
    method: MethodName | None = None  # This count was asked about by name.
    unused: tuple[str, ...] = ()  # These words about the game could not be used, so it asks for help.
    nearest: Asks = Asks.VERDICT  # It would ask for this without them.


class _Evidence(IntEnum):
    """How surely what was found is about the position."""

    WEAK = 1  # Chat has such words and figures too, as in "for money" or "5-2".
    STRONG = 2  # Only backgammon has them, as in "3a5a", but they may tell of another game.
    CERTAIN = 3  # It is a legal play in this position.


def read_follow_up(text: str, position: Position) -> Request:
    """Reads a reply. Raises PositionError for one that is plainly meant and has a fault. `Change` may find others."""
    return _Reading(text, position, is_a_post=False).request() if len(text) <= LONGEST else Request(Asks.CHAT)


def read_posts_words(text: str, position: Position) -> Request:
    """Reads the words that came with a position, as a reply would be read. A story asks for the plain verdict."""
    if len(text) > LONGEST or is_an_export(text):
        return Request(Asks.VERDICT)
    request = _Reading(text, position, is_a_post=True).request()
    if request.asks in (Asks.CHAT, Asks.IDS) or (request.asks is Asks.HELP and not request.unused):
        return Request(Asks.VERDICT)
    return request


def is_about_an_opening(text: str) -> bool:
    """Says whether some words with no position give one, as `21S-64` does. They can then be read about any game."""
    try:
        change = read_follow_up(text, OPENING).change
    except PositionError:
        return names_an_opening(Sentence(text))
    return change.restart and bool(change.happenings)


class _Reading:
    def __init__(self, text: str, position: Position, *, is_a_post: bool) -> None:
        self._text, self._position, self._is_a_post = text, position, is_a_post
        self._sentence = Sentence(text)
        self._evidence = _Evidence.WEAK
        self._excused: list[Span] = []  # Words that are left over in these clauses change nothing.

    def request(self) -> Request:
        try:
            request = self._found()
        except PositionError:
            is_an_aside = (
                self._is_a_post
                and self._evidence is _Evidence.WEAK
                and not questions.is_a_request(self._sentence)
            )
            if self._is_meant() and not is_an_aside:
                raise
            return Request(Asks.CHAT)
        if not request or not self._is_meant():
            return self._unread()
        if unused := self._unused():
            is_asked = questions.is_a_request(self._sentence) or request.change.named
            if not is_asked and self._evidence is not _Evidence.CERTAIN:
                return Request(Asks.CHAT)
            return replace(request, asks=Asks.HELP, unused=unused, nearest=request.asks)
        return request

    def _found(self) -> Request | None:
        text, opening = find_nactation(self._text)
        sentence = self._sentence = Sentence(text)
        sweeping = questions.find_sweeping_question(sentence, self._position)
        if sweeping and sweeping[0].is_an_order:
            return self._order(*sweeping)
        self._excused = set_stories_aside(sentence, is_a_post=self._is_a_post)
        if sweeping:
            return self._flips(sweeping[1])
        is_request = questions.is_a_request(sentence)
        of_the_odds = questions.find_question_of_the_odds(sentence)
        figures = find_verdicts_figures(sentence)
        chosen = find_chosen(sentence, self._position) if is_request and not figures else None
        change = self._change(opening, describes=is_request or self._proposes_a_play())
        method = next((name for name in MethodName if sentence.has(rf"\b{name}")), None)
        asks = questions.find_question(sentence)
        figures += find_features(sentence)
        if asks is Asks.SHOTS:
            sentence.take(_THE_TARGET)
        if chosen or of_the_odds:
            self._note(_Evidence.STRONG)
        asks = self._with_precedence(of_the_odds or asks, change, figures, chosen)
        if change == Change() and not chosen and not self._asks_outright(asks):
            return None
        is_before_the_roll = (
            chosen
            or asks in _BEFORE_THE_ROLL
            or sentence.has(_ABOUT_THE_CUBE)
            or Figure.TAKE_POINT in figures
        )
        if is_before_the_roll and self._position.dice and not (change.happenings or change.named):
            change = replace(change, happenings=(Rolls(None),))
        return Request(asks or Asks.VERDICT, change, chosen, tuple(figures), method)

    def _proposes_a_play(self) -> bool:
        """ "Just make the 5 point" does, though it asks nothing. "Nice hit" names no point or die, and is a remark."""
        sentence = self._sentence
        return (
            bool(self._position.dice)
            and sentence.has(_IS_PARTICULAR)
            and not questions.is_a_pleasantry(sentence)
        )

    def _with_precedence(
        self, asks: Asks | None, change: Change, figures: list[str], chosen: Action | None
    ) -> Asks | None:
        """A figure is the whole question only if no decision is asked about. Otherwise it is added to the answer."""
        is_a_decision = chosen or change.named or (asks is Asks.VERDICT and not set(figures) & set(Figure))
        if figures and asks in (None, Asks.VERDICT) and not is_a_decision:
            asks_of_the_race = RACE.name in figures and not self._sentence.has(r"\b(?:this|same) race\b")
            is_about_the_change = (
                change != Change() and not set(figures) & set(Figure) and not asks_of_the_race
            )
            return asks if is_about_the_change else Asks.COUNTS
        return Asks.VERDICT if asks is Asks.PLAYS and change.named else asks

    def _order(self, asks: Asks, clause: Span) -> Request:
        """Only a change of score or cube is looked for, since the rest says why, or what the choices are."""
        self._excused = [Span(0, len(self._sentence.whole))]
        self._evidence = _Evidence.CERTAIN
        if not questions.is_a_request(self._sentence) and re.search(
            _NARRATES_AN_ORDER, self._sentence.text_of(clause)
        ):
            return Request(Asks.CHAT)
        return Request(asks, Change(score=find_stated_score(self._sentence, self._position)))

    def _flips(self, clause: Span) -> Request | None:
        sentence, position = self._sentence, self._position
        if not questions.is_a_request(sentence) and len(sentence.whole.split()) > 4:
            return None
        self._excused.append(clause)
        self._note(_Evidence.STRONG)
        score = find_stated_score(sentence, position)
        mentions = [*find_written_plays(sentence, position), *(find_aims(sentence) if position.dice else [])]
        happenings, named = in_order(mentions, sentence, position)
        if position.dice and not named and sentence.has(_ABOUT_THE_CUBE):
            happenings = (Rolls(None),)
        questions.find_question(sentence)
        find_features(sentence)
        return Request(Asks.FLIPS, Change(score=score, happenings=happenings, named=named))

    def _change(self, opening: Change | None, *, describes: bool) -> Change:
        """The finders go from the least ambiguous to the most, since `4-2` can be a score, a move or dice."""
        sentence = self._sentence
        change = Change(
            restart=names_an_opening(sentence) or bool(opening),
            on_roll=find_who_is_on_roll(sentence, self._position),
        )
        if self._is_a_post and not sentence.has(SUPPOSING):  # The poster's colours may not be ours.
            change = replace(change, on_roll=None)
        position = change.applied_to(self._position).after
        score = find_stated_score(sentence, position)
        spoken = find_spoken_moves(sentence, position)
        edits = find_edits(sentence, position)
        edits += find_race_change(sentence, edited(position, edits))
        position = edited(position, edits)
        mentions = find_written_plays(sentence, position)
        self._weigh_plays(mentions, position)
        mentions += spoken
        change = replace(
            change,
            edits=tuple(edits),
            cube=find_cube(sentence, position),
            score=score or find_bare_score(sentence, position),
            jacoby=find_rule(sentence, "jacoby"),
            beavers=find_rule(sentence, r"(?<!a )(?<!to )(?<!i )(?<!he )beavers"),
        )
        if (change.jacoby or change.beavers) and position.away and not change.score:
            change = replace(change, score=MONEY)
        mentions += find_dances(sentence)
        has_dice = position.dice or mentions or has_a_roll(sentence)
        described = find_aims(sentence) if has_dice and describes else []
        happenings, named = in_order([*mentions, *described, *find_rolls(sentence)], sentence, position)
        if opening:
            happenings, named = (*opening.happenings, *happenings), (*opening.named, *named)
        change = replace(change, happenings=happenings, named=named)
        if opening or spoken or described or self._is_technical(change):
            self._note(_Evidence.STRONG)
        return (
            self._without_restatements(change) if self._is_a_post and not sentence.has(SUPPOSING) else change
        )

    def _without_restatements(self, change: Change) -> Change:
        """A post often repeats its ID's score or cube, and may name the sides the other way round."""
        position = self._position
        if (
            change.score
            and sorted(change.score.away or ()) == sorted(position.away or ())
            and not self._sentence.has(r"\bat\b|flip|swap|revers")
        ):
            change = replace(change, score=None)
        is_same_cube = change.cube and change.cube.owner and change.cube.value in (None, position.cube)
        is_restated = (
            is_same_cube and position.owner is not Owner.CENTRE and not self._sentence.has("actually")
        )
        return replace(change, cube=None) if is_restated else change

    def _weigh_plays(self, mentions: list[Mention], position: Position) -> None:
        for mention in mentions:
            assert isinstance(mention.what, Wanted)
            legs = mention.what.legs
            is_one_plain_move = len(mentions) == len(legs) == 1 and re.fullmatch(r"\d+/\d+", written(legs))
            if fits(written(legs).split(), position):
                self._note(_Evidence.STRONG if is_one_plain_move else _Evidence.CERTAIN)
            elif not is_one_plain_move:
                self._note(_Evidence.STRONG)

    def _is_technical(self, change: Change) -> bool:
        sentence = self._sentence
        signs = [
            change.edits,
            change.restart,
            change.cube and sentence.has(r"cube\b|\bredouble"),
            change.happenings and sentence.has(r"\b(?:roll|rolls|rolled|dances|fans)\b"),
            change.score and sentence.has(r"\d ?a|away|\bneeds?\b|crawford"),
            questions.has_jargon(sentence),
        ]
        return any(signs)

    def _note(self, evidence: _Evidence) -> None:
        self._evidence = max(self._evidence, evidence)

    def _asks_outright(self, asks: Asks | None) -> bool:
        """A remark such as "easy take" or "nice shot" asks nothing, though "keith count" alone does."""
        sentence = self._sentence
        is_request = questions.is_a_request(sentence)
        if asks is Asks.VERDICT:
            return questions.is_a_question(sentence) or (is_request and not sentence.strange_words)
        if asks is None or (questions.is_a_pleasantry(sentence) and not is_request):
            return False
        if asks in (Asks.SHOTS, Asks.COUNTS, Asks.NEXT, Asks.PLAYS):
            return is_request or not re.search(r"[a-z]", sentence.rest) or sentence.has(r"^shots?\b|\bcount$")
        return True

    def _is_meant(self) -> bool:
        """The surer the evidence, and the more plainly it asks, the more strange words a reply may have."""
        sentence, evidence = self._sentence, self._evidence
        if evidence is _Evidence.CERTAIN:
            return True
        is_request, strange = questions.is_a_request(sentence), len(sentence.strange_words)
        if is_a_story(sentence) and not (is_request and evidence is _Evidence.STRONG):
            return False
        if is_request:
            return strange <= (6 if evidence is _Evidence.STRONG else 3)
        if questions.is_a_remark(sentence):
            return False
        return (
            strange <= 2
            if evidence is _Evidence.STRONG
            else not strange and not questions.is_a_pleasantry(sentence)
        )

    def _unused(self) -> tuple[str, ...]:
        """Lists the words about the game, and the numbers, that no finder has taken. Neighbours make one phrase."""
        sentence = self._sentence
        sentence.take_all(_QUOTED_FIGURES)
        for clause in self._excused:
            sentence.blank(clause)
        word = rf"(?:{'|'.join(sorted(MEANINGFUL))}|\d+(?:[/-]\d+)*s?)"
        return tuple(dict.fromkeys(re.findall(rf"\b{word}(?: {word})*\b", sentence.rest)))

    def _unread(self) -> Request:
        sentence = self._sentence
        is_for_the_bot = (
            questions.is_a_question(sentence) and not is_a_story(sentence) and sentence.has(r"[a-z]{2}")
        )
        if is_for_the_bot or sentence.has(r"^help\b"):
            return Request(Asks.HELP, unused=self._unused())
        return Request(Asks.CHAT)
