"""How long it takes to find where a real decision flips, once it has had its verdict."""

import random
import time

from pippish.backgammon.why.flips import can_flip
from pippish.bot.config import EngineUse
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.queue import OPERATOR
from tests.outside import real_games

from .common import spread

POSITIONS = 30


async def main():
    times = []
    async with lone_analyst(EngineUse.ON) as analyst:
        await analyst.warm_up()
        for game in random.Random(0).sample(
            [game for game in real_games() if not game.finished and can_flip(game)], POSITIONS
        ):
            analysis = await analyst.analyse(game, OPERATOR)
            start = time.perf_counter()
            await analyst.find_flips(analysis, OPERATOR)
            times.append(1000 * (time.perf_counter() - start))
    print(f"{POSITIONS} positions: {spread(times)}")
