"""Defines the terms that a newcomer may not know, under the text that uses them."""

import re
from collections.abc import Sequence

from .blocks import Block, Note
from .terminal import plain_text

_TERMS = {
    r"[Ee]quity": "Equity is what a game is worth on average, where winning the cube's value is 1.",
    r"[Ll]ast take": "The last take is the highest count with which the opponent should still take.",
    r"[Ww]ast(?:age|es?)\b": "Wastage is the pips that the dice give and the bear-off cannot use.",
    r"redouble with 19": "To redouble is to double when you hold the cube.",
    r"\bprime\b": "A prime is made points in a row, the mid-point is your 13, and an anchor is a point in their home.",
    r"EPC": "The EPC is the pips plus those that will be wasted.",
    r"[Bb]eaver": "To beaver is to take and at once redouble, keeping the cube.",
    r"[Cc]rossover": "A crossover is a step from one quarter of the board into the next.",
}


def with_terms(blocks: Sequence[Block]) -> list[Block]:
    text = plain_text(blocks)
    definitions = [definition for term, definition in _TERMS.items() if re.search(term, text)]
    return [*blocks, Note(" ".join(definitions))] if definitions else list(blocks)
