"""How long Why takes on real positions that have just had their verdict, with its picture."""

import random
import time
from collections import defaultdict

from pippish.backgammon.why.comparison import plays_to_compare
from pippish.bot.config import EngineUse
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.queue import OPERATOR
from pippish.render.board.themes import ThemeName
from pippish.render.charts.comparison import comparison_png
from pippish.render.charts.grids import rolls_png
from tests.outside import real_games

from .common import spread

POSITIONS = 200


async def main():
    games = random.Random(0).sample([game for game in real_games() if not game.finished], POSITIONS)
    times = defaultdict(list)
    async with lone_analyst(EngineUse.ON) as analyst:
        await analyst.warm_up()
        for game in games:
            await analyst.analyse(game, OPERATOR)
            start = time.perf_counter()
            analysis = await analyst.analyse(game, OPERATOR)
            if not game.dice:
                rolls_png(await analyst.survey_rolls(game, OPERATOR))
            elif len(plays_to_compare(analysis)) > 1:
                comparison = await analyst.compare_plays(analysis, OPERATOR)
                comparison_png(comparison, theme=ThemeName.CLASSIC, home_on_left=False)
            kind = f"{'Contact' if game.contact else 'Race'}, {'play' if game.dice else 'cube'}"
            times[kind].append(1000 * (time.perf_counter() - start))
    times["All"] = [each for kind in times.values() for each in kind]
    for kind, taken in times.items():
        print(f"{kind}, {len(taken)} positions: {spread(taken)}")
