"""A match or a money session, and its rules: the score, the Crawford game, and when it is over."""

from dataclasses import dataclass, replace
from typing import Self

from .game import Game
from .position import Colour, Position, PositionError, side

_USUAL_SIDE = side([24] * 2 + [13] * 5 + [8] * 3 + [6] * 5)
_NACKGAMMON_SIDE = side([24] * 2 + [23] * 2 + [13] * 4 + [8] * 3 + [6] * 4)
OPENING = Position(_USUAL_SIDE, _USUAL_SIDE)
NACKGAMMON = Position(_NACKGAMMON_SIDE, _NACKGAMMON_SIDE)


@dataclass(frozen=True, slots=True)
class Match:
    """An immutable match, as it stands between two games."""

    start: Position = OPENING  # Each game starts with these checkers and rules, and with White on roll.
    score: tuple[int, int] = (0, 0)  # White's points come first.
    games: tuple[Game, ...] = ()
    crawford_to_come: bool = True
    cubeless: bool = False

    @classmethod
    def to(cls, length: int) -> Self:
        """Starts an ordinary match. A length of 0 is money play."""
        return cls(replace(OPENING, match_length=length))

    @property
    def length(self) -> int:
        return self.start.match_length

    @property
    def winner(self) -> Colour | None:
        """A money session has none."""
        return next((colour for colour in Colour if 0 < self.length <= self.score[colour.seat]), None)

    @property
    def is_at_match_point(self) -> bool:
        """Says whether just one player is 1-away."""
        return self.length > 0 and self.score.count(self.length - 1) == 1

    def next_game(self, starter: Colour | None = None) -> Game:
        """With no starter named, the opening roll decides. Raises PositionError once the match is won."""
        if self.winner:
            raise PositionError("The match is already over.")
        position = replace(
            self.start, score=self.score, crawford=self.crawford_to_come and self.is_at_match_point
        )
        return Game(
            position.turned() if starter is Colour.BLACK else position,
            number=self.games[-1].number + 1 if self.games else 1,
            cubeless=self.cubeless,
            needs_opening_roll=starter is None,
        )

    def after(self, game: Game) -> Self:
        """Adds a game. One that has no result leaves the score as it was."""
        white, black = self.score
        if game.result:
            winner, points = game.result
            white, black = (white + points, black) if winner is Colour.WHITE else (white, black + points)
        return replace(
            self,
            score=(white, black),
            games=(*self.games, game),
            crawford_to_come=self.crawford_to_come and not self.is_at_match_point,
        )
