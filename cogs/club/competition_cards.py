"""What a competition looks like: its sign-up, its table or bracket, a round's pairings and its winners."""

from functools import partial

from discord import ButtonStyle

from pippish.backgammon.phrases import counted
from pippish.bot.context import Context
from pippish.bot.models.competitions import Competition, CompetitionKind
from pippish.bot.models.fixtures import Fixture
from pippish.bot.models.results import ClubPlayer
from pippish.render.board.drawing import drawable_name
from pippish.render.charts.bracket import MOST_ROUNDS_DRAWN, BracketPlace, bracket_png
from pippish.render.words.blocks import Block, Bold, Line, Name, Note, Prose, Text
from pippish.render.words.club import short_name, within_a_message
from pippish.render.words.markdown import as_plain_name, markdown

from ..shared.message import Card, Picture
from ..shared.names import listed
from .buttons import AskToWithdraw, Enter, ShowCompetition, ShowFinalTable, ShowFixtures

PlayersById = dict[int, ClubPlayer]

COMPETITION_NAMES = {
    CompetitionKind.LEAGUE: "League",
    CompetitionKind.LEAGUE_WITH_PR: "League, with a second point for the lower PR",
    CompetitionKind.KNOCK_OUT: "Knock-out",
}
_THE_REST = "`/club` has the rest."


def title_of(competition: Competition) -> str:
    name, season = competition.rules.name, competition.rules.season
    return f"{name}, season {season}" if season > 1 else name


def _heading(competition: Competition, stage: str) -> Line:
    return Line((Bold(Name(title_of(competition))), f" · {stage}"))


def _round_name(competition: Competition, number: int) -> str:
    last_rounds = (
        {0: "the final", 1: "the semi-finals", 2: "the quarter-finals"} if competition.is_knock_out else {}
    )
    return last_rounds.get(competition.rounds - number, f"round {number} of {competition.rounds}")


def deadline_rule(competition: Competition) -> str:
    otherwise = "the higher seed goes through" if competition.is_knock_out else "neither scores"
    return (
        "If a match is unplayed at its deadline and just one player has "
        f"said that they are ready, they win it. Otherwise {otherwise}."
    )


def fixture_line(fixture: Fixture, players: PlayersById) -> Text:
    first, second = (short_name(players[each].name) if each else "…" for each in fixture.players)
    if not fixture.is_decided:
        return first, " v ", second, " · being played" * fixture.is_being_played
    if None in fixture.players:
        return first, " has a bye"
    if not fixture.winner:
        return first, " v ", second, " · not played"
    winner, loser = (first, second) if fixture.winner == fixture.first else (second, first)
    result = fixture.result
    how = (
        f"{result.winners_points}–{result.losers_points}"
        if result and not fixture.by_admin
        else "by a ruling"
        if fixture.by_admin
        else "by default"
    )
    return Bold(winner), " beat ", loser, f" {how}"


async def competition_card(context: Context, competition: Competition, division: int | None = None) -> Card:
    """This is the post that stays current. With a division, it is a page that has that division's fixtures too."""
    players, picture = await context.store.players.of(competition.server), None
    if not competition.round:
        blocks = _sign_up(competition, players)
    else:
        due = f"{_round_name(competition, competition.round)}, due <t:{competition.deadline:.0f}:R>"
        blocks = [_heading(competition, "finished" if competition.is_over else due)]
        if competition.is_knock_out:
            picture = await _bracket(context, competition, players)
        else:
            for shown in competition.divisions if division is None else [division]:
                blocks += _table(competition, shown, players)
        if competition.is_knock_out or division is not None:
            fixtures = [
                each for each in competition.in_round(competition.round) if each.division == (division or 0)
            ]
            blocks += [Line(Bold("This round")), *(Line(fixture_line(each, players)) for each in fixtures)]
    buttons = [ShowCompetition(competition.id, 0).link("Details")] if division is None else []
    if not competition.is_over:
        buttons += [
            Enter(competition.id).link("Join", ButtonStyle.success),
            AskToWithdraw(competition.id).link("Withdraw"),
        ]
    return Card(markdown(within_a_message(blocks, _THE_REST)), picture, buttons)


def _sign_up(competition: Competition, players: PlayersById) -> list[Block]:
    rules, names = competition.rules, [as_plain_name(players[each].name) for each in competition.playing]
    if competition.is_over:
        return [_heading(competition, "called off")]
    divisions = "" if competition.is_knock_out else f" Divisions have up to {rules.division_size} players."
    return [
        _heading(competition, f"sign-up closes <t:{competition.deadline:.0f}:R>"),
        Line(
            f"{COMPETITION_NAMES[rules.kind]}. Matches are to {rules.length}, "
            f"with {counted(rules.days, 'day')} for each round.{divisions}"
        ),
        Prose(f"**{len(names)} in:** {listed(names, len(names))}" if names else "Nobody has joined yet."),
        Note(
            f"Play here or anywhere else. {deadline_rule(competition)} "
            "Joining means that I may ping you about your matches."
        ),
    ]


def _table(competition: Competition, division: int, players: PlayersById) -> list[Block]:
    rows = competition.table(division)
    title = f"Division {division + 1}" if len(competition.divisions) > 1 else "Table"
    blocks: list[Block] = [Note(f"{title}: points, and won of played")]
    for row in rows:
        place = 1 + sum(other.merit > row.merit for other in rows)
        out = " (withdrew)" * (row.player not in competition.playing)
        blocks.append(
            Line(
                (
                    f"{place}\\. ",
                    short_name(players[row.player].name),
                    " ",
                    Bold(f"{row.points:g}"),
                    f" · {row.won}/{row.played}{out}",
                )
            )
        )
    if waiting := sum(each.division == division for each in competition.awaiting_pr):
        blocks.append(Note(f"Still to be given: {counted(waiting, 'PR point')}."))
    return blocks


async def _bracket(context: Context, competition: Competition, players: PlayersById) -> Picture:
    """A large draw shows four rounds at a time. A name that the font cannot write is given by its seed."""
    seeds = {each.player: seed for seed, each in enumerate(competition.entrants, start=1)}

    def place(fixture: Fixture, player: int | None) -> BracketPlace:
        if not player:
            return BracketPlace("bye" if fixture.round == 1 else "", has_won=False)
        return BracketPlace(
            drawable_name(players[player].name) or f"Seed {seeds[player]}", player == fixture.winner
        )

    first = max(min(competition.round, competition.rounds - MOST_ROUNDS_DRAWN + 1), 1)
    numbers = range(first, min(first + MOST_ROUNDS_DRAWN, competition.rounds + 1))
    rounds = [
        [place(each, player) for each in competition.in_round(number) for player in each.players]
        for number in numbers
    ]
    return Picture(
        await context.in_thread(partial(bracket_png, rounds)),
        "The bracket. The text has this round's matches.",
    )


def pairings_card(competition: Competition, players: PlayersById, *, is_a_reminder: bool) -> Card:
    fixtures = [
        each
        for each in competition.in_round(competition.round)
        if each.is_to_play and not (is_a_reminder and each.is_being_played)
    ]
    pairs = [[players[each].member for each in fixture.players if each] for fixture in fixtures]
    name, due = _round_name(competition, competition.round), f"<t:{competition.deadline:.0f}:R>"
    blocks: list[Block] = [
        _heading(competition, f"{'⏰ ' if is_a_reminder else ''}{name}, due {due}"),
        Note(f"Play here, or anywhere else and use `/result`. {deadline_rule(competition)}"),
        *(Line(" v ".join(f"<@{member}>" for member in pair)) for pair in pairs),
    ]
    occasion = f"{competition.id}-{competition.round}{'-reminder' * is_a_reminder}"
    pings = list(dict.fromkeys(member for pair in pairs for member in pair if member))
    return Card(
        markdown(within_a_message(blocks, _THE_REST)),
        buttons=[ShowFixtures(occasion).link("My fixtures", ButtonStyle.primary)],
        pings=pings,
    )


def winners_card(competition: Competition, players: PlayersById, occasion: str) -> Card:
    blocks: list[Block] = [_heading(competition, "the winners")]
    for division, winners in enumerate(competition.winners, start=1):
        where = f" · division {division}" if len(competition.winners) > 1 else ""
        names = [as_plain_name(players[each].name) for each in winners]
        blocks.append(
            Prose(f"🏆 **{listed(names, len(names))}**{where}" if names else f"Nobody scored{where}")
        )
    before = {each.player: each.division or 0 for each in competition.entrants}
    moves = [] if competition.is_knock_out else competition.next_seasons_entrants()
    for title, step in (("⬆️ Promoted", -1), ("⬇️ Relegated", 1)):
        if names := [
            as_plain_name(players[each.player].name)
            for each in moves
            if each.division == before[each.player] + step
        ]:
            blocks.append(Prose(f"{title}: {listed(names, len(names))}"))
    return Card(
        markdown(within_a_message(blocks, _THE_REST)),
        buttons=[ShowFinalTable(competition.id, 0, occasion).link("Final table")],
    )
