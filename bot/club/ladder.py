"""The club as it stands: its players and their ratings, worked out afresh from the results."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, Self

from pippish.backgammon.club.ratings import Rating, rate

from ..context import Context
from ..models.results import ClubPlayer


class Ladder(NamedTuple):
    players: dict[int, ClubPlayer]
    ratings: defaultdict[int, Rating]

    @classmethod
    async def of(cls, context: Context) -> Self:
        store, server = context.store, context.place.server
        ratings = await context.in_thread(partial(rate, await store.results.to_rate(server)))
        return cls(await store.players.of(server), ratings)

    @classmethod
    async def unrated(cls, context: Context) -> Self:
        """Gives the players alone, which is quicker."""
        return cls(await context.store.players.of(context.place.server), rate([]))

    @property
    def ranked(self) -> list[ClubPlayer]:
        """Lists the present members who have played, best first."""
        rated = (each for each in self.players.values() if each.member and self.ratings[each.id].course)
        return sorted(rated, key=lambda each: -self.ratings[each.id].value)

    @property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.players.values()}

    def named_ratings(self, players: Iterable[int]) -> list[tuple[str, Rating]]:
        return [(self.players[player].name, self.ratings[player]) for player in players]

    def player_of(self, member: int) -> ClubPlayer | None:
        return next((each for each in self.players.values() if each.member == member), None)
