"""A league or a knock-out: entrants, and rounds of fixtures with deadlines. Its table is worked out from them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import cycle, groupby, pairwise
from typing import NamedTuple, Self

from pippish.backgammon.club.pairings import divisions, first_round, round_robin

from ..errors import RefusalError
from .fixtures import Fixture, Ruling
from .tables import HOUR

MOST_ENTRANTS, MOST_RUNNING = 64, 5
SIGN_UP_LASTS = 7 * 24 * HOUR


class CompetitionKind(StrEnum):
    LEAGUE = auto()
    LEAGUE_WITH_PR = auto()
    KNOCK_OUT = auto()


class Rules(NamedTuple):
    name: str
    kind: CompetitionKind
    length: int
    days: int  # Each round lasts this long.
    division_size: int
    season: int = 1


class Entrant(NamedTuple):
    player: int
    division: int | None = None  # Before the start, only a player from the last season has one.
    has_withdrawn: bool = False


class LeagueRow(NamedTuple):
    player: int
    points: float
    won: int
    played: int
    margin: int  # This is the points won less the points lost, in the matches that were played.

    @property
    def merit(self) -> tuple[float, int, int]:
        return self.points, self.won, self.margin


@dataclass(frozen=True, slots=True, kw_only=True)
class Competition:
    id: int = 0  # The store sets this.
    server: int
    channel: int
    rules: Rules
    deadline: float  # This ends the sign-up, and then each round.
    entrants: tuple[Entrant, ...] = ()  # Once it has started, they are in the order of their seeding.
    fixtures: tuple[Fixture, ...] = ()
    round: int = 0  # It is 0 during the sign-up.
    is_over: bool = False
    message: int | None = None  # This post is kept up to date.
    announced: str = ""  # This names the latest announcement.
    reminded: int = 0  # This round has had its reminder.

    @property
    def is_knock_out(self) -> bool:
        return self.rules.kind is CompetitionKind.KNOCK_OUT

    @property
    def rounds(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def divisions(self) -> range:
        return range(max((each.division or 0 for each in self.entrants), default=0) + 1)

    @property
    def playing(self) -> list[int]:
        return [each.player for each in self.entrants if not each.has_withdrawn]

    @property
    def reminder_at(self) -> float:
        return self.deadline - min(48 * HOUR, self.rules.days * 12 * HOUR)

    @property
    def awaiting_pr(self) -> list[Fixture]:
        scores_pr = self.rules.kind is CompetitionKind.LEAGUE_WITH_PR
        return [each for each in self.fixtures if scores_pr and each.pr_points is None]

    @property
    def winners(self) -> list[list[int]]:
        """Lists those who come first in each division. Players who are level share the title."""
        if self.is_knock_out:
            return [[final.winner] for final in self.fixtures[-1:] if final.winner]
        tables = (self.table(division) for division in self.divisions)
        return [[row.player for row in rows if row.merit == rows[0].merit and row.points] for rows in tables]

    def in_round(self, number: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.round == number]

    def table(self, division: int) -> list[LeagueRow]:
        """Ties go to more wins, then to the better margin. Seeding then orders them, for promotion."""
        rows = (self._row(each.player) for each in self.entrants if each.division == division)
        return sorted(rows, key=lambda row: row.merit, reverse=True)

    def _row(self, player: int) -> LeagueRow:
        decided = [each for each in self.fixtures if player in each.players and each.is_decided]
        won, margin, for_pr = sum(each.winner == player for each in decided), 0, 0.0
        for fixture in decided:
            if (result := fixture.result) and not fixture.by_admin:
                lead = min(result.winners_points, result.length) - result.losers_points
                margin += max(lead, 0) * (1 if result.winner == player else -1)
            if self.rules.kind is CompetitionKind.LEAGUE_WITH_PR and (points := fixture.pr_points):
                for_pr += points[fixture.players.index(player)]
        return LeagueRow(player, won + for_pr, won, len(decided), margin)

    def next_seasons_entrants(self) -> list[Entrant]:
        """The top two go up and the bottom two down, or one if either division has under six players.

        Those who withdrew, or never turned up, are not entered again.
        """
        tables = [[row.player for row in self.table(division)] for division in self.divisions]
        going_to = {player: division for division, players in enumerate(tables) for player in players}
        for division, (upper, lower) in enumerate(pairwise(tables)):
            moving = 2 if min(len(upper), len(lower)) >= 6 else 1
            going_to |= dict.fromkeys(upper[-moving:], division + 1) | dict.fromkeys(lower[:moving], division)
        has_played = {player for each in self.fixtures if each.result for player in each.players}
        has_played |= {each.winner for each in self.fixtures}
        return [
            Entrant(*each) for each in going_to.items() if each[0] in has_played and each[0] in self.playing
        ]

    def with_fixture(self, changed: Fixture) -> Self:
        return replace(
            self, fixtures=tuple(changed if each.id == changed.id else each for each in self.fixtures)
        )

    def joined_by(self, player: int) -> Self:
        """Raises RefusalError if there is no place for them."""
        if self.is_over:
            raise RefusalError("That competition is over.")
        if any(each.player == player for each in self.entrants):
            raise RefusalError(
                "You are in it already." if player in self.playing else "You have withdrawn from it."
            )
        if len(self.entrants) >= MOST_ENTRANTS:
            raise RefusalError(f"It is full, with {MOST_ENTRANTS} players.")
        if not self.round:
            return replace(self, entrants=(*self.entrants, Entrant(player)))
        return self._in_a_bye(player) if self.is_knock_out else self._in_the_last_division(player)

    def _in_a_bye(self, player: int) -> Self:
        """The lowest seed that has a bye gives it up."""
        has_played_on = {
            each
            for fixture in self.in_round(2)
            if fixture.result or fixture.is_being_played
            for each in fixture.players
        }
        byes = [
            each
            for each in self.in_round(1)
            if not each.second and each.first in self.playing and each.first not in has_played_on
        ]
        if self.round > 1 or not byes:
            raise RefusalError("The draw has been made, and there is no bye left for you to take.")
        bye = max(byes, key=lambda each: self.playing.index(each.first or 0))
        entered = replace(self, entrants=(*self.entrants, Entrant(player, 0)))
        return entered.with_fixture(bye._replace(second=player, by_default=None))

    def _in_the_last_division(self, player: int) -> Self:
        """Their matches are spread over the rounds that are left."""
        division = self.divisions[-1]
        rivals = [
            each.player for each in self.entrants if each.division == division and not each.has_withdrawn
        ]
        rounds = cycle(range(self.round, self.rounds + 1))
        fixtures = (Fixture(next(rounds), division, rival, player) for rival in rivals)
        return replace(
            self, entrants=(*self.entrants, Entrant(player, division)), fixtures=(*self.fixtures, *fixtures)
        )

    def left_by(self, player: int) -> Self:
        if player not in self.playing or self.is_over:
            raise RefusalError("You are not playing in it.")
        if not self.round:
            return replace(self, entrants=tuple(each for each in self.entrants if each.player != player))
        entrants = (
            each._replace(has_withdrawn=True) if each.player == player else each for each in self.entrants
        )
        return replace(self, entrants=tuple(entrants))

    def started(self, rating_of: Callable[[int], float], now: float) -> Self:
        """Seeds by last season's divisions and then by rating. With under two players, it is called off."""
        entrants = [each for each in self.entrants if not each.has_withdrawn]
        entrants.sort(key=lambda each: (each.division is None, each.division, -rating_of(each.player)))
        seeded = [each.player for each in entrants]
        if len(seeded) < 2:
            return replace(self, is_over=True)
        groups = [seeded] if self.is_knock_out else self._divided(entrants)
        return replace(
            self,
            entrants=tuple(
                Entrant(player, division) for division, group in enumerate(groups) for player in group
            ),
            fixtures=tuple(_bracket(seeded) if self.is_knock_out else _league(groups)),
        )._with_next_round(now)

    def _divided(self, entrants: list[Entrant]) -> list[list[int]]:
        """Everyone keeps the division that they earned, and newcomers start at the bottom. Nobody plays alone."""
        bottom = max(each.division or 0 for each in entrants)
        groups: list[list[int]] = [[]]
        for _, alike in groupby(
            entrants, key=lambda each: bottom if each.division is None else each.division
        ):
            players = [each.player for each in alike]
            if min(len(groups[-1]), len(players)) < 2:
                groups[-1] += players
            else:
                groups.append(players)
        return [*groups[:-1], *divisions(groups[-1], self.rules.division_size)]

    def moved_on(self, now: float) -> Self:
        """Applies withdrawals and the deadline, carries winners forward, and opens the next round when it is due."""
        competition = replace(self, is_over=False)._with_defaults(now)  # A result may have been voided.
        while competition._is_round_finished(now):
            if competition.round == competition.rounds:
                return replace(competition, is_over=True)
            competition = competition._with_next_round(now)._with_defaults(now)
        return competition

    def _with_next_round(self, now: float) -> Self:
        return replace(self, round=self.round + 1, deadline=now + self.rules.days * 24 * HOUR)

    def _is_round_finished(self, now: float) -> bool:
        if not all(each.is_decided for each in self.in_round(self.round)):
            return False
        if self.round < self.rounds:
            return True
        is_still_played = any(
            each.is_being_played and not each.by_admin and not each.result for each in self.fixtures
        )
        return not is_still_played and (not self.awaiting_pr or now >= self.deadline)

    def _with_defaults(self, now: float) -> Self:
        """A corrected result in a knock-out changes the later pairings, unless they have been played."""
        fixtures: list[Fixture] = []
        for place, fixture in enumerate(self.fixtures):
            is_settled = fixture.result or fixture.by_admin or fixture.is_being_played
            if self.is_knock_out and fixture.round > 1 and not is_settled:
                feeder = 2 * (place - len(self.in_round(1)))
                players = fixtures[feeder].winner, fixtures[feeder + 1].winner
                if players != fixture.players:
                    fixture = Fixture(fixture.round, 0, *players, id=fixture.id)
            fixtures.append(
                fixture if fixture.is_decided else fixture._replace(by_default=self._default(fixture, now))
            )
        return replace(self, fixtures=tuple(fixtures))

    def _default(self, fixture: Fixture, now: float) -> Ruling | None:
        if None in fixture.players:
            return Ruling.FIRST if fixture.round == 1 else None
        if self.is_knock_out and fixture.is_being_played:
            return None  # Its own clock will end it.
        claims = [player in self.playing for player in fixture.players]
        if all(claims):
            if fixture.round > self.round or (fixture.round == self.round and now < self.deadline):
                return None
            claims = [fixture.first_is_ready, fixture.second_is_ready]
        if claims.count(True) == 1:
            return Ruling.FIRST if claims[0] else Ruling.SECOND
        if not self.is_knock_out:
            return Ruling.NEITHER
        return fixture.ruling_for(
            next(each.player for each in self.entrants if each.player in fixture.players)
        )


def _league(groups: list[list[int]]) -> Iterator[Fixture]:
    for division, players in enumerate(groups):
        for number, pairs in enumerate(round_robin(players), start=1):
            yield from (Fixture(number, division, *pair) for pair in pairs)


def _bracket(seeded: list[int]) -> Iterator[Fixture]:
    """The rounds come in order, so that two neighbours feed one later fixture."""
    pairs, number = first_round(seeded), 1
    while pairs:
        yield from (Fixture(number, 0, *pair) for pair in pairs)
        pairs, number = [(None, None)] * (len(pairs) // 2), number + 1
