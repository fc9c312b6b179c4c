"""Runs a match from its list of acts. It rolls when no double is possible, and makes any forced play."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self

from ..cube import after_take
from ..game import Game, Result, Turn, Win
from ..match import OPENING, Match
from ..plays import Play
from ..position import Colour, Dice, Offer, Position, PositionError
from .acts import Act, Verb
from .fair_dice import FairDice


class Event(NamedTuple):
    act: Act
    player: Colour | None  # An opening roll is nobody's.
    before: Game
    play: Play | None = None
    result: Result | None = None  # The act ended a game in this way.


@dataclass(frozen=True, slots=True)
class Referee:
    """It is immutable. An act that the rules forbid raises PositionError."""

    match: Match
    game: Game
    is_one_game: bool
    events: tuple[Event, ...] = ()
    forfeited_by: Colour | None = None

    @classmethod
    def of(cls, length: int, start: Position | None = None, codes: str = "") -> Self:
        """A game for money, or one from a given position, is played alone. `codes` are the acts so far."""
        if start:
            if start.offer not in (None, Offer.DOUBLE):
                start = after_take(start)
            white, black = start.score[:: -1 if start.colour is Colour.BLACK else 1]
            match = Match(
                replace(OPENING, match_length=start.match_length, jacoby=start.jacoby), (white, black)
            )
            first = cls(match, Game(replace(start, beavers=False)), is_one_game=True)
        else:
            first = cls(Match.to(length), Match.to(length).next_game(), is_one_game=not length)
        return reduce(cls._after, map(Act.read, codes.split()), first)

    @property
    def codes(self) -> str:
        return " ".join(event.act.code for event in self.events)

    @property
    def winner(self) -> Colour | None:
        if self.forfeited_by:
            return self.forfeited_by.other
        return self.game.result.winner if self.game.result else None

    @property
    def to_act(self) -> Colour | None:
        return None if self.winner else self.game.to_act

    @property
    def has_just_acted(self) -> bool:
        """Says whether the player who must act also made the last choice."""
        chosen = (event.player for event in reversed(self.events) if not event.act.is_automatic)
        return next(chosen, None) is self.to_act

    @property
    def rolls(self) -> list[Dice]:
        """Lists every roll, with the ties at the start of each game."""
        return [_dice(event.act) for event in self.events if event.act.verb is Verb.ROLL]

    @property
    def so_far(self) -> Match:
        """Returns the match with any game that is unfinished."""
        return self.match if self.game.result or not self.game.turns else self.match.after(self.game)

    @property
    def choices(self) -> list[Act]:
        """Lists what the player may do, other than resign. The order says nothing of what is best."""
        game = self.game
        if game.resignation:
            return [Act(Verb.ACCEPT), Act(Verb.REFUSE)]
        if game.position.offer:
            return [Act(Verb.TAKE), Act(Verb.PASS)]
        if not game.position.dice:
            return [Act(Verb.ROLL), Act(Verb.DOUBLE)]
        plays = sorted(
            game.legal_plays, key=lambda play: sorted((-move.start, -move.end) for move in play.moves)
        )
        return [Act.of(play) for play in plays]

    def turn_of(self, act: Act) -> Turn | None:
        """Describes a choice as a review would grade it."""
        if not act.graded_as:
            return None
        return self.game.turn(
            act.graded_as, act.play_in(self.game.position) if act.verb is Verb.PLAY else None
        )

    def then(self, act: Act | None, dice: FairDice) -> Self:
        """Does an act, if one is given, and then everything in which nobody has a choice."""
        referee = self
        while act := act or referee._automatic():
            if act.verb is Verb.ROLL:
                act = act._replace(numbers=dice.roll(len(referee.rolls) + 1))
            referee, act = referee._after(act), None
        return referee

    def _automatic(self) -> Act | None:
        game = self.game
        if self.winner or game.resignation or game.position.offer:
            return None
        if not game.position.dice:
            return None if game.has_cube_decision else Act(Verb.ROLL, is_automatic=True)
        only, *others = game.legal_plays
        return None if others else Act.of(only, is_automatic=True)

    def _after(self, act: Act) -> Self:
        if self.winner:
            raise PositionError("That game is over.")
        if act.verb is Verb.FORFEIT:
            loser = list(Colour)[act.numbers[0]]
            return replace(self, events=(*self.events, Event(act, loser, self.game)), forfeited_by=loser)
        play = act.play_in(self.game.position) if act.verb is Verb.PLAY else None
        game, match = self.game.played(play) if play else self._game_after(act), self.match
        event = Event(act, self.game.to_act, self.game, play, game.result)
        if game.result:
            match = match.after(game)
            game = game if match.winner or self.is_one_game else match.next_game()
        return replace(self, match=match, game=game, events=(*self.events, event))

    def _game_after(self, act: Act) -> Game:
        game = self.game
        match act.verb:
            case Verb.ROLL:
                is_a_tie = game.needs_opening_roll and len(set(act.numbers)) == 1
                return game if is_a_tie else game.rolled(_dice(act))
            case Verb.DOUBLE:
                return game.doubled()
            case Verb.TAKE:
                return game.taken()
            case Verb.PASS:
                return game.passed()
            case Verb.RESIGN:
                return self._resigned(act)
        return game.resignation_answered(accepts=act.verb is Verb.ACCEPT)

    def _resigned(self, act: Act) -> Game:
        """Offering the same again and again would keep the clock from ever running out."""
        latest = [event.act for event in self.events[-2:]]
        if latest[1:] == [Act(Verb.REFUSE)] and latest[0].numbers >= act.numbers:
            raise PositionError("That has just been refused. Offer more, or play on.")
        assert self.game.to_act
        return self.game.resigned(self.game.to_act, Win(act.numbers[0]))


def _dice(roll: Act) -> Dice:
    first, second = roll.numbers
    return first, second
