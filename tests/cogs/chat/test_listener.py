from dataclasses import replace

import discord
import pytest

from pippish.backgammon import Position
from pippish.render import board_png
from tests.club import labels, outside_spoiler, pips_shown
from tests.matches import SGF_POSITION, SGF_POSITIONS_XGID
from tests.positions import OPENING, OTHER_RACE, RACE, xgid


async def test_a_pasted_id_gets_the_board_and_a_hidden_verdict(club):
    reply = await club.paste(f"is {RACE} a take?")
    assert reply.reference.message_id == club.channel.history()[0].id
    assert await reply.attachments[0].read() == board_png(Position.from_xgid(RACE))
    assert reply.content.startswith("Black on roll. Cube action?\n## ||`Double, take")
    assert labels(reply) == ["Why", "What if", "More"]
    assert reply.content.endswith("\n-# Solved · Pippish? Black no, White yes")
    assert "||`Exact EPC, Estimated EPC right" in reply.content
    visible = (
        outside_spoiler(reply.content) + reply.attachments[0].filename + reply.attachments[0].description
    )
    assert not [word for word in ("take", "double", "72", "46") if word in visible.lower()]


async def test_the_buttons_do_not_give_the_verdict_away(club):
    easy_pass, no_double = await club.paste(xgid("111", "66666")), await club.paste(xgid("66666", "111"))
    assert labels(easy_pass) == labels(no_double)


async def test_chat_and_other_bots_get_no_reply(club):
    assert not await club.paste("what's an XGID? meet at 10:30:00")
    await club.guild.create_webhook(club.channel).send(RACE)
    assert len(club.channel.history()) == 2


async def test_a_spoilered_post_gets_a_spoilered_board_and_so_do_its_buttons(club):
    reply = await club.paste(f"||{RACE}||")
    assert reply.attachments[0].filename.startswith("SPOILER_")
    assert (await club.click(reply, "Flip")).attachments[0].filename.startswith("SPOILER_")


async def test_one_reply_covers_four_positions_and_says_there_were_more(club):
    reply = await club.paste("\n".join(xgid("6" * n, "6655") for n in (1, 1, 2, 3, 4, 5)))
    assert (len(reply.attachments), labels(reply)) == (1, ["1", "2", "3", "4"])
    assert "more positions" in reply.content
    hidden = [line.split("||")[1] for line in reply.content.splitlines()[:4]]
    assert hidden[0].startswith("`Double, pass")
    assert len(set(map(len, hidden))) == 1
    assert pips_shown(await club.click(reply, "4")) == "24 v 22"


async def test_a_bad_id_does_not_hide_a_good_one(club):
    reply = await club.paste(f"XGID=-EDB:0 {RACE}")
    assert "has 4 characters" in reply.content
    assert "Double, take" in reply.content


async def test_threads_forum_posts_and_dms_are_answered(club):
    forum = club.guild.create_forum_channel("problems")
    await club.env.settle()
    await club.env.bot.get_channel(club.channel.id).create_thread(
        name="talk", type=discord.ChannelType.public_thread
    )
    await club.env.bot.get_channel(forum.id).create_thread(name="problem", content="Look:")
    for thread in (*club.channel.threads, *forum.threads):
        assert pips_shown(await club.paste(RACE, channel=thread)) == "19 v 38"
    carl = club.env.create_user("carl")
    await carl.send_dm(RACE)
    assert pips_shown(carl.dm_channel.last_message) == "19 v 38"


async def test_forwarded_posts_and_small_text_files_are_read(club):
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.bob.forward(await club.ann.send(elsewhere, RACE), club.channel)
    assert pips_shown(club.posts()[-1]) == "19 v 38"
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        reply = await club.paste(
            "", attachments=[("message.txt", f"Café\r\n{OTHER_RACE}\r\n".encode(encoding))]
        )
        assert pips_shown(reply) == "41 v 26"


async def test_a_position_file_is_answered_as_its_id_is(club):
    by_file = await club.paste("", attachments=[("problem.sgf", SGF_POSITION.encode("utf-8"))])
    assert pips_shown(by_file) == pips_shown(await club.paste(SGF_POSITIONS_XGID, by=club.bob))
    damaged = await club.paste("", attachments=[("problem.xgp", b"RGMH")])
    assert "I couldn't read a file" in damaged.content
    assert not await club.paste("", attachments=[("go.sgf", b"(;FF[4]GM[1];B[pd])")])


async def test_a_large_file_is_not_read_and_the_menu_says_why(club):
    assert not await club.paste("", attachments=[("log.txt", RACE.encode("utf-8") + b" " * 70_000)])
    result = await club.ann.context_menu(club.channel, "Analyse position", club.channel.last_message)
    assert "64 KB" in result.response.content


async def test_the_reply_follows_edits_and_deletion(club):
    post = await club.ann.send(club.channel, RACE)
    await club.ann.edit(post, OTHER_RACE)
    [reply] = club.posts()
    assert pips_shown(reply) == "41 v 26"
    assert len(reply.attachments) == 1
    await club.ann.edit(post, "never mind")
    assert not club.posts()
    await club.ann.edit(post, OPENING)
    assert pips_shown(club.posts()[0]) == "167 v 167"
    await club.ann.delete(post)
    assert not club.posts()


async def test_an_edit_after_a_restart_updates_the_same_reply(club):
    post = await club.ann.send(club.channel, RACE)
    await club.restart()
    await club.ann.edit(post, OTHER_RACE)
    [reply] = club.posts()
    assert pips_shown(reply) == "41 v 26"


@pytest.mark.parametrize("change", ["delete", "purge", "edit"])
async def test_after_a_restart_a_reply_still_goes_with_its_id(club, change):
    post = await club.ann.send(club.channel, RACE)
    await club.restart()
    if change == "purge":
        chat = await club.ann.send(club.channel, "hello")
        club.env.backend.bulk_delete_messages(club.channel.id, [post.id, chat.id])
        await club.env.settle()
    else:
        await (club.ann.delete(post) if change == "delete" else club.ann.edit(post, "never mind"))
    assert not club.posts()
    assert not await club.store.replies.to(post.id)


async def test_a_reply_that_was_deleted_unseen_does_not_stop_the_next_being_followed(club):
    post = await club.ann.send(club.channel, RACE)
    club.env.backend.delete_message(club.channel.id, club.posts()[0].id)
    await club.ann.edit(post, "never mind")
    await club.ann.edit(post, OTHER_RACE)
    await club.restart()
    await club.ann.delete(post)
    assert not club.posts()


async def test_a_flood_from_one_member_is_cut_off_and_others_are_not(club):
    replies = [await club.paste(RACE) for _ in range(8)]
    assert [bool(reply) for reply in replies] == [True] * 6 + [False] * 2
    assert await club.paste(RACE, by=club.bob)


@pytest.mark.parametrize(
    ("permission", "name"),
    [("attach_files", "Attach Files"), ("read_message_history", "Read Message History")],
)
async def test_a_missing_permission_is_named_in_what_can_be_sent(club, permission, name):
    reply = await club.paste(RACE, channel=await club.channel_without(permission))
    assert name in reply.content
    assert "Double, take" in reply.content
    assert bool(reply.attachments) != bool(reply.reference)


async def test_where_it_may_not_speak_it_logs_the_permission_and_sends_nothing(club, caplog):
    channel = await club.channel_without("send_messages")
    before = len(club.env.http_requests)
    await club.paste(RACE, channel=channel)
    await club.paste(RACE, channel=channel)
    assert len(club.env.http_requests) == before
    assert caplog.text.count("Send Messages") == 1


async def test_mentioning_the_bot_in_a_reply_analyses_that_post(club):
    await club.command("settings", by=club.admin, replies="off")
    post = await club.bob.send(club.channel, RACE)
    assert not club.posts()
    assert "||`Double, take" in (await club.paste(club.env.bot.user.mention, reply_to=post)).content


async def test_one_position_written_twice_gets_one_answer(club):
    rolled = Position.from_xgid(RACE.replace(":00:", ":21:"))
    reversed_dice = replace(rolled, dice=(1, 2))
    gnubg_id = replace(reversed_dice, colour=rolled.colour.other).to_gnubg_id()  # It cannot hold the beavers.
    for text in (f"{rolled.to_xgid()} {reversed_dice.to_xgid()}", f"GNU-Id: {gnubg_id}\n{rolled.to_xgid()}"):
        reply = await club.paste(text)
        assert reply.content.startswith("Black to play 2-1")
        assert labels(reply)[0] == "Why"
