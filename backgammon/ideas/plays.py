"""What a play does on the board, in the terms that players use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..phrases import counted, named_points
from ..plays import Play, legal_plays
from ..position import BAR, HOME, MIDPOINT, OFF, Position, Side, rearmost
from ..shots import exposure, shots_that_matter
from .shapes import FIRST_BACK_POINT, LAST_BUILDER, THEIR_HOME, WORTH_MAKING, anchors, prime

_SHORTEST_PRIME = 4
_A_STACK = 5  # Checkers.


class Played(NamedTuple):
    """A play in its position. Each test lists a point for each time that it holds, and is empty if it does not."""

    position: Position
    play: Play

    @property
    def before(self) -> Side:
        return self.position.roller

    @property
    def after(self) -> Side:
        return self.play.roller

    @property
    def trips(self) -> list[tuple[int, int]]:
        """Lists where each checker that moves starts and ends."""
        return [(journey[0].start, journey[-1].end) for journey in self.play.journeys]

    def ends(self, test: Callable[[int, int], bool]) -> list[int]:
        return [end for start, end in self.trips if test(start, end)]

    def hits(self) -> list[int]:
        return sorted(self.play.hits, reverse=True)

    def made(self) -> list[int]:
        return [point for point in range(BAR - 1, OFF, -1) if self.before[point] < 2 <= self.after[point]]

    def given_up(self) -> list[int]:
        return [point for point in range(BAR - 1, OFF, -1) if self.after[point] < 2 <= self.before[point]]

    def cleared(self) -> list[int]:
        return [point for point in self.given_up() if not self.after[point]]

    def kept(self) -> list[int]:
        return [point for point in range(1, BAR) if min(self.before[point], self.after[point]) > 1]

    def lifted(self) -> list[int]:
        return [point for point in range(1, BAR) if self.before[point] == 1 > self.after[point]]

    def runs(self) -> list[int]:
        return self.ends(lambda start, end: start >= FIRST_BACK_POINT > end)

    def splits(self) -> list[int]:
        """A checker that enters has not split, unless it goes on."""
        entered = {move.end for move in self.play.moves if move.start == BAR}
        return self.ends(
            lambda start, end: (
                start >= THEIR_HOME and end >= 15 and end not in entered and self.after[end] == 1
            )
        )

    def stays(self) -> list[int]:
        """Holds if the rearmost checkers stay where they are, for as long as that keeps contact."""
        last = rearmost((*self.before[:BAR], 0))
        return _if(
            self.after[last] >= min(self.before[last], 2) and self.play.applied_to(self.position).contact
        )

    def switches(self) -> list[int]:
        is_swap = any(point <= 8 for point in self.cleared())
        return [point for point in self.made() if point <= 7 and is_swap]

    def primes(self) -> list[int]:
        row, earlier = prime(self.after, self.play.opponent), prime(self.before, self.position.opponent)
        return list(row) if len(row) > len(earlier) and len(row) >= _SHORTEST_PRIME else []

    def is_safest(self) -> bool:
        return exposure(self.play) == _least_exposure(self.position)


def _if(holds: object) -> list[int]:
    """Gives the result of a test that is about no point."""
    return [OFF] if holds else []


@lru_cache(maxsize=16)
def _least_exposure(position: Position) -> tuple[int, int]:
    assert position.dice
    return min(map(exposure, legal_plays(position, position.dice)))


@dataclass(frozen=True, slots=True)
class PlayIdea:
    name: str  # This follows "the best play that".
    words: str = field(compare=False)
    test: Callable[[Played], list[int]] = field(compare=False)
    sentence: str = field(default="", compare=False)  # It is empty for an idea that Why does not volunteer.
    says_more_than: tuple["PlayIdea", ...] = field(default=(), compare=False)
    is_at_the_back: bool = field(default=False, compare=False)  # Its "5 point" is the opponent's.

    def __reduce__(self) -> tuple[Callable[[str], "PlayIdea"], tuple[str]]:
        """An idea travels to the engine's process by its name, since its test cannot be pickled."""
        return play_idea, (self.name,)

    @property
    def is_whole(self) -> bool:
        """Says whether its sentence is about all of its points together."""
        return "{points}" not in self.sentence or "{checkers}" in self.sentence

    def points(self, position: Position, play: Play) -> list[int]:
        return self.test(Played(position, play))


def play_idea(name: str) -> PlayIdea:
    return next(idea for idea in PLAY_IDEAS if idea.name == name)


_HIT = r"(?:hit|hits|hitting|whack\w*|smack\w*|bang\w*|clobber\w*|attack|attacks|attacking|attacked|blitzing)"
_HIM = r"(?: (?:him|her|it|them|(?:the|that|his|her|a) (?:blot|checker)))?"
_BRING = r"(?:bring|brings|bringing|brought|come|comes|coming|came|play|playing|played|pull\w*|go|going|went|mov\w+)"
_RUN = r"(?:run|runs|running|ran|bolt\w*|flee\w*|leg it|legging it)"
_BREAK = r"(?:break|breaks|breaking|broke|(?:give|gives|giving|gave) up|abandon\w*|leave|leaving|left)"
_ANCHOR = r"(?:the |my |his |her |an? )?(?:(?:advanced|high|golden) )?anchor"
_SOME = (
    r"(?: (?:the|my|a|an|both|[1-4]|another))?(?: of (?:my|the))?"
    r"(?: (?:back|rear|last|outside|spare))?(?: checker)?"
)

HITS = PlayIdea(
    "hits",
    rf"{_HIT}|(?:send|sending|sent){_HIM} back"
    rf"|(?:put|putting){_HIM} (?:on the bar|in the air)|(?:pick|picking|picked) (?:up|off)",
    Played.hits,
    "hits on {points}",
)
PICKS_AND_PASSES = PlayIdea(
    "picks and passes",
    r"pick(?:ing|ed)?[ -](?:and|n|&)[ -]pass\w*"
    rf"|{_HIT}[ -](?:and|n|&)[ -](?:run\w*|ran|pass\w*|continu\w+"
    r"|keep going|kept going|carry on)(?! (?:to|with the \d|the other))",
    lambda played: [point for point in played.hits() if not played.after[point]],
    "hits in passing on {points}",
    (HITS,),
)
HITS_LOOSE = PlayIdea(
    "hits loose",
    rf"{_HIT}{_HIM} loose|loose {_HIT}|tempo (?:{_HIT}|play|move)|{_HIT}{_HIM} for (?:a |the )?tempo",
    lambda played: [point for point in played.hits() if played.after[point] == 1 and point <= 7],
    "hits loose on {points}",
    (HITS,),
)
MAKES = PlayIdea(
    "makes a point",
    r"(?:mak(?:e|es|ing)|made|build|building|built|grab\w*|tak(?:e|ing)|took|clos(?:e|ing)|closed|secur\w+|lock\w* up)"
    r"(?= (?:(?:the|my|his|her|a|an|another|that) )?(?:own )?"
    r"(?:\d+\b(?! (?:checker )?off)|point|inner|home))|point[ -]making",
    Played.made,
    "makes {points}",
)
RUNS = PlayIdea(
    "runs",
    rf"{_RUN}(?! (?:it|this|that|an?(?! back| checker)|the numbers|me)\b)(?: (?:for it|away|out|off))?"
    r"|lovers leap|(?:leap|jump|hop)\w*(?: out| over)?|(?:get|getting|come|coming) out"
    r"|(?:make|making|made) a (?:run|dash|break) for it",
    Played.runs,
    "runs to {points}",
)
ESCAPES = PlayIdea(
    "escapes",
    r"escap\w+|extricat\w+",
    lambda played: [
        end for end in played.runs() if end <= MIDPOINT or end <= BAR - rearmost(played.play.opponent)
    ],
    "escapes to {points}",
    (RUNS,),
)
ANCHORS = PlayIdea(
    "anchors",
    rf"(?:mak(?:e|ing)|made|tak(?:e|ing)|took|grab\w*|get|getting|secur\w+) {_ANCHOR}|anchor(?:ing|ed)(?: up)?"
    r"|(?<!the )(?<!an )(?<!his )(?<!her )(?<!my )(?<!no )(?<!that )(?<!front )(?<!back )(?<!rear )anchors?(?: up)?",
    lambda played: [point for point in played.made() if point >= FIRST_BACK_POINT],
    "anchors on {points}",
    (MAKES,),
    is_at_the_back=True,
)
GIVES_UP = PlayIdea(
    "gives up a point",
    r"(?:break|breaks|breaking|broken?|(?:get|getting|got) rid of"
    r"|(?:give|gives|giving|gave) up|abandon\w*|open|opening)(?= (?:the|my|his|her) \d)",
    Played.given_up,
    "gives up {points}",
)
STAYS = PlayIdea(
    "stays",
    rf"(?:stay|stays|staying|stayed)(?! out)(?: put| back| there| on {_ANCHOR})?"
    r"|(?:sit|sitting|sat) tight|(?:hang|hanging) (?:back|around)"
    rf"|(?:hold|holding|held|keep|keeping|kept)(?: on ?to)? (?:{_ANCHOR}|contact)"
    r"|(?:wait|waiting) (?:play|move|for a shot)",
    Played.stays,
)
SPLITS = PlayIdea(
    "splits", r"split|splits|splitting", Played.splits, "splits to {points}", is_at_the_back=True
)
STEPS_UP = PlayIdea(
    "steps up",
    rf"(?:step\w*|{_BRING})(?:{_SOME}| the back checker) up(?: to the edge(?: of (?:the|his|her) prime)?)?"
    r"|advanc(?:e|es|ing)|(?:to|at) the edge(?: of (?:the|his|her) prime)?",
    lambda played: played.ends(lambda start, end: FIRST_BACK_POINT <= end < start < BAR),
    "steps up to {points}",
    is_at_the_back=True,
)
SLOTS = PlayIdea(
    "slots",
    r"slot\w*|start(?:ing|ed)?(?= (?:the|my) \d)",
    lambda played: played.ends(lambda _, end: OFF < end <= 9 and played.after[end] == 1 > played.before[end]),
    "slots {points}",
)
COMES_DOWN = PlayIdea(
    "comes down from the midpoint",
    rf"(?:{_BRING}{_SOME} |(?:the|both|[1-6]) (?:checker |builders? )?"
    r"|builders? )down(?: from (?:the|my) 13(?: point)?)?|down(?= with the [1-6]\b)"
    rf"|(?:{_BRING} )?(?:both|[2-4])(?: checker| builders)? (?:off|from) (?:the|my) 13(?: point)?(?! to| onto)",
    lambda played: played.ends(lambda start, _: start == MIDPOINT),
)
BEARS_OFF = PlayIdea(
    "bears off",
    rf"(?:bear|bears|bearing|bore|tak(?:e|es|ing)|took|rip\w*|peel\w*|pull\w*|get|getting){_SOME} off"
    r"|(?:rip|peel)\w*|[1-4] (?:checker )?off",
    lambda played: [start for start, end in played.trips if end == OFF],
    "bears off {checkers}",
)
BREAKS_CONTACT = PlayIdea(
    "breaks contact",
    rf"{_BREAK} contact|disengag\w+|(?:turn\w* it into|go\w* for|mak\w+ it) (?:a|the) race",
    lambda played: _if(not played.play.applied_to(played.position).contact),
    "breaks contact",
)

# The reader tries these in order, and Why mentions them in order.
PLAY_IDEAS = (
    PlayIdea(
        "hits two",
        rf"(?:{_HIT}|knock\w*) (?:2|both|twice)(?! point)(?: of)?"
        r"(?: (?:his|her|them|the))?(?: (?:checker|blots))?(?: on the bar)?"
        r"|double[ -](?:hit\w*|tiger|whack)"
        r"|(?:put|putting|send|sending) 2 (?:on the bar|up|in the air|back)",
        lambda played: played.hits() if len(played.play.hits) > 1 else [],
        "hits {checkers}, on {points}",
        (HITS, HITS_LOOSE, PICKS_AND_PASSES),
    ),
    PlayIdea(
        "points on a blot",
        r"point(?:ing|ed)? on(?: (?:top of )?(?:him|her|it|(?:his|her|the|their|that|a) "
        r"(?:head|blot|checker)))?|(?:mak\w+|made) (?:the|a|my) point on (?:his|her|the) (?:head|blot)"
        r"|on (?:his|her|their) head",
        lambda played: [point for point in played.hits() if played.after[point] > 1],
        "points on the blot on {points}",
        (HITS, MAKES, ANCHORS),
    ),
    PICKS_AND_PASSES,
    HITS_LOOSE,
    HITS,
    ANCHORS,
    PlayIdea(
        "switches points",
        r"(?<!play )(?:switch|shift)\w*(?: points?)?(?! (?:the )?(?:sides?|score|cube))",
        Played.switches,
    ),
    PlayIdea(
        "covers",
        r"cover\w*(?: up)?",
        lambda played: [point for point in played.made() if played.before[point] == 1 and point <= MIDPOINT],
        "covers {points}",
        (MAKES,),
    ),
    PlayIdea(
        "builds a prime",
        r"(?:mak\w+|made|build\w*|extend\w*|complet\w+) (?:the|my|a) "
        r"(?:[4-6][ -](?:point )?|full )?prime|priming (?:play|move|him|her)",
        Played.primes,
        "builds a prime of {count}",
    ),
    MAKES,
    BREAKS_CONTACT,
    STAYS,
    PlayIdea(
        "gives up the anchor",
        rf"(?:{_BREAK}|{_RUN} (?:from|off)|(?:com\w+|get\w*|step\w*) off) {_ANCHOR}",
        lambda played: [
            point for point in played.given_up() if point >= FIRST_BACK_POINT and not anchors(played.after)
        ],
        "gives up the anchor on {points}",
        (GIVES_UP,),
    ),
    ESCAPES,
    RUNS,
    SPLITS,
    STEPS_UP,
    SLOTS,
    PlayIdea(
        "clears from the rear",
        r"clear\w* from the (?:rear|back)|clear\w* (?:the|my) (?:rear|back|last|rearmost|highest) point",
        lambda played: [
            point for point in played.cleared() if rearmost(played.after) < point <= MIDPOINT + 3
        ],
        "clears {points}",
        (GIVES_UP,),
    ),
    PlayIdea("clears a point", r"clearing|cleared|clears?(?= (?:the|my|his|her|a|it|now)\b)", Played.cleared),
    GIVES_UP,
    PlayIdea(
        "keeps a point",
        r"(?:keep|keeping|kept|hold|holding|held)(?: on ?to)?(?= (?:the|my|his|her) \d+ point)",
        Played.kept,
    ),
    PlayIdea(
        "lifts a blot",
        r"lift\w*|safety(?:ing)?(?= (?:the|my|that))|(?:tidy|tidying|clean|cleaning) up(?= (?:the|my|that))",
        Played.lifted,
    ),
    PlayIdea(
        "buries a checker",
        r"bur(?:y|ying|ied|ies)|kill\w*|dump\w*",
        lambda played: played.ends(
            lambda _, end: end in (1, 2) and end not in (*played.hits(), *played.made())
        ),
    ),
    PlayIdea(
        "unstacks",
        r"unstack\w*",
        lambda played: [start for start, _ in played.trips if played.before[start] >= _A_STACK - 1],
    ),
    COMES_DOWN,
    PlayIdea(
        "brings a builder",
        rf"{_BRING}{_SOME}(?: (?:in|down|up))? builders?|building (?:play|move)",
        lambda played: played.ends(lambda start, end: HOME < end <= LAST_BUILDER < start),
    ),
    PlayIdea(
        "bears in",
        rf"(?:bear|bearing|bore|bring|bringing|brought|get|getting){_SOME} (?:in|home)(?! with the bar)"
        rf"|{_BRING}{_SOME} home|cross(?:ing)? ?over",
        lambda played: played.ends(lambda start, end: OFF < end <= HOME < start),
    ),
    BEARS_OFF,
    PlayIdea(
        "fills a gap",
        r"fill\w*(?: in)?(?: (?:the|my|a) (?:gap|hole))?",
        lambda played: played.ends(lambda _, end: OFF < end <= HOME and not played.before[end]),
    ),
    PlayIdea(
        "enters",
        r"enter\w*|(?:come|coming|came) in|^in(?= with| on)",
        lambda played: [move.end for move in played.play.moves if move.start == BAR],
        is_at_the_back=True,
    ),
    PlayIdea(
        "continues",
        r"continu\w+|(?:keep|keeps|kept) going|carry(?:ing)? on",
        lambda played: [journey[-1].end for journey in played.play.journeys if len(journey) > 1],
    ),
    PlayIdea(
        "is safest",
        r"(?:safe|safest|safer|solid|cautious|conservative|timid"
        r"|wimpy|no[ -]risk) (?:play|move|option|choice|way|route)"
        r"|(?:play|playing|played|go|going|went|keep\w*)(?: it| this)? safe(?:ly)?"
        r"|button\w* up|(?:pay|paying|paid) later"
        r"|(?:leave|leaving|left) (?:no|the fewest|fewer|0) (?:shots?|blots?)|safety first",
        lambda played: _if(played.is_safest()),
    ),
    PlayIdea(
        "is bold",
        r"(?:bold|bolder|aggressive|risky|big|loose) (?:play|move|option)"
        r"|(?:play|playing|played|go|going|went) (?:bold\w*|big)"
        r"|(?:pay|paying|paid) now(?! and)|volunteer\w*(?: (?:a|the) shot)?",
        lambda played: _if(shots_that_matter(played.play) > _least_exposure(played.position)[0]),
    ),
    PlayIdea(
        "is quiet",
        r"(?:quiet|passive|non[ -]?hitting) (?:play|move|option)",
        lambda played: _if(not played.play.hits),
    ),
)


class Deed(NamedTuple):
    """One thing that a play does."""

    idea: PlayIdea
    points: tuple[int, ...]

    def __str__(self) -> str:
        return self.idea.sentence.format(
            points=named_points(self.points),
            count=len(self.points),
            checkers=counted(len(self.points), "checker"),
        )


def deeds_of(position: Position, play: Play) -> list[Deed]:
    """Lists what is worth saying of a play, with each point under the idea that says most about it."""
    played = Played(position, play)
    found = {idea: idea.test(played) for idea in PLAY_IDEAS if idea.sentence}
    spoken_for = {
        (lesser, point)
        for idea, points in found.items()
        for lesser in idea.says_more_than
        for point in points
    }
    # A hit or a new point says more than how the checker got there, and players call leaving the 24 point moving up.
    arrivals = {*played.hits(), *played.made()}
    spoken_for |= {(idea, point) for idea in (RUNS, SPLITS, STEPS_UP) for point in arrivals}
    spoken_for |= {(SLOTS, point) for point in found[SLOTS] if point in arrivals or point not in WORTH_MAKING}
    is_split = played.before[BAR - 1] > 1 and not played.before[BAR]
    found[SPLITS] = [point for point in found[SPLITS] if is_split and point >= FIRST_BACK_POINT]
    spoken_for |= {(STEPS_UP, point) for point in found[SPLITS]}
    if found[BREAKS_CONTACT]:  # Nothing else matters once it is a race.
        found = {idea: points for idea, points in found.items() if idea in (BREAKS_CONTACT, BEARS_OFF, HITS)}
    deeds = []
    for idea, points in found.items():
        is_leaving = idea is GIVES_UP or GIVES_UP in idea.says_more_than
        kept = [
            point
            for point in points
            if (idea, point) not in spoken_for and not (is_leaving and point == BAR - 1)
        ]
        if kept:
            deeds.append(Deed(idea, tuple(kept)))
    return deeds
