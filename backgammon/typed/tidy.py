"""Evens out what phones and word processors do to typed text."""

import re
import unicodedata


def tidy(text: str) -> str:
    """Returns the text in lower case, with plain dashes, single spaces and no backticks."""
    text = unicodedata.normalize("NFKC", text).lower().replace("`", "")
    return re.sub(r"[\u2010-\u2015\u2212]", "-", " ".join(text.split()))
