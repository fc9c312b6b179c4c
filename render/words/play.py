"""What has happened in a running game, and what its player must decide."""

from collections.abc import Iterator, Sequence

from pippish.backgammon import Analysis
from pippish.backgammon.dice import roll_name
from pippish.backgammon.game import Win
from pippish.backgammon.phrases import counted
from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.referee import Event, Referee
from pippish.backgammon.position import Colour, Position
from pippish.backgammon.why.comparison import Comparison

from .blocks import GAP, Block, Bold, Code, Line, Name, Note, Text
from .cube import cube_title
from .why_cube import main_cube_reason
from .why_play import main_reason

_MOST_LINES, _MOST_TALLIED = 8, 4
WINS = {Win.SINGLE: "a single game", Win.GAMMON: "a gammon", Win.BACKGAMMON: "a backgammon"}
_DEEDS = {
    Verb.TAKE: "takes",
    Verb.PASS: "passes",
    Verb.ACCEPT: "accepts",
    Verb.REFUSE: "refuses the resignation",
}


def label_of(act: Act, position: Position) -> str:
    if act.verb is Verb.PLAY:
        return str(act.play_in(position))
    return f"Double to {2 * position.cube}" if act.verb is Verb.DOUBLE else act.verb.capitalize()


def terms_of(length: int, *, is_from_a_position: bool) -> str:
    if is_from_a_position:
        return "one game from a set position"
    return f"a match to {length}" if length else "one game for money"


def score_line(referee: Referee, names: tuple[str, str]) -> Note:
    (white, black), length = referee.match.score, referee.match.length
    if not length:
        return Note((Name(names[0]), " v ", Name(names[1]), " · money"))
    crawford = " · Crawford" if referee.game.position.crawford and not referee.winner else ""
    return Note((Name(names[0]), f" {white}, ", Name(names[1]), f" {black} · to {length}{crawford}"))


def story(referee: Referee, names: tuple[str, str], reader: Colour) -> list[Block]:
    """Tells what has happened since the reader's last choice, including whatever was done for them."""
    chosen = (
        place for place, event in enumerate(referee.events) if _is_a_choice(event) and event.player is reader
    )
    lines = [line for event in referee.events[max(chosen, default=0) :] for line in _told(event, names)]
    return [*([Note("…")] if len(lines) > _MOST_LINES else []), *lines[-_MOST_LINES:]]


def _is_a_choice(event: Event) -> bool:
    return not event.act.is_automatic and event.act.verb is not Verb.ROLL


def _told(event: Event, names: tuple[str, str]) -> Iterator[Line]:
    act, position = event.act, event.before.position
    who = Name(names[event.player.seat]) if event.player else ""
    if event.play and position.dice:
        forced = " (forced)" if act.is_automatic and len(event.before.legal_plays) == 1 else ""
        made: Text = (Code(str(event.play)), forced) if event.play.moves else "no move"
        yield Line((who, f" {roll_name(position.dice)}: ", made))
    elif act.verb is Verb.DOUBLE:
        yield Line((who, f" doubles to {2 * position.cube}."))
    elif act.verb is Verb.RESIGN:
        yield Line((who, f" offers to resign {WINS[Win(act.numbers[0])]}."))
    elif act.verb in _DEEDS:
        yield Line((who, f" {_DEEDS[act.verb]}."))
    if event.result:
        winner, points = event.result
        yield Line(Bold((Name(names[winner.seat]), f" wins {counted(points, 'point')}.")))


def to_decide(referee: Referee) -> str:
    game, position = referee.game, referee.game.position
    if game.resignation:
        return "accept or refuse?"
    if position.offer:
        return "take or pass?"
    return f"{roll_name(position.dice)} to play." if position.dice else "roll or double?"


def last_vote(
    tally: Sequence[tuple[Act, int]],
    losses: dict[Act, float],
    analysis: Analysis,
    comparison: Comparison | None,
) -> list[Block]:
    blocks: list[Block] = [Line(Bold("The last vote"))]
    for act, votes in tally[:_MOST_TALLIED]:
        loss = losses.get(act)
        worth = "" if loss is None else f" · loses {loss:.3f}" if loss >= 0.0005 else " · best"
        blocks.append(Line((Code(label_of(act, analysis.position)), f" {counted(votes, 'vote')}{worth}")))
    if others := sum(votes for _, votes in tally[_MOST_TALLIED:]):
        blocks.append(Note(f"Other plays had {counted(others, 'vote')}."))
    judge = "The engine" if analysis.position.contact else "The solver"
    if analysis.ranking and comparison:
        blocks += [
            Line((f"{judge} plays ", Code(str(analysis.ranking.plays[0].play)), ".")),
            main_reason(comparison),
        ]
    elif analysis.solution:
        blocks += [
            Line(f"{judge} says: {cube_title(analysis, analysis.solution).lower()}."),
            main_cube_reason(analysis),
        ]
    return [*blocks, GAP]
