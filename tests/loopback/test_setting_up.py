import asyncio
import os
import sqlite3
import sys
import time
from contextlib import closing

import discord
import pytest

from pippish.bot.connection.permissions import INVITED_WITH
from tests.positions import RACE

from . import payloads
from .payloads import BOT, install, server_id, text_channel_of
from .rest import TOKEN, Fault
from .world import COMMAND, LAUNCHER, schedule_dailies, until


async def test_it_answers_syncs_only_once_and_shows_its_health(world):
    world.environment |= {"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "token", "PIPPISH_HEALTH_FILE": "alive"}
    (world.folder / "token").write_bytes(f"\ufeff{TOKEN}\r\n".encode())
    for _ in range(2):
        await world.start()
        post = await world.say(RACE)
        [reply] = await until(lambda: world.replies_to(post))  # noqa: B023
        assert "Double, take" in reply["content"]
        assert (await world.run("health"))[0] == 0
        assert await world.stop() == 0
        assert (await world.run("health"))[0] == 1
    assert sum(each.method == "PUT" for each in world.rest.requests) == 1


async def test_without_the_intent_it_starts_says_so_and_serves_commands_and_mentions(world):
    world.rest.flags = 0
    await world.start()
    assert "Privileged Gateway Intents" in world.log
    assert not world.gateway.identified[0]["intents"] & discord.Intents(message_content=True).value
    assert "Mention me" in (await world.answer_to(await world.command("help")))["content"]
    post = await world.say(f"<@{BOT}> {RACE}")
    assert await until(lambda: world.replies_to(post))


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ({"DISCORD_TOKEN": ""}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "wrong-secret"}, "Reset Token"),
        ({"DISCORD_TOKEN": "wrong-secret\nmore"}, "stray characters"),
        ({"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "wrong-secret"}, "cannot be read"),
        ({"PIPPISH_WORKERS": "many"}, "PIPPISH_WORKERS"),
        ({"PIPPISH_DATABASE": "/dev/null/pippish.sqlite3"}, "PIPPISH_DATABASE"),
    ],
)
async def test_a_bad_token_or_setting_exits_78_with_one_sentence(world, setting, says):
    world.environment |= setting
    status, printed = await world.run("run")
    assert status == 78
    assert says in printed
    assert len(printed.splitlines()) == 1
    assert "wrong-secret" not in printed
    assert not world.gateway.identified


async def test_the_eleventh_start_in_an_hour_waits_and_can_be_stopped(world):
    world.database.parent.mkdir()
    world.database.with_name("pippish.sqlite3.starts").write_text(
        f"{int(time.time())}\n" * 9, encoding="utf-8"
    )
    await world.start()
    await world.stop()
    requests = len(world.rest.requests)
    await world.start(until_logged="to protect the token")
    assert await world.stop() == 0
    assert len(world.rest.requests) == requests


async def test_invite_asks_for_the_least_permissions(world):
    _, printed = await world.run("invite")
    assert f"client_id={BOT}&scope=bot+applications.commands&permissions=309237746688" in printed


async def test_doctor_gives_each_fix(world):
    await schedule_dailies(world, {world.server: world.channel})
    status, printed = await world.run("doctor")
    assert status == 0
    assert "FAIL" not in printed
    assert "allows all that it needs" in printed

    world.rest.flags, world.rest.permissions = (
        0,
        INVITED_WITH.value & ~discord.Permissions(attach_files=True).value,
    )
    status, printed = await world.run("doctor")
    assert status == 78
    assert "give the bot Attach Files there" in printed
    assert "Privileged Gateway Intents" in printed

    world.environment["DISCORD_TOKEN"] = "wrong"
    world.database.write_text("not a database\n" * 99, encoding="utf-8")
    _, printed = await world.run("doctor")
    assert printed.count("FAIL") == 2
    assert "restore a backup" in printed
    assert "Reset Token" in printed


def answers_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM answers").fetchone()[0]


async def test_a_live_database_is_backed_up_and_restored_and_old_backups_expire(world):
    async def answer_a_quiz():
        await world.answer_to(await world.click(await world.answer_to(await world.command("quiz")), 0))

    folder = world.folder / "backups"
    folder.mkdir()
    for name in ("pippish-2020-01-01-000000.sqlite3", "minutes.txt"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    await world.start()
    await answer_a_quiz()
    assert (await world.run("backup", "backups"))[0] == 0
    _, backup = sorted(folder.iterdir())
    assert answers_in(backup) == 1
    await answer_a_quiz()
    assert "stop the bot first" in (await world.run("restore", str(backup)))[1]
    assert (await world.run("backup", "bot.log"))[0] == 78, "it must not write over another kind of file"

    await world.kill()
    assert (await world.run("restore", str(backup)))[0] == 0
    assert [
        answers_in(each) for each in (world.database, *world.database.parent.glob("*.replaced-*.backup"))
    ] == [1, 2]
    await world.start()
    assert " of 1 " in (await world.answer_to(await world.command("stats")))["content"]


async def test_doctor_checks_the_portals_settings(world):
    world.rest.portal = {
        "interactions_endpoint_url": "https://example.org/interactions",
        "integration_types_config": {"0": install("applications.commands")},
    }
    status, printed = await world.run("doctor")
    assert status == 78
    assert "FAIL An Interactions Endpoint URL is set" in printed
    assert 'FAIL "Add App" installs the commands with no bot' in printed
    assert "note User Install is off" in printed


async def test_where_only_the_commands_were_installed_it_says_so(world):
    await world.start()
    elsewhere = server_id(99)
    channel = payloads.channel(text_channel_of(elsewhere), elsewhere)
    options = [
        {"name": "channel", "type": 7, "value": channel["id"]},
        {"name": "time", "type": 3, "value": "09:00"},
        {"name": "timezone", "type": 3, "value": "UTC"},
    ]
    setup = {
        "id": "1", "type": 1, "name": "daily", "options": [{"name": "setup", "type": 1, "options": options}],
        "resolved": {"channels": {channel["id"]: channel}},
    }  # fmt: skip
    for asked in (
        await world.interact(elsewhere, 7, COMMAND, setup),
        await world.command("quiz", server=elsewhere, position=RACE),
    ):
        assert "Only my commands were added" in (await world.answer_to(asked))["content"]


async def test_a_second_bot_on_one_database_refuses_before_it_logs_in(world):
    await world.start()
    requests = len(world.rest.requests)
    status, printed = await world.run("run")
    assert status == 78
    assert "already using" in printed
    assert len(printed.splitlines()) == 1
    assert len(world.rest.requests) == requests


@pytest.mark.parametrize("world", [{"servers": 2, "shards": 2}], indirect=True)
async def test_every_shards_login_counts_towards_the_days_limit(world):
    world.database.parent.mkdir()
    logins = world.database.with_name("pippish.sqlite3.logins")
    logins.write_text(f"{int(time.time()) - 7200}\n" * 798, encoding="ascii")
    await world.start()
    await world.stop()
    await world.start(until_logged="800 logins")
    assert len(world.gateway.identified) == 2


async def test_a_reader_that_stops_early_gets_no_traceback(world):
    many = [RACE for _ in range(150)]
    command = await asyncio.create_subprocess_exec(
        "sh", "-c", '"$0" "$@" | head -1', sys.executable, LAUNCHER, "0", "analyse", *many,
        stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE,
    )  # fmt: skip
    printed, complaints = await command.communicate()
    assert printed.startswith(b"Black on roll")
    assert complaints == b""


async def test_with_no_user_install_the_commands_are_for_servers_only(world):
    world.rest.portal = {"integration_types_config": {"0": install("bot", "applications.commands")}}
    await world.start()
    [sync] = [each for each in world.rest.requests if each.method == "PUT"]
    assert {tuple(command["integration_types"]) for command in sync.body} == {(0,)}
    assert not any(2 in command["contexts"] for command in sync.body)


async def test_doctor_fails_after_a_failed_sync_and_notes_what_the_terms_ask_for(world):
    world.rest.faults.append(Fault("PUT", "commands", status=400, code=50035))
    await world.start()
    status, printed = await world.run("doctor")
    assert status == 78
    assert "FAIL The last start could not register the commands" in printed
    assert "Privacy Policy URL" in printed
    assert "Set PIPPISH_CONTACT" in printed
    await world.stop()
    await world.start()
    assert (await world.run("doctor"))[0] == 0
