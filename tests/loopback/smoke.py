"""The main job, by whichever Pippish this Python has installed: python -m tests.loopback.smoke"""

import asyncio
import tempfile
from pathlib import Path

from .world import loopback, until

RACE_AT_A_SCORE = "XGID=-----DC---------------bde-:0:0:-1:00:3:3:0:5:10"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with loopback(Path(folder)) as world:
            await world.start()
            await world.say(RACE_AT_A_SCORE)
            [reply] = await until(world.posts)
            assert "Double, pass" in reply["content"], reply
            assert await world.stop() == 0
    print("The installed bot answered a pasted position.")


if __name__ == "__main__":
    asyncio.run(main())
