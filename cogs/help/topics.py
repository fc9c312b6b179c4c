"""The pages of /help. Each teaches one way to do each thing."""

from typing import NamedTuple

import discord

from pippish.render.words.guidance import ANY_ID, FOLLOW_UPS, HOW_TO_COPY, HOW_TO_TYPE


class Topic(NamedTuple):
    title: str
    text: str


_PASTING = "**Paste an XGID**, or mention me with a screenshot."
_PASTING_IS_OFF = "**Mention me with an XGID** or a screenshot, since I can't see ordinary messages here."
THE_REST = """\
You get the board, the verdict and why.

**Post a match file.** You get each player's PR, luck and errors, and a replay.

**`/play`** me or a member, and see the ladder in **`/club`**. `/quiz` tests you."""

TOPICS = {
    "positions": Topic("Positions", f"""\
Paste {ANY_ID} anywhere in a message. {HOW_TO_COPY}
Under my answer, **Why** gives the reasons, **What if** changes the position, and **More** has the rest.
Reply to my answer as you would to a friend. {FOLLOW_UPS}

For an answer that only you see, use `/analyse` with `private`, or Apps → Analyse position on anyone's post.
`/board` draws a position with no verdict, `/score` gives a match score's take points, and `/odds` has the dice \
tables."""),
    "no-id": Topic("Screenshots, and positions with no ID", f"""\
Mention me with a screenshot. I show the board that I read, you say who is on roll, and the verdict follows.
`/analyse` alone gives a board to set up by tapping.
{HOW_TO_TYPE} Put that after a mention."""),
    "matches": Topic("Matches", """\
Post the `.mat`, `.txt`, `.sgf` or `.xg` file from your site, or a zip of up to 50, and press **Review**.
Press **This is me** once, and `/matches` then keeps your record: your PR over time, where your equity goes, \
and your own blunders to practise.

For a review that only you see, use `/review` with `private`, or Apps → Review match on anyone's post."""),
    "play": Topic("Playing", """\
`/play` starts a match against me, which only you see. `level` sets my strength, and `tutor` stops your blunders.
`/play opponent:` challenges a member to a slow match in its own thread, with a day for each turn.
Choose each play from the menu, or one checker at a time, or type it. More → **Play on from here** works under \
any position.
`/play` alone leads back to your running games."""),
    "club": Topic("The club", """\
`/club` has the ladder, your fixtures, and the leagues and knock-outs that you can join.
A match between members that is played here counts by itself. For one played anywhere else, use `/result`, or \
post its file, and your opponent confirms it."""),
    "practice": Topic("Practice", """\
`/learn` is a short course in judging a race at the board.
`/quiz` is a set of ten. With no options it is ranked, and `kind` drills one thing. Your misses come back until \
you have them right.
`/stats` says which way you err, and `/leaderboard` who leads the club."""),
    "daily": Topic("The daily puzzle", """\
If your admins have set it up, there is one puzzle a day. Press an answer: only you see your choice, and your \
first one stands.
You are marked at once, or when it closes a day later, as your admins have chosen. Answer every day to keep \
your streak.
While it is open, pasting its position gets no verdict.
`/quiz daily:` plays a past one by its number, and `/leaderboard` has the standings."""),
    "figures": Topic("PR, equity and luck", """\
**Equity** is what a game is worth on average, where winning the cube's value is 1. An error of 0.02 is small, \
and 0.08 is a blunder.
**PR** is 500 × the equity that you lose on an average decision, so lower is better. XG calls under 5 world class.
Quiz puzzles are all close, so a quiz PR is much higher than a match PR.
**Luck** is what your rolls were worth, less what average rolls would have been. **Net luck** is yours less \
your opponent's.
Every figure says what it is: *exact*, *solved* by my race solver, or an *engine estimate*."""),
    "admins": Topic("For admins", """\
These need Manage Server.
`/daily` sets up the daily puzzle, queues your own positions, and pauses it.
`/settings` chooses how I answer in the server or in one channel, and has a live-match mode with no verdicts.
`/club`, under Admins, opens a league or a knock-out, and settles results.
`/play club:` has a channel play me by vote.
`/standings` starts a new season, or removes a member's entries."""),
    "you": Topic("Your boards and your data", """\
`/theme` chooses the colours and the direction of the boards that I draw for you.
I keep your quiz answers and club results, your games and matches for 30 days, and your match record if you start one.
I store no message \
text and no pictures.
`/forget-me` exports all of it, or deletes it."""),
}  # fmt: skip


def how_to_ask(bot: discord.Client) -> str:
    return _PASTING if bot.intents.message_content else _PASTING_IS_OFF
