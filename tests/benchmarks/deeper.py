"""How long Deeper takes on real contact positions that have had their verdict."""

import random
import time

from pippish.bot.config import EngineUse
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.queue import OPERATOR
from tests.outside import real_games

from .common import spread

POSITIONS_OF_EACH_KIND = 10


async def main():
    games = [game for game in real_games() if game.contact]
    kinds = {
        "Cube": [game for game in games if not game.dice],
        "Play": [game for game in games if game.dice],
    }
    async with lone_analyst(EngineUse.ON) as analyst:
        for kind, candidates in kinds.items():
            times = []
            for game in random.Random(0).sample(candidates, POSITIONS_OF_EACH_KIND):
                await analyst.analyse(game, OPERATOR)
                start = time.perf_counter()
                await analyst.roll_out(game, OPERATOR, lambda _: None)
                times.append(time.perf_counter() - start)
            print(f"{kind}, {len(times)} positions: {spread(times, unit='s')}")
