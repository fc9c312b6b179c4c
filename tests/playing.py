"""Plays games through the bot's messages, as members would."""

from pippish.backgammon.play.acts import Verb
from pippish.backgammon.self_play import novice
from tests.club import labels, menus

RACE = "XGID=---BBB--------------bbb---:0:0:1:00:0:0:0:0:10"


async def table_of(club, number=1):
    return await club.store.game_tables.get(number)


def thread_of(club, table):
    [thread] = [each for each in club.channel.threads if each.id == table.venue]
    return thread


async def press_on(club, message, by=None):
    """Makes one press towards the end of a turn: the first play in a menu, or else the first button."""
    if found := menus(message):
        return await club.choose(
            message, found[0].placeholder, found[0].options[0].label, by=by, exactly=True
        )
    return await club.click(message, labels(message)[0], by=by)


async def play_out_in_private(club, message):
    while not any(
        file.filename.endswith(".mat") for file in getattr(message, "message", message).attachments
    ):
        message = await press_on(club, message)
    return message


async def begin_match(club, length=1, **options):
    """Ann challenges Bob, who accepts."""
    await club.command("play", opponent=club.bob, length=length, **options)
    challenge = club.posts()[-1]
    number = int(challenge.components[0].children[0].custom_id.split(":")[2])
    await club.press(challenge, "Accept", by=club.bob)
    await club.tick()
    return await table_of(club, number)


def player_to_act(club, table):
    return club.ann if table.to_act.member == club.ann.id else club.bob


async def type_a_turn(club, table):
    position, first = table.referee.game.position, table.referee.choices[0]
    text = str(novice(position, position.dice)) if first.verb is Verb.PLAY else first.verb.value
    await player_to_act(club, table).send(thread_of(club, table), text)
    await club.tick()
    return await table_of(club, table.id)
