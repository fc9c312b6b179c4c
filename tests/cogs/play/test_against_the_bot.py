import asyncio
import re

import pytest

from pippish.backgammon.files.reader import read_match_file
from pippish.bot.cli import main
from pippish.bot.errors import BusyError
from pippish.bot.work.analyst import Analyst
from tests.club import labels, lines_on_a_phone, menus
from tests.outside import needs_engine
from tests.playing import RACE, play_out_in_private, press_on, table_of
from tests.positions import position

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
DAY = 24 * 60 * 60


@needs_engine
async def test_a_match_is_played_by_buttons_and_ends_with_its_file_its_dice_and_a_record(club, capsys):
    first = await club.command("play", length=1)
    assert lines_on_a_phone(first.content) < 12
    end = await play_out_in_private(club, first)
    file = next(each for each in end.attachments if each.filename.endswith(".mat"))
    match = read_match_file(file.filename, await file.read())[0]
    assert (match.heading.players, max(match.heading.score) >= 1) == (("ann", "Pippish"), True)
    main(re.search("`pippish (dice .*)`", end.content)[1].split())
    commitment, *rolls = capsys.readouterr().out.splitlines()
    table = await table_of(club)
    assert commitment.endswith(table.dice.commitment)
    assert rolls[5] == "6: {}{}".format(*table.referee.rolls[5])
    await club.tick()
    await club.tick()
    assert "in 1 match" in (await club.command("matches")).content
    assert "luck" in (await club.click(end, "Review: PR and luck")).content


async def test_a_race_needs_no_engine_and_joins_no_record(no_engine, club):
    assert "engine is not available" in (await club.command("play")).content
    end = await play_out_in_private(club, await club.command("play", position=RACE))
    await club.tick()
    assert "🏆" in end.content
    assert not await club.store.records.matches(club.ann.id)


async def test_with_the_cube_only_the_bot_moves_the_checkers(club):
    sides = await club.click(await club.paste(RACE), "Play on from here")
    message = await club.click(sides, "White's cube only")
    while "🏆" not in message.content:
        assert labels(message)[0] in ("Roll", "Take")
        message = await press_on(club, message)
    assert all(
        event.act.is_automatic
        for event in (await table_of(club)).referee.events
        if event.play and event.player.seat == 0
    )


async def test_play_it_out_offers_either_side(club):
    reply = await club.paste("play it out", reply_to=await club.paste(RACE))
    assert labels(reply)[:2] == ["Play White", "Play Black"]


async def test_two_presses_at_once_roll_once(club):
    message = await club.command("play", position=RACE)
    await asyncio.gather(*(club.ann.click(message, label="Roll") for _ in range(2)), return_exceptions=True)
    assert [event.act.verb for event in (await table_of(club)).referee.events if not event.act.is_automatic][
        :2
    ] != ["roll", "roll"]
    assert (await table_of(club)).referee.rolls[0] == (await table_of(club)).dice.roll(1)


async def test_a_game_outlives_a_restart_and_play_returns_to_it(club):
    asked = await club.command("play", position=RACE.replace(":00:", ":21:"))
    await club.restart()
    listed = await club.command("play")
    again = await club.choose(listed, "Return", "Game 1")
    assert menus(again)[0].options[0].label == menus(asked)[0].options[0].label


async def test_a_play_by_checker_can_be_undone_until_it_is_confirmed(club):
    page = await club.click(
        await club.command("play", position=RACE.replace(":00:", ":21:")), "One checker at a time"
    )
    page = await club.click(await club.click(page, "5/3"), "Undo")
    page = await club.click(await club.click(page, "4/2"), "3/2")
    assert not (await table_of(club)).step
    assert "`4/2 3/2`" in (await club.click(page, "Confirm")).content


async def test_a_busy_bot_loses_nothing(club, monkeypatch):
    async def busy(*_):
        raise BusyError

    with monkeypatch.context() as patch:
        patch.setattr(Analyst, "choose", busy)
        waiting = await press_on(club, await club.command("play", position=RACE.replace(":00:", ":21:")))
    assert labels(waiting) == ["Continue"]
    assert "Pippish" in (await club.click(waiting, "Continue")).content.splitlines()[1]


@pytest.mark.parametrize("where", ["server", "dm"])
async def test_only_the_player_is_refused_help_with_their_decision(club, where):
    await club.command("play", position=RACE)
    if where == "dm":
        await club.ann.user.send_dm(RACE)
        reply = club.ann.user.dm_channel.history()[-1]
    else:
        reply = await club.paste(RACE)
    assert "running game" in reply.content
    assert "||" in (await club.paste(RACE, by=club.bob)).content


@needs_engine
async def test_the_tutor_stops_a_blunder_and_gives_why(club):
    asked = await club.command("play", position=OPENING_31, tutor=True)
    stopped = await club.choose(asked, "Choose", "6/2", exactly=True)
    assert ("Are you sure?" in stopped.content, (await table_of(club)).step) == (True, 0)
    why = await club.click(stopped, "Why")
    assert "8/5 6/5" in why.content
    assert "`6/2`" in (await club.click(why, "Play it anyway")).content


async def test_games_are_limited_expire_and_are_exported_without_a_live_seed(club):
    for lead in range(10):
        await club.command("play", position=position([6] * (lead + 1), "66").to_xgid())
    assert "10 games running" in (await club.command("play", position=RACE)).content
    assert [each["seed"] for each in (await club.export())["games"]] == [None] * 10
    await club.tick(15 * DAY)
    assert not await club.store.game_tables.running_for(club.ann.id)
    await club.click(await club.command("forget-me"), "Delete my data")
    assert not await table_of(club)
