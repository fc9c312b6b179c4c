import pytest

from tests.club import labels, outside_spoiler, pips_shown
from tests.positions import OPENING, OTHER_RACE, RACE


async def test_the_form_names_the_change_and_its_effect_and_can_be_used_again(club):
    changed = await club.fill_in(await club.paste(RACE), "What if", score="2a2a")
    assert changed.ephemeral
    assert changed.content.startswith("-# What if: 2-away v 2-away\n## Double, pass")
    assert "Before: `Double, take" in changed.content
    again = await club.fill_in(changed, "What if", move="white -6, black +6", cube="black 2", score="money")
    assert (again.id, pips_shown(again)) == (changed.id, "25 v 32")
    assert (
        "White has 1 fewer on its 6 point; Black has 1 more on its 6 point; money; Black holds 2"
        in again.content
    )
    shared = await club.click(again, "Share")
    assert pips_shown(shared) == "25 v 32"
    assert "-# What if: White has 1 fewer" in shared.content


async def test_a_bad_change_gets_a_sentence_and_leaves_the_answer_alone(club):
    changed = await club.fill_in(await club.paste(RACE), "What if", dice="65")
    refusal = await club.fill_in(changed, "What if", move="white 3/1")
    assert refusal.content == "White has no checker on its 3 point."
    assert refusal.id != changed.id


@pytest.mark.parametrize(
    ("words", "read_as"),
    [
        ("What about 65?", "Black rolls 6-5"),
        ("and at 3a5a?", "Black is 3-away v 5-away"),
        ("white owns 2", "White holds 2"),
        ("after 3/off 2/1", "Black plays `3/off 2/1`, and White is on roll"),
    ],
)
async def test_a_reply_in_words_gets_a_hidden_answer(club, words, read_as):
    answer = await club.paste(RACE)
    await club.restart()
    if "after" in words:
        answer = await club.paste("31", reply_to=answer)
    reply = await club.paste(words, reply_to=answer)
    assert reply.content.startswith(f"-# What if: {read_as}\n")
    assert "\n## ||" in reply.content
    assert "take" not in outside_spoiler(reply.content)
    assert "What if" in labels(reply)


async def test_a_play_in_words_is_costed(club):
    rolled = await club.paste("21", reply_to=await club.paste(RACE))
    assert "## ||`3/off loses 0.011" in (await club.paste("3/off", reply_to=rolled)).content


async def test_other_chat_gets_silence_and_a_mention_gets_examples(club):
    answer = await club.paste(RACE)
    assert not await club.paste("I had 65 there and still lost", reply_to=answer)
    assert not await club.paste("24/7", reply_to=answer)
    assert "what about 65?" in (await club.paste(f"{club.env.bot.user.mention} hmm", reply_to=answer)).content


async def test_a_change_that_does_not_fit_gets_one_sentence(club):
    reply = await club.paste("after 13/2 24/1", reply_to=await club.paste(OPENING))
    assert reply.content == "That is no legal play of any roll for White."
    several = await club.paste(f"{RACE} {OTHER_RACE}")
    assert "several positions" in (await club.paste("money", reply_to=several)).content


async def test_the_channels_settings_hold(club):
    answer = await club.paste(RACE)
    await club.command("settings", by=club.admin, live_match=True)
    assert "live-match" in (await club.paste("at 2a2a", reply_to=answer)).content
    assert "live-match" in (await club.fill_in(answer, "What if", dice="65")).content
    await club.command("settings", by=club.admin, live_match=False, replies="off")
    assert not await club.paste("at 2a2a", reply_to=answer)


async def test_a_play_that_needs_a_missing_engine_says_so(no_engine, club):
    assert "not available" in (await club.paste("13/7 8/7", reply_to=await club.paste(OPENING))).content


async def test_a_spoilered_position_stays_spoilered_through_a_change(club):
    changed = await club.fill_in(await club.paste(f"||{RACE}||"), "What if", dice="65")
    assert (await club.click(changed, "Share")).attachments[0].filename.startswith("SPOILER_")


async def test_share_names_every_change_even_from_another_panel(club):
    changed = await club.fill_in(await club.paste(RACE), "What if", score="2a2a")
    changed = await club.fill_in(changed, "What if", move="white 6/5")
    working = await club.click(changed, "Working")
    await club.restart()
    shared = await club.click(working, "Share")
    assert "-# What if: 2-away v 2-away\n-# What if: White moves 1 from its 6 point" in shared.content
