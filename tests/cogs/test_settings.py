import discord

from pippish.backgammon import Position
from pippish.render import board_png
from tests.club import labels
from tests.positions import OPENING, RACE


async def change(club, **options):
    return (await club.admin.slash(club.channel, "settings", **options)).response.content


async def test_the_four_kinds_of_automatic_reply(club):
    await change(club, replies="open")
    assert (await club.paste(RACE)).content.startswith("## Double, take")
    await change(club, replies="reveal")
    reply = await club.paste(RACE)
    assert "take" not in reply.content
    assert labels(reply) == ["Reveal", "What if", "More"]
    assert "Double, take" in (await club.click(reply, "Reveal")).content
    await change(club, replies="off")
    assert not await club.paste(RACE)
    assert "verdict under a spoiler" in await change(club, reset=True)
    assert "||`Double, take" in (await club.paste(RACE)).content


async def test_a_live_match_channel_and_its_threads_give_no_verdict_by_any_route(club):
    old, old_contact = await club.paste(RACE), await club.paste(OPENING.replace(":00:", ":61:"))
    menus = [await club.click(old, "More"), await club.click(old_contact, "More")]
    old_private, old_quiz = await club.click(old, "Working"), await club.command("quiz")
    assert "DMs" in await change(club, channel=club.channel, live_match=True)
    await club.restart()
    await club.env.bot.get_channel(club.channel.id).create_thread(
        name="game 1", type=discord.ChannelType.public_thread
    )
    form = await club.ann.click(menus[1], label="Try a play")
    field = form.modal["components"][0]["components"][0]["custom_id"]
    pasted = await club.paste(RACE, channel=club.channel.threads[0])
    for reply in (
        pasted,
        (await club.ann.submit_modal(form, {field: "13/7 8/7"})).followups[-1],
        (await club.ann.context_menu(club.channel, "Analyse position", club.channel.history()[0])).response,
        await club.answer(old_quiz, right=True),
        await club.click(old_private, "Share"),
        *[await club.click(menus[0], label) for label in ("Working", "Compare methods", "Rolls", "Scores")],
        *[await club.click(menus[1], label) for label in ("Show play", "Deeper", "Shots")],
        await club.click(old_contact, "Engine"),
        await club.command("score", score="3a5a"),
        await club.command("analyse", position=RACE),
        await club.command("analyse", position="white 6 6, black 5 5"),
        await club.command("analyse", position="70 v 80"),
        await club.command("quiz"),
        await club.command("odds n-roll"),
    ):
        assert "live-match channel" in reply.content
        assert not [word for word in ("wins", "pips", "Right", "Last take") if word in reply.content]
    assert await pasted.attachments[0].read() == board_png(Position.from_xgid(RACE), show_pips=False)
    assert (await club.click(old, "Flip")).attachments

    elsewhere = club.guild.create_text_channel("analysis")
    await club.env.settle()
    assert "## ||" in (await club.paste(RACE, channel=elsewhere)).content


async def test_a_members_board_wins_over_the_channels_and_that_over_the_servers(club):
    await change(club, theme="midnight", home="left")
    await change(club, channel=club.channel, theme="contrast")
    await club.command("theme", by=club.bob, home="right")
    for member, home_on_left in ((club.ann, True), (club.bob, False)):
        picture = await (await club.paste(RACE, by=member)).attachments[0].read()
        assert picture == board_png(Position.from_xgid(RACE), theme="contrast", home_on_left=home_on_left)
    await club.bob.click(await club.command("forget-me", by=club.bob), label="Delete my data")
    assert "whatever each server" in (await club.command("theme", by=club.bob)).content
