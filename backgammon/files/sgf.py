"""Reads GNU Backgammon's own files, which hold a match or one position. The analysis in them is not used."""

import re
from dataclasses import replace

from sgfmill import sgf_grammar

from ..game import Action, Game, Result
from ..ids.finder import Found
from ..match import NACKGAMMON, OPENING, Match
from ..matches.transcript import (
    MOST_ROLLS,
    UNKNOWN_VARIANT,
    Heading,
    MatchError,
    Transcript,
    day_in,
    player_names,
    require_few_enough,
)
from ..position import BAR, OFF, Colour, Dice, Owner, Position, PositionError, side
from ..typed.notation import read_any_moves, read_play
from . import lenient
from .encoding import as_text
from .format import LARGEST_FILE, MatchFile, MatchFormat, PositionFormat

Node = dict[str, list[str]]
"""A node's properties, each with its values."""

_BACKGAMMON = re.compile(rb"GM\s*\[6[],]")
_A_TURN = re.compile(rb"(?<![A-Z])[WB]\s*\[(?:[1-6]|double)")
_ROLL = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,8})")
_RESULT = re.compile(r"([WB])\+(\d{1,5})")
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK}
_MOST_NODES = 4 * MOST_ROLLS
_DAMAGED = "That SGF file is damaged or cut short. Save it again, or export the match as a `.mat` file."


def read_sgf_match(contents: bytes) -> MatchFile:
    """A game that cannot be followed is kept as far as it goes, and is named in the notes. Raises MatchError."""
    games = _games_in(contents)
    first, notes = games[0][0], list[str]()
    try:
        match = _match_of(first)
        for nodes in games:
            match = _with_game(match, nodes, notes)
    except PositionError as fault:
        raise MatchError(f"I can't follow that match. {fault}") from None
    if match.cubeless:
        notes.append(lenient.NO_CUBE)
    names = player_names(_value(first, "PW"), _value(first, "PB"))
    heading = Heading(names, match.length, len(games), match.score, tuple(notes), day_in(_value(first, "DT")))
    return MatchFile(Transcript.of(match, heading))


def read_sgf_position(contents: bytes) -> list[Found]:
    """Raises MatchError for a damaged file, and PositionError for an illegal position."""
    first, *rest = _games_in(contents)[0]
    game, dice = _begun(_match_of(first), first).next_game(Colour.WHITE), None
    for node in (first, *rest):
        game, dice = _set_up(game, node), _dice_in(node) or dice
    # The file's B is the player whom GNU Backgammon shows at the bottom, and whom we call White.
    position = replace(game.position, dice=dice, colour=game.position.colour.other)
    return [Found(position.to_xgid(), position)]


def _games_in(contents: bytes) -> list[list[Node]]:
    if contents.count(b";") > 10 * _MOST_NODES:
        raise MatchError("That file has too many lines for a match.")
    try:
        trees = sgf_grammar.parse_sgf_collection(as_text(contents).encode("utf-8"))
    except ValueError:
        raise MatchError(_DAMAGED) from None
    games = [list(map(_as_node, sgf_grammar.main_sequence_iter(tree))) for tree in trees]
    nodes = [node for game in games for node in game]
    require_few_enough(sum(_value(node, name)[:1].isdigit() for node in nodes for name in _COLOURS))
    if len(nodes) > _MOST_NODES:
        raise MatchError("That file has too many lines for a match.")
    return games


def _as_node(properties: dict[str, list[bytes]]) -> Node:
    return {
        name: [sgf_grammar.simpletext_value(value).decode("utf-8", "replace") for value in values]
        for name, values in properties.items()
    }


def _value(node: Node, name: str) -> str:
    return node.get(name, [""])[0]


def _match_number(root: Node, key: str) -> int:
    numbers = (re.fullmatch(rf"{key}:(\d{{1,5}})", value) for value in root.get("MI", ()))
    return next((int(number[1]) for number in numbers if number), 0)


def _match_of(root: Node) -> Match:
    rules, length = _value(root, "RU").split(":"), _match_number(root, "length")
    if any(rule.startswith("Hypergammon") for rule in rules):
        raise MatchError(UNKNOWN_VARIANT)
    start = NACKGAMMON if "Nackgammon" in rules else OPENING
    start = replace(start, match_length=length, jacoby="Jacoby" in rules and not length)
    return Match(start, cubeless="NoCube" in rules)


def _begun(match: Match, root: Node) -> Match:
    """Each game states its own score, and whether it is the Crawford game."""
    score = _match_number(root, "ws"), _match_number(root, "bs")
    return replace(match, score=score, crawford_to_come="CrawfordGame" in _value(root, "RU"))


def _with_game(match: Match, nodes: list[Node], notes: list[str]) -> Match:
    match = _begun(match, nodes[0])
    game, unplayed = match.next_game(Colour.WHITE), None
    try:
        for node in nodes:
            game, unplayed = _set_up(game, node), _dice_in(node) or unplayed
            for name in _COLOURS.keys() & node.keys():
                game, unplayed = _after(game, _COLOURS[name], _value(node, name)), None
        if unplayed and Action.ROLL in game.legal_actions:
            game = lenient.left_unplayed(game.rolled(unplayed))
    except PositionError:
        notes.append(
            f"Game {game.number} cannot be followed at move {game.move}, so it is graded only up to there."
        )
    illegal = (turn for turn in game.turns if turn.action is Action.ILLEGAL_PLAY)
    notes += [
        f"Game {game.number}, move {turn.move}: an illegal play, which is not graded." for turn in illegal
    ]
    if stated := _RESULT.match(_value(nodes[0], "RE")):
        game = game.awarded(Result(_COLOURS[stated[1]], int(stated[2])))
    return match.after(game)


def _dice_in(node: Node) -> Dice | None:
    roll = _ROLL.fullmatch(_value(node, "DI"))
    return (int(roll[1]), int(roll[2])) if roll else None


def _after(game: Game, player: Colour, written: str) -> Game:
    if written == "take":
        return game if game.is_beavered else game.taken()
    if written == "drop":
        return game.passed()
    if written == "double" and game.position.offer:  # GNU Backgammon writes a beaver as a second double.
        return lenient.beavered(game)
    if written == "double":
        return lenient.raccooned(game) if game.is_beavered else lenient.doubled(_on_roll(game, player))
    if not (roll := _ROLL.fullmatch(written)):
        raise PositionError("That is not a turn.")
    dice, stops = (int(roll[1]), int(roll[2])), [_point(letter, player) for letter in roll[3]]
    game = _on_roll(game, player).rolled(dice)
    notation = (
        " ".join(f"{start}/{end}" for start, end in zip(stops[::2], stops[1::2], strict=True)) or "no move"
    )
    try:
        return game.played(read_play(notation, game.position, dice))
    except PositionError:
        if not stops:
            return lenient.left_unplayed(game)
        return lenient.played_illegally(game, read_any_moves(notation, game.position))


def _on_roll(game: Game, player: Colour) -> Game:
    if game.position.colour is player or game.position.offer:
        return game
    return game.continued_from(game.position.turned())


def _point(letter: str, player: Colour) -> int:
    """The letters `a` to `x` are White's points, for both sides."""
    if letter in ("y", "z"):
        return BAR if letter == "y" else OFF
    if not re.fullmatch("[a-x]", letter):
        raise PositionError("A checker is on no point of the board.")
    whites = ord(letter) - ord("a") + 1
    return whites if player is Colour.WHITE else BAR - whites


def _set_up(game: Game, node: Node) -> Game:
    """Follows whatever the node says of the player on roll, the checkers and the cube."""
    if player := _COLOURS.get(_value(node, "PL")):
        game = _on_roll(game, player)
    position = game.position
    if node.keys() & {"AW", "AB"}:
        position = _with_checkers(position, node)
    if _value(node, "CV").isdecimal():
        position = replace(position, cube=int(_value(node, "CV")[:6]))
    if "CP" in node:
        owner = _COLOURS.get(_value(node, "CP").upper())
        owners = {position.colour: Owner.ROLLER, position.colour.other: Owner.OPPONENT, None: Owner.CENTRE}
        position = replace(position, owner=owners[owner])
    return game.continued_from(position)


def _with_checkers(position: Position, node: Node) -> Position:
    """GNU Backgammon always empties the board first, and then names the point of each checker."""
    listed = {Colour.WHITE: node.get("AW", []), Colour.BLACK: node.get("AB", [])}
    roller, opponent = (
        side(point for letter in listed[colour] if (point := _point(letter, colour)))
        for colour in (position.colour, position.colour.other)
    )
    return replace(position, roller=roller, opponent=opponent)


def _is_sgf(contents: bytes) -> bool:
    return _BACKGAMMON.search(contents[:1000].replace(b"\0", b"")) is not None


def _is_one_position(_: str, contents: bytes) -> bool:
    return _is_sgf(contents) and b"AE[" in contents and not _A_TURN.search(contents)


SGF = MatchFormat(own_suffixes=(), shared_suffixes=(".sgf",), recognises=_is_sgf, read=read_sgf_match)
SGF_POSITION = PositionFormat(".sgf", LARGEST_FILE, recognises=_is_one_position, read=read_sgf_position)
