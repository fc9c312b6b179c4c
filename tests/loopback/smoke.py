"""The main job, by whichever Pippish this Python has installed: python -m tests.loopback.smoke

It needs only the runtime dependencies, and gives the bot an empty PATH, as a slim image nearly does.
"""

import asyncio
import tempfile
from importlib.util import find_spec
from pathlib import Path

from .world import loopback, until

RACE_AT_A_SCORE = "XGID=-----DC---------------bde-:0:0:-1:00:3:3:0:5:10"
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder)) as world:
            world.environment["PATH"] = folder
            await world.start()
            await world.say(RACE_AT_A_SCORE)
            [reply] = await until(world.posts)
            assert "Double, pass" in reply["content"], reply
            if find_spec("bgsage"):
                answer = await world.answer_to(
                    await world.command("analyse", position=OPENING, play="13/7 8/7")
                )
                assert "Engine estimate" in answer["content"], answer
            assert await world.stop() == 0
            status, printed = await world.run("doctor")
            assert status == 0, printed
    print("The installed bot answered a race and a contact position, and stopped.")


if __name__ == "__main__":
    asyncio.run(main())
