import re
import sqlite3
from contextlib import closing

from pippish.backgammon import Position
from pippish.backgammon.play.fair_dice import FairDice
from pippish.backgammon.play.referee import Referee

from .rest import Fault
from .world import until

RACE = "XGID=----EEE------------eee----:0:0:1:00:0:0:0:0:10"
# The bot is killed while it waits for each of these requests, which may or may not have taken effect.
STEPS = [
    ("POST", "/callback$", False),
    ("PATCH", "/@original$", False),
    ("POST", "/messages$", False),
    ("POST", "/messages$", True),
    ("PATCH", r"/messages/\d+$", False),
]


def stored(world):
    with closing(sqlite3.connect(world.database)) as database:
        return database.execute(
            "SELECT acts, seed, first_message, message, shown FROM game_tables"
        ).fetchone()


async def test_a_kill_at_every_step_of_a_turn_loses_and_repeats_nothing(world):
    await world.start()
    challenge = await world.answer_to(await world.command("play", anyone=True, position=RACE))
    await world.press_first(challenge, member=8)
    thread = world.rest.posts[int(challenge["id"])]

    def turn_on_show():
        acts, *_, message, shown = stored(world)
        return shown == len(acts.split()) and thread.get(message)

    async def take_a_step(message, fault):
        """A roll with many plays is put together in private, which takes more presses."""
        member, before = int(re.search(r"<@(\d+)>", message["content"])[1]), stored(world)[0]

        def is_done():
            return not fault.times or (stored(world)[0] != before and turn_on_show())

        def part_play():
            answer = world.rest.answers.get(pressed)
            return answer if answer and "So far" in answer["content"] else None

        while not is_done():
            pressed = await world.press_first(message, member=member)
            message = await until(lambda: is_done() or part_play())

    for method, pattern, lands in STEPS:
        await until(turn_on_show)
        fault = Fault(method, pattern, status=200 if lands else 500, lands=lands, delay=30)
        world.rest.faults = [fault]
        while fault.times:
            await take_a_step(await until(turn_on_show), fault)
        at_the_kill = stored(world)[0]
        await world.kill()
        await world.start()
        await until(turn_on_show)
        assert stored(world)[0].startswith(at_the_kill)
    acts, seed, first_message, *_ = stored(world)
    rolls = Referee.of(0, Position.from_xgid(RACE), acts).rolls
    assert rolls == [FairDice(seed, first_message).roll(number + 1) for number in range(len(rolls))]
    texts = [post["content"] for post in thread.values()]
    assert len(texts) == len(set(texts)) > 3
