"""What to tell someone who has not given a position yet."""

from pippish.backgammon.ids import FORMATS

ANY_ID = f"{', '.join(each.name for each in FORMATS[:-1])} or {FORMATS[-1].name}"
HOW_TO_COPY = (
    "In XG, press Ctrl+Shift+C to copy the XGID, or Ctrl+C for the whole analysis. "
    "In GNU Backgammon, use Edit → Copy ID to Clipboard → GNUbg ID."
)
HOW_TO_SHOW = (
    "With no ID, mention me with a screenshot, or use `/analyse picture:`. "
    "`/analyse` alone gives a board to set up by tapping."
)
HOW_TO_TYPE = (
    "You can also type an opening (`start 31: 8/5 6/5, 62`), each side's checkers "
    "(`white 13(2) 6(5) 5(3), black bar 8(2) 6(4)`), or two pip counts (`79 v 86`)."
)
NO_ID = f"I found no position ID there. {HOW_TO_COPY}\n{HOW_TO_SHOW} {HOW_TO_TYPE}"
FOLLOW_UPS = (
    "Ask me `why?`, `why not hit?`, `I passed, how bad?`, `what about 65?`, `is it a take at 3a5a?`, "
    "`what if I'm two pips worse?`, `where does it flip?` or `roll it out`."
)
