"""What to tell someone who has not given a position yet."""

from pippish.backgammon.ids import FORMATS

ANY_ID = f"{', '.join(each.name for each in FORMATS[:-1])} or {FORMATS[-1].name}"
HOW_TO_COPY = (
    "In XG, press Ctrl+Shift+C to copy the XGID, or Ctrl+C for the whole analysis. "
    "In GNU Backgammon, use Edit → Copy ID to Clipboard → GNUbg ID."
)
NO_ID = f"I found no position ID there. {HOW_TO_COPY}"
FOLLOW_UPS = (
    "Reply to my answer with a change: `what about 65?`, `at 3a5a`, `money`, `white owns 2`, "
    "`13/7 8/7` to cost a play, or `after 13/7 8/7` to make it."
)
