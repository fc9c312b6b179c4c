"""Whole competitions, checked against a count that is kept here."""

import random
import re
from collections import Counter
from functools import partial
from itertools import combinations

import pytest

from pippish.backgammon.club.pairings import divisions, first_round, round_robin
from tests.club import labels
from tests.clubs import DAY, current, open_competition, organise, report
from tests.playing import table_of


@pytest.mark.parametrize("size", range(2, 18))
def test_pairings(size):
    players = list(range(1, size + 1))
    rounds = round_robin(players)
    assert sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs) == list(combinations(players, 2))
    assert all(len({each for pair in pairs for each in pair}) == 2 * len(pairs) for pairs in rounds)
    draw = first_round(players)
    byes = sorted(first for first, second in draw if not second)
    assert byes == players[: 2 * len(draw) - size]
    assert min(map(len, divisions(players, 3))) >= 2


class Season:
    def __init__(self, club, size):
        self.club, self.days = club, 0
        self.members = {each.id: each for each in (club.member(f"Player {number}") for number in range(size))}

    async def open(self, kind):
        self.table = await open_competition(self.club, kind)
        for member in self.members.values():
            await self.club.click(self.table, "Join", by=member)
        await self.next_deadline()

    async def state(self):
        return await self.club.store.competitions.get(self.club.guild.id, 1)

    async def to_play(self):
        competition, players = await self.state(), await self.club.store.players.of(self.club.guild.id)
        fixtures = [each for each in competition.in_round(competition.round) if each.is_to_play]
        return [[self.members[players[player].member] for player in each.players] for each in fixtures]

    async def next_deadline(self):
        """The bot is killed after each post, and before it can note that the post went out."""
        deadline, start = (await self.state()).deadline, self.club.env.now().timestamp()
        sender = self.club.env.bot.get_cog("Pippish.Organiser").sender
        for moment in (deadline - DAY, deadline + 1):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(sender, "post", partial(post_and_die, sender.post))
                await self.club.tick(moment - start)
            await self.club.tick(moment - start)

    async def say_ready(self, member):
        page = await self.club.click(await self.club.command("club", by=member), "My fixtures", by=member)
        await self.club.click(page, labels(page)[1], by=member)

    def headings(self):
        return [
            each.content.splitlines()[0] for each in self.club.posts() if each.content.startswith("**Winter")
        ]


async def post_and_die(post, *arguments, **options):
    await post(*arguments, **options)
    raise ConnectionError


async def test_a_season_of_forty_from_sign_up_to_promotion(club):
    season, chance, wins = Season(club, 40), random.Random(0), Counter()
    await season.open("league")
    quitter, forgotten = list(season.members.values())[5], list(season.members.values())[20]
    for number in range(1, 8):
        assert (await season.state()).round == number
        no_show, _, *played = await season.to_play()
        await season.say_ready(no_show[1])
        wins[no_show[1].id] += 1
        for place, pair in enumerate(played):
            winner, loser = chance.sample(pair, 2)
            wins[winner.id] += 1
            post = await report(
                club, winner, loser, f"7-{chance.randrange(7)}", confirm=(number, place) != (2, 0)
            )
            if (number, place) == (2, 0):
                await club.press(post, "Dispute", by=loser)
                page = await club.click(current(club, post), "Admins: settle it", by=club.admin)
                await club.click(page, "Count it", by=club.admin)
        await season.next_deadline()
        if number in (3, 5):
            leaver = quitter if number == 3 else forgotten
            players, before = await club.store.players.of(club.guild.id), await season.state()
            for fixture in before.fixtures:
                pair = {players[each].member for each in fixture.players}
                if leaver.id in pair and not fixture.is_decided:
                    wins.update(pair - {leaver.id})
            if leaver is quitter:
                await club.click(await club.click(season.table, "Withdraw", by=leaver), "Withdraw", by=leaver)
            else:
                await club.click(await club.command("forget-me", by=leaver), "Delete my data", by=leaver)
            await club.tick()
    final = current(club, season.table).content
    shown = {name: int(points) for name, points in re.findall(r"(Player \d+) \*\*(\d+)\*\*", final)}
    assert shown == {each.name: wins[each.id] for each in season.members.values() if each is not forgotten}
    assert final.count("A former member") == 1
    headings = season.headings()
    assert len(headings) == len(set(headings)) == 1 + 7 + 7 + 1
    assert club.posts()[-1].content.count("🏆") == 5
    league = await season.state()
    await club.click(await organise(club), "Open the next season", by=club.admin)
    await club.click(await organise(club, "Winter, season 2"), "Start now", by=club.admin)
    await club.tick()
    now_in = {
        each.player: each.division for each in (await club.store.competitions.get(club.guild.id, 2)).entrants
    }
    assert [now_in[row.player] for row in league.table(1)[:2]] == [0, 0]
    assert now_in == {each.player: each.division for each in league.next_seasons_entrants()}
    assert {now_in.get(row.player, 1) for row in league.table(0)[-2:]} == {1}


async def test_a_knock_out_of_thirteen_with_a_late_entry_and_a_correction(club):
    season = Season(club, 13)
    await season.open("knock_out")
    assert len(await season.to_play()) == 5
    late = club.member("Late")
    season.members[late.id] = late
    await club.click(season.table, "Join", by=late)
    await club.tick()
    no_show, silent, *played = await season.to_play()
    await season.say_ready(no_show[1])
    for winner, loser in played:
        await report(club, winner, loser)
    await season.next_deadline()
    through = {each.id for pair in await season.to_play() for each in pair}
    assert {no_show[1].id, silent[0].id} <= through
    page = await club.choose(await organise(club), "Another round", "Round 1", by=club.admin)
    page = await club.choose(page, "Rule on", f"{silent[0].name} beat", by=club.admin)
    await club.click(page, f"{silent[1].name} wins", by=club.admin)
    await club.tick()
    assert silent[1].id in {each.id for pair in await season.to_play() for each in pair}
    while pairs := await season.to_play():
        for loser, winner in pairs:
            await report(club, winner, loser)
    assert f"🏆 **{winner.name}**" in club.posts()[-1].content
    assert len(season.headings()) == len(set(season.headings()))
    assert current(club, season.table).attachments


async def test_a_fixture_is_played_here_in_one_press_and_a_late_entrant_meets_their_division(club):
    table = await open_competition(club, "league")
    for member in (club.ann, club.bob):
        await club.click(table, "Join", by=member)
    await club.click(await organise(club), "Start now", by=club.admin)
    await club.tick()
    pairings = club.posts()[-1]
    await club.click(table, "Join", by=club.member("cat"))
    await club.press(await club.click(pairings, "My fixtures"), "Play bob here")
    await club.press(club.posts()[-1], "Accept", by=club.bob)
    await club.tick()
    for _ in range(2):
        await club.tick(4.1 * DAY)
    winner = (await table_of(club)).referee.winner
    assert f"1\\. {('ann', 'bob')[winner.seat]} **1** · 1/1" in current(club, table).content
    assert len((await club.store.competitions.get(club.guild.id, 1)).fixtures) == 3
