"""Bends a game's rules where records of real play do. Every reader of matches uses these."""

from dataclasses import replace

from ..game import Action, Game
from ..plays import Play
from ..position import NO_CUBE_LIMIT, Owner, PositionError

NO_CUBE = "It was played with no cube, so only the plays are judged, though as if there were one."


def doubled(game: Game) -> Game:
    """A double shows that it was allowed, whatever the file said of Crawford or of a limit."""
    if game.position.owner is Owner.OPPONENT:
        raise PositionError("a player doubles who does not hold the cube")
    if Action.DOUBLE not in game.legal_actions:
        game = game.continued_from(replace(game.position, crawford=False, cube_limit=NO_CUBE_LIMIT))
    return game.doubled()


def beavered(game: Game) -> Game:
    """A beaver shows that the doubler faced that risk, whatever the file said."""
    if game.position.away:
        raise PositionError("a cube action is out of place")
    *earlier, double = game.turns
    turns = (*earlier, replace(double, position=replace(double.position, beavers=True)))
    return replace(game, position=replace(game.position, beavers=True), turns=turns).beavered()


def raccooned(game: Game) -> Game:
    """Some players go on redoubling, and a file may then write a take."""
    return replace(game.raccooned(), is_beavered=True)


def played_illegally(game: Game, play: Play) -> Game:
    """Follows the board as it was written. A play with no moves is one of which only the board is known."""
    return game.continued_from(
        play.applied_to(game.position), game.turn(Action.ILLEGAL_PLAY, play if play.moves else None)
    )


def left_unplayed(game: Game, action: Action = Action.NOT_PLAYED) -> Game:
    """Notes a roll whose play is not known."""
    return game.continued_from(replace(game.position, dice=None), game.turn(action))
