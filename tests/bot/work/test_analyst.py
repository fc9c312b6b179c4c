from pippish.backgammon import Position, analyse
from pippish.bot.work.analyst import lone_analyst
from pippish.bot.work.queue import OPERATOR
from tests.positions import OPENING, RACE


async def test_contact_goes_to_the_engine_only_on_request():
    async with lone_analyst() as analyst:
        for position in map(Position.from_xgid, (RACE, OPENING)):
            assert await analyst.analyse(position, OPERATOR) == analyse(position)
        race = await analyst.analyse(Position.from_xgid(RACE), OPERATOR, engine=True)
        assert race.solution.basis == "solved"
        assert not analyst.engine.process.started
