"""Two weeks of a club with ten members, through the real bot."""

import random
from datetime import UTC, datetime, timedelta

from pippish.bot.store.servers import DAY
from tests.club import labels

NAMES = ["Ann", "Bob", "Chen", "Dara", "Émile", "Fatima", "Gus_the_*fish*", "Hiro", "Inés", "Jo"]
KINDS = ["cube", "benjamin", "play", "match", "pips", "epc", "shots"]


async def wait_for_monday(club):
    now = club.env.now()
    monday = datetime(now.year, now.month, now.day, 9, tzinfo=UTC) + timedelta(days=7 - now.weekday())
    await club.let_pass((monday - now).total_seconds())
    return monday


async def fortnight(club):
    """Plays from a Monday at 09:00 to the Monday two weeks on. Gives the members, and each day's marks by name."""
    chance, marks = random.Random(0), []
    members = {name: club.member(f"member{number}", nick=name) for number, name in enumerate(NAMES)}
    monday = await wait_for_monday(club)
    for day in range(15):
        options = {"channel": club.channel, "time": "9am", "timezone": "UTC", "kind": KINDS[day % len(KINDS)]}
        await club.admin.slash(club.channel, "daily setup", **options)
        await club.let_pass(monday.timestamp() + day * DAY - club.env.now().timestamp() if day else 0)
        if day == 14:
            break
        [*_, daily] = (post for post in club.posts() if "closes" in post.content and labels(post))
        marks.append({})
        for number, (name, member) in enumerate(members.items()):
            if number < 3 or chance.random() < 0.7:
                marks[-1][name] = chance.random() < 0.95 - 0.06 * number
                await club.answer(daily, right=marks[-1][name], by=member)
        if day in (3, 6):
            await club.restart()
            club.upkeep.ticker.cancel()
    return members, marks
