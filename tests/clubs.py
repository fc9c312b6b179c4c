"""Runs a club's results and competitions through the bot's messages."""

DAY = 24 * 60 * 60


async def report(club, winner, loser, score="7-3", *, confirm=True, **options):
    await club.command("result", by=winner, opponent=loser, score=score, **options)
    post = next(each for each in reversed(club.posts()) if " beat " in each.content.splitlines()[0])
    if confirm:
        await club.press(post, "Confirm", by=loser)
        await club.tick()
    return post


async def admin_page(club):
    return await club.click(await club.command("club", by=club.admin), "Admins", by=club.admin)


async def open_competition(club, kind, name="Winter", length="7", days="7", size="8"):
    form = await club.admin.click(await admin_page(club), label="New competition")
    ids = [label["component"]["custom_id"] for label in form.modal["components"]]
    await club.admin.submit_modal(form, dict(zip(ids, [name, [kind], length, days, size], strict=True)))
    await club.tick()
    return club.posts()[-1]


async def organise(club, name="Winter"):
    return await club.choose(await admin_page(club), "Organise", name, by=club.admin)


def current(club, post):
    return next(each for each in club.posts() if each.id == post.id)
