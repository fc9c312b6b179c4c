import asyncio

import discord

from tests.club import menus, open_daily_on
from tests.positions import position

DAY = 24 * 60 * 60


async def test_an_edit_that_never_ends_holds_up_no_later_post(club, monkeypatch):
    await open_daily_on(club, position("5566", "5566"))
    await club.answer(club.posts()[0], right=True)

    async def sleeps_on_a_rate_limit(*_, **__):
        await asyncio.Event().wait()

    monkeypatch.setattr(discord.PartialMessage, "edit", sleeps_on_a_rate_limit)
    sender = type(club.env.bot.get_cog("Pippish.Closer").sender)
    monkeypatch.setitem(sender.edit.__globals__, "_SECONDS_FOR_AN_EDIT", 0)
    await club.tick(DAY + 60)
    assert "Result of" in club.posts()[-1].content
    assert not club.services.pacer.holding_back


async def test_an_edit_keeps_the_dailys_role_mention(club):
    role = club.guild.create_role("Puzzlers", mentionable=True)
    await club.command("daily setup", by=club.admin, time="00:00", timezone="UTC", kind="koca", role=role)
    await club.tick()
    await club.answer(club.posts()[0], right=True)
    await club.tick(60)
    assert "1 answered" in club.posts()[0].content
    assert club.posts()[0].content.endswith(f"<@&{role.id}>")


async def test_a_menu_that_opens_a_new_message_is_reset_so_that_it_can_be_used_again(club):
    await club.command(
        "play", by=club.admin, club=1, position=position("5544", "5544", dice=(2, 1)).to_xgid()
    )
    await club.tick()
    [menu] = menus(club.posts()[-1])
    await club.choose(club.posts()[-1], "Choose", menu.options[0].label, exactly=True)
    response = [each.json for each in club.env.http_requests if each.path.endswith("/callback")][-1]
    assert response["type"] == discord.InteractionResponseType.message_update.value
