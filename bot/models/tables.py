"""A table: one match, its two seats and its clock."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from pippish.backgammon.play.acts import Act, Verb
from pippish.backgammon.play.fair_dice import FairDice
from pippish.backgammon.play.opponent import Strength
from pippish.backgammon.play.referee import Referee
from pippish.backgammon.position import Colour, Position

HOUR = 60 * 60
TURN, BANK, WARNING = 24 * HOUR, 72 * HOUR, 12 * HOUR
CHALLENGE_LASTS, LONGEST_IDLE = 48 * HOUR, 14 * 24 * HOUR
MOST_FOR_A_MEMBER, MOST_IN_A_SERVER = 10, 250
FORMER_MEMBER = "A former member"


class Sitter(StrEnum):
    MEMBER = auto()
    BOT = auto()
    VOTE = auto()
    ANYONE = auto()  # An open challenge is waiting for a member.
    FORGOTTEN = auto()


class Seat(NamedTuple):
    sitter: Sitter
    name: str
    member: int | None = None
    bank: float = BANK  # This many seconds are left, beyond each turn's day.


class Ending(StrEnum):
    PLAYED_OUT = auto()
    RESIGNED = auto()
    OUT_OF_TIME = auto()
    LEFT = auto()
    FORGOTTEN = auto()
    THREAD_DELETED = auto()
    IDLE = auto()
    CALLED_OFF = auto()  # The challenge was declined or withdrawn, or it expired.


class Terms(NamedTuple):
    length: int  # A length of 0 is one game for money.
    start: Position | None = None
    strength: Strength = Strength.BEST
    is_tutored: bool = False
    is_cube_only: bool = False  # The bot moves the member's checkers.
    seconds_to_vote: float = 0
    fixture: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class GameTable:
    id: int = 0  # The store sets this.
    server: int
    channel: int
    terms: Terms
    seats: tuple[Seat, Seat]  # White's comes first. A challenger is White.
    seed: bytes
    referee: Referee
    turn_began_at: float
    first_message: int | None = (
        None  # It shows the hash of the seed. A thread that starts from it has the same ID.
    )
    message: int | None = None  # It shows the latest turn.
    shown: int = -1  # The latest post was made after this many acts.
    is_warned: bool = False
    commentary: str = ""  # This is the Markdown about the club's last vote.
    ending: Ending | None = None

    @property
    def dice(self) -> FairDice:
        return FairDice(self.seed, self.first_message or 0)

    @property
    def step(self) -> int:
        return len(self.referee.events)

    @property
    def has_begun(self) -> bool:
        return self.shown >= 0

    @property
    def is_the_clubs(self) -> bool:
        return self.seats[0].sitter is Sitter.VOTE

    @property
    def is_between_members(self) -> bool:
        return all(seat.sitter is not Sitter.BOT for seat in self.seats)

    @property
    def is_private(self) -> bool:
        return not self.is_between_members and not self.is_the_clubs

    @property
    def venue(self) -> int:
        """Returns the thread of a match between members, or else the channel."""
        has_a_thread = self.is_between_members and self.has_begun and self.ending is not Ending.THREAD_DELETED
        return (has_a_thread and self.first_message) or self.channel

    @property
    def names(self) -> tuple[str, str]:
        return self.seats[0].name, self.seats[1].name

    @property
    def members(self) -> list[int]:
        return [seat.member for seat in self.seats if seat.member]

    @property
    def to_act(self) -> Seat | None:
        colour = self.referee.to_act
        return self.seats[colour.seat] if colour and self.has_begun and not self.ending else None

    def colour_of(self, member: int) -> Colour | None:
        return next((colour for colour in Colour if self.seats[colour.seat].member == member), None)

    @property
    def is_a_usual_match(self) -> bool:
        return self.terms.length > 0 and not self.terms.start and not self.terms.is_tutored

    @property
    def joins_the_record(self) -> bool:
        return self.is_a_usual_match and self.ending is Ending.PLAYED_OUT and not self.is_the_clubs

    @property
    def is_rated(self) -> bool:
        """A match that is abandoned is rated, or a player who was losing would let the clock run."""
        return self.is_a_usual_match and self.is_between_members and self.referee.winner is not None

    @property
    def deadline(self) -> float:
        """Returns when the challenge, the turn or an idle game runs out."""
        if not self.has_begun:
            return self.turn_began_at + CHALLENGE_LASTS
        if self.is_between_members and self.to_act:
            return self.turn_began_at + TURN + self.to_act.bank
        return self.turn_began_at + LONGEST_IDLE

    def vote_closes_at(self, since: float) -> float:
        """A vote that nobody has joined runs again. This returns the first close after `since`."""
        period = self.terms.seconds_to_vote
        return self.turn_began_at + period * (max(since - self.turn_began_at, 0) // period + 1)

    def begun(self, first_message: int, now: float) -> Self:
        table = replace(self, first_message=first_message, shown=0, turn_began_at=now)
        return table.after(None, now)

    def after(self, act: Act | None, now: float) -> Self:
        """A play or a cube action stops the player's clock, but their roll does not. Raises PositionError."""
        table = replace(self, referee=self.referee.then(act, self.dice))
        if table.referee.winner:
            return replace(table, ending=Ending.PLAYED_OUT)
        rolled_and_must_play = act and act.verb is Verb.ROLL and table.step == self.step + 1
        if not act or (rolled_and_must_play and not self.is_the_clubs):
            return table
        overtime = max(now - self.turn_began_at - TURN, 0)
        white, black = (
            seat._replace(bank=max(seat.bank - overtime, 0)) if colour is self.referee.to_act else seat
            for colour, seat in zip(Colour, self.seats, strict=True)
        )
        return replace(table, seats=(white, black), turn_began_at=now, is_warned=False)

    def ended(self, ending: Ending, loser: Colour | None = None) -> Self:
        if not self.has_begun:
            return replace(self, ending=Ending.CALLED_OFF)
        referee = self.referee.then(Act(Verb.FORFEIT, (loser.seat,)), self.dice) if loser else self.referee
        return replace(self, referee=referee, ending=ending)


class Ballot(NamedTuple):
    member: int
    act: Act
    cast_at: float
