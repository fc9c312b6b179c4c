"""A backgammon position, always seen from the side of the player on roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Self

CHECKERS = 15
OFF = 0
HOME = 6
MIDPOINT = 13
BAR = 25
LARGEST_CUBE = 2**15
NO_CUBE_LIMIT = 1
LARGEST_SCORE = 2**15 - 1

Side = tuple[int, ...]
"""One player's checkers by their own point numbers: 26 counts, from OFF to BAR."""

Away = tuple[int, int]
"""The points that the roller and the opponent still need."""
Dice = tuple[int, int]


class PositionError(ValueError):
    """Input that is not a legal position or play. The message is one sentence, fit to show."""


class Colour(Enum):
    """A player's colour. White is an XGID's bottom player, whoever is on roll."""

    WHITE = "White"
    BLACK = "Black"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE

    @property
    def seat(self) -> int:
        """Returns this player's place in a pair that has White first."""
        return int(self is Colour.BLACK)


class Owner(Enum):
    CENTRE = "centre"
    ROLLER = "roller"
    OPPONENT = "opponent"

    @property
    def other(self) -> "Owner":
        """Returns the same owner as the other player sees it."""
        return {Owner.ROLLER: Owner.OPPONENT, Owner.OPPONENT: Owner.ROLLER}.get(self, self)


class Offer(Enum):
    """The stage that the roller's double has reached. The position's cube keeps its value from before the double."""

    DOUBLE = "D"
    BEAVER = "B"
    RACCOON = "R"

    @property
    def raises_cube_by(self) -> int:
        return {Offer.DOUBLE: 2, Offer.BEAVER: 4, Offer.RACCOON: 8}[self]


def side(points: Iterable[int]) -> Side:
    """Builds a side from the point of each checker in play. The other checkers are borne off."""
    counts = [0] * (BAR + 1)
    for point in points:
        counts[point] += 1
    counts[OFF] = CHECKERS - sum(counts[1:])
    return tuple(counts)


def points_of(checkers: Side) -> list[int]:
    """Returns the point of each checker in play, lowest first."""
    return [point for point in range(1, BAR + 1) for _ in range(checkers[point])]


def pips(checkers: Side) -> int:
    return sum(point * count for point, count in enumerate(checkers))


def in_play(checkers: Side) -> int:
    return CHECKERS - checkers[OFF]


def rearmost(checkers: Side) -> int:
    """Returns the point of the checker with furthest to go, or OFF when none is left."""
    return next(point for point in range(BAR, -1, -1) if checkers[point])


def crossovers(checkers: Side) -> int:
    """Counts the crossings from one quarter of the board to the next that would bring every checker home."""
    return sum((point - 1) // HOME for point in points_of(checkers))


def signed_sides(board: Sequence[int]) -> tuple[Side, Side]:
    """Splits XG's or Snowie's 26 counts into two sides. The first side is positive, on its own points, bar last."""
    ours = [*(max(count, 0) for count in board[1:BAR]), abs(board[BAR])]
    theirs = [*(max(-count, 0) for count in reversed(board[1:BAR])), abs(board[0])]
    return (CHECKERS - sum(ours), *ours), (CHECKERS - sum(theirs), *theirs)


@dataclass(frozen=True, slots=True)
class Position:
    """A legal position. Building an illegal one raises PositionError. Pairs are (roller, opponent)."""

    roller: Side
    opponent: Side
    cube: int = 1
    owner: Owner = Owner.CENTRE
    dice: Dice | None = field(default=None, compare=False)  # They are in the order that they were written.
    offer: Offer | None = None
    score: tuple[int, int] = (0, 0)  # These are points won. Money sessions keep a score too.
    match_length: int = 0  # A length of 0 means money.
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = 1024  # IDs give 1 for no limit, and 2 when their last digit is cut off.
    colour: Colour = Colour.WHITE  # The roller's colour affects only names, pictures and written IDs.
    named_taker: bool = field(default=False, compare=False)  # The ID gave the turn to the doubled player.
    turn_in_doubt: bool = field(default=False, compare=False)  # The ID may mean the other side to roll.
    roll: Dice | None = field(init=False, repr=False)  # These are the dice with the high one first.

    def __post_init__(self) -> None:
        object.__setattr__(self, "roll", self.dice and (max(self.dice), min(self.dice)))
        self._check_checkers()
        self._check_state()

    def _check_checkers(self) -> None:
        for name, checkers in zip(self.names, self.sides, strict=True):
            if sum(checkers[1:]) > CHECKERS:
                raise PositionError(f"{name} has {sum(checkers[1:])} checkers; a side has at most 15.")
            if len(checkers) != BAR + 1 or min(checkers) < 0 or sum(checkers) != CHECKERS:
                raise PositionError(f"{name} needs 26 counts, from off to the bar, that add up to 15.")
        if any(self.roller[point] and self.opponent[BAR - point] for point in range(1, BAR)):
            raise PositionError("Both sides have checkers on the same point.")
        if self.off == (CHECKERS, CHECKERS):
            raise PositionError("The board is empty.")

    def _check_state(self) -> None:
        if not 1 <= self.cube <= LARGEST_CUBE or self.cube.bit_count() != 1:
            raise PositionError(f"The cube must be a power of 2, up to {LARGEST_CUBE}.")
        if self.dice and not all(1 <= die <= 6 for die in self.dice):
            raise PositionError("The dice must each be from 1 to 6.")
        if self.offer and (self.dice or self.owner is Owner.OPPONENT):
            raise PositionError("A player can double only before rolling, and with access to the cube.")
        if not all(0 <= points <= LARGEST_SCORE for points in (*self.score, self.match_length)):
            raise PositionError(f"A score or match length must be from 0 to {LARGEST_SCORE}.")
        if self.away and min(self.away) < 1:
            raise PositionError(
                f"A score of {max(self.score)} has already won a match to {self.match_length}."
            )
        if self.crawford and 1 not in (self.away or ()):
            raise PositionError("The Crawford game needs a player who is 1-away.")
        if self.away and (self.jacoby or self.beavers):
            raise PositionError("The Jacoby rule and beavers are for money games only.")

    @staticmethod
    def from_xgid(text: str) -> "Position":
        """Reads one clean XGID, with or without its prefix. For chat text, use `find_positions`.

        Raises PositionError if the ID is malformed or its position is illegal.
        """
        from .ids.xgid import read_xgid

        return read_xgid(text)

    def to_xgid(self) -> str:
        """Returns the XGID, with each player in the seat that they were read from."""
        from .ids.xgid import write_xgid

        return write_xgid(self)

    @staticmethod
    def from_gnubg_id(text: str) -> "Position":
        """Reads one clean `PositionID:MatchID`. Raises PositionError as `from_xgid` does."""
        from .ids.gnubg_id import read_gnubg_id

        return read_gnubg_id(text)

    def to_gnubg_id(self) -> str:
        """Returns `PositionID:MatchID`. That format cannot hold beavers or a cube limit."""
        from .ids.gnubg_id import write_gnubg_id

        return write_gnubg_id(self)

    @staticmethod
    def from_ogid(text: str) -> "Position":
        """Reads one clean OpenGammon ID. Raises PositionError as `from_xgid` does."""
        from .ids.ogid import read_ogid

        return read_ogid(text)

    def to_ogid(self) -> str:
        """Returns the OpenGammon ID. That format cannot hold the Jacoby rule, beavers or a cube limit."""
        from .ids.ogid import write_ogid

        return write_ogid(self)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.roller, self.opponent

    @property
    def names(self) -> tuple[str, str]:
        return self.colour.value, self.colour.other.value

    @property
    def pips(self) -> tuple[int, int]:
        return pips(self.roller), pips(self.opponent)

    @property
    def off(self) -> tuple[int, int]:
        return self.roller[OFF], self.opponent[OFF]

    @property
    def away(self) -> tuple[int, int] | None:
        """Returns the points that each side still needs, or None for money."""
        if not self.match_length:
            return None
        return self.match_length - self.score[0], self.match_length - self.score[1]

    @property
    def gammons_wait_for_the_cube(self) -> bool:
        return self.jacoby and self.owner is Owner.CENTRE

    @property
    def finished(self) -> bool:
        return CHECKERS in self.off

    @property
    def contact(self) -> bool:
        return not self.finished and rearmost(self.roller) + rearmost(self.opponent) > BAR

    @property
    def is_race(self) -> bool:
        return not self.finished and not self.contact

    @property
    def points_lost(self) -> int:
        """Returns the points that the roller loses, at a cube of 1, in a game that the opponent has finished."""
        if self.roller[OFF] or self.gammons_wait_for_the_cube:
            return 1
        return 3 if rearmost(self.roller) >= BAR - HOME else 2

    def turned(self) -> Self:
        """Returns the same game with the other player about to roll."""
        return replace(
            self,
            roller=self.opponent,
            opponent=self.roller,
            owner=self.owner.other,
            dice=None,
            offer=None,
            score=(self.score[1], self.score[0]),
            colour=self.colour.other,
            named_taker=False,
            turn_in_doubt=False,
        )

    def at_score(self, away: tuple[int, int] | None, *, crawford: bool = False, length: int = 0) -> Self:
        """Returns the same checkers and cube at another score, or for money when `away` is None."""
        if away is None:
            return replace(self, score=(0, 0), match_length=0, crawford=False)
        length = length or max(*away, self.match_length)
        score = (length - away[0], length - away[1])
        return replace(self, score=score, match_length=length, crawford=crawford, jacoby=False, beavers=False)
