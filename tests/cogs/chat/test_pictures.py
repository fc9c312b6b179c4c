"""Screenshots in chat. The boards are Pippish's own, on which no network was trained."""

from dataclasses import replace

import discord
import pytest

from pippish.backgammon import Colour, Position
from pippish.backgammon.draft import Draft
from pippish.bot.work.pictures import PictureReader
from pippish.render import board_png
from pippish.vision import Seen
from tests.club import labels, menus, outside_spoiler, pips_shown
from tests.pictures import not_a_board

RACE = Position.from_xgid("XGID=-BCACBB--------------bdfb-:0:0:1:00:0:0:0:0:10")
BOARD = [("shot.png", board_png(RACE))]
CHART = [("chart.png", not_a_board())]


@pytest.fixture
def downloads(monkeypatch):
    names, read = [], discord.Attachment.read
    monkeypatch.setattr(discord.Attachment, "read", lambda file: names.append(file.filename) or read(file))
    return names


@pytest.fixture
def sees(monkeypatch):
    """Stands in for the networks, so that a test can choose what is doubted."""

    def choose(**details):
        async def read(*_):
            return replace(Seen(Draft.of(RACE), Colour.WHITE, False, 1, ()), **details)

        monkeypatch.setattr(PictureReader, "read", read)

    return choose


def mention(club):
    return f"<@{club.env.bot.user.id}>"


async def test_a_mention_asks_before_it_judges_and_then_answers_like_any_other(club):
    page = await club.paste(mention(club), attachments=BOARD)
    assert "White 45 pips, 2 off · Black 34 pips, 1 off" in page.content
    assert "ouble" not in page.content
    await club.press(page, "White to double?")
    [answer] = club.posts()
    assert RACE.to_xgid() in answer.content
    assert "No double" in answer.content
    assert "No double" not in outside_spoiler(answer.content)
    assert "6-5" in (await club.paste("what about 65?", reply_to=answer)).content


async def test_the_menu_a_command_a_reply_and_a_dm_read_a_picture(club):
    post = await club.bob.send(club.channel, "Cube?", attachments=BOARD)
    by_menu = (await club.ann.context_menu(club.channel, "Analyse position", post)).response
    by_reply = await club.paste(mention(club), reply_to=post)
    by_command = await club.command("analyse", picture=BOARD[0])
    await club.ann.send_dm("", attachments=[file.to_dict() for file in post.attachments])
    for page in (by_menu, by_reply, by_command, club.ann.user.dm_channel.last_message):
        assert "White 45 pips" in page.content
    assert by_menu.ephemeral
    assert "No double" in outside_spoiler((await club.click(by_command, "White to double?")).content)


async def test_no_picture_is_downloaded_unasked_until_an_admin_says_so(club, downloads):
    assert not await club.paste("Look", attachments=BOARD)
    assert not downloads
    await club.admin.slash(club.channel, "settings", channel=club.channel, pictures=True)
    assert "Is this the position?" in (await club.paste("Look", attachments=BOARD)).content
    assert not await club.paste("My cat", attachments=CHART)
    assert not await club.paste("", attachments=BOARD, channel=club.guild.create_text_channel("other"))


async def test_a_live_match_channel_reads_none(club, downloads):
    await club.command("settings", by=club.admin, pictures=True, live_match=True)
    assert not await club.paste("", attachments=BOARD)
    assert "read no pictures" in (await club.paste(mention(club), attachments=BOARD)).content
    assert "read no pictures" in (await club.command("analyse", picture=BOARD[0])).content
    assert not downloads


async def test_an_id_is_trusted_before_a_picture(club, downloads):
    reply = await club.paste(
        f"{mention(club)} XGID=-----DC---------------bde-:0:0:-1:00:0:0:3:0:10", attachments=BOARD
    )
    assert pips_shown(reply) == "19 v 38"
    assert not downloads


async def test_each_failure_is_named_and_a_large_file_is_not_fetched(club, downloads):
    assert "over 20 MB" in (await club.command("analyse", picture=("big.png", bytes(20 * 2**20 + 1)))).content
    assert not downloads
    assert "no backgammon board" in (await club.paste(mention(club), attachments=CHART)).content
    assert "PNG, JPEG, WebP" in (await club.command("analyse", picture=("a.png", b"text"))).content
    assert "not both" in (await club.command("analyse", picture=BOARD[0], position="79 v 86")).content
    assert "Is this the position?" in (await club.paste(mention(club), attachments=CHART + BOARD)).content


async def test_a_doubted_point_is_marked_and_is_the_first_to_be_corrected(club, sees):
    sees(confidence=0.5, doubtful=(23, 4))
    page = await club.command("analyse", picture=BOARD[0])
    assert "not sure" in page.content
    assert "Check the 4 point and the 23 point" in page.content
    editor = await club.choose(await club.click(page, "Correct the board"), "How many Black on the 23", "7 ")
    page = await club.click(editor, "Done")
    assert "Check the 4 point," in page.content
    assert "Black 36 pips" in page.content


@pytest.mark.parametrize(
    ("thrower", "offered"),
    [(Colour.BLACK, ["Black to play 6-2"]), (None, ["White to play 6-2", "Black to play 6-2"])],
)
async def test_the_dice_are_only_suggested(club, sees, thrower, offered):
    sees(dice=(6, 2), thrower=thrower)
    page = await club.command("analyse", picture=BOARD[0])
    assert labels(page)[:-4] == offered
    assert ":1:43:" in (await club.choose(page, "White has rolled", "White to play 4-3")).content


async def test_anyone_else_gets_a_copy_and_the_buttons_outlive_a_restart(club, sees):
    sees()
    page = await club.paste(mention(club), attachments=BOARD)
    await club.restart()
    copy = await club.click(page, "Black to double?", by=club.bob)
    assert copy.ephemeral
    assert pips_shown(copy) == "34 v 45"
    assert menus(club.posts()[0])


async def test_a_spoiler_stays_one(club, sees):
    sees()
    page = await club.command("analyse", picture=("SPOILER_shot.png", BOARD[0][1]))
    assert page.attachments[0].is_spoiler()
    answer = await club.click(page, "White to double?")
    assert answer.attachments[0].is_spoiler()
    assert "XGID" not in outside_spoiler(answer.content)


async def test_a_hello_does_not_hide_the_picture_and_an_edit_does_not_undo_its_verdict(club):
    post = await club.ann.send(club.channel, f"{mention(club)} hi", attachments=BOARD)
    await club.press(club.posts()[0], "White to double?")
    await club.restart()
    await club.ann.edit(post, f"{mention(club)} is this a cube?")
    assert RACE.to_xgid() in club.posts()[0].content


async def test_a_linked_picture_is_read_from_discords_proxy_when_its_preview_arrives(club, sees, monkeypatch):
    fetched = []

    async def read(file):
        fetched.append(file.url)
        return BOARD[0][1]

    sees()
    monkeypatch.setattr(discord.Attachment, "read", read)
    post = await club.ann.send(club.channel, f"{mention(club)} https://example.org/board.png")
    picture = {
        "url": "https://example.org/board.png",
        "proxy_url": "https://media.discordapp.net/external/board.png",
    }
    club.env.backend.edit_message(
        club.channel.id, post.id, {"embeds": [{"type": "image", "thumbnail": picture}]}
    )
    await club.env.settle()
    [page] = club.posts()
    assert "Is this the position?" in page.content
    assert fetched == [picture["proxy_url"]]
