import json


async def test_forget_me_exports_and_then_deletes(club):
    await club.answer(await club.command("quiz"), right=True)
    await club.answer(await club.command("quiz", by=club.bob), right=True, by=club.bob)
    asked = await club.command("forget-me")
    exported = json.loads(await (await club.click(asked, "Export my data")).attachments[0].read())
    assert [(each["mode"], each["correct"]) for each in exported["answers"]] == [("ranked", 1)]
    await club.ann.click(asked, label="Delete my data")
    assert [name for name, held in (await club.export()).items() if held] == ["member"]
    assert "1 of 1" in (await club.command("stats", by=club.bob)).content
