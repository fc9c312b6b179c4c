"""Text from a file or a pipe, however it was saved."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_ANY_MESS = 100  # An ID is nearly all punctuation, which would otherwise not pass for text.


def as_text(contents: bytes) -> str:
    """Returns an empty string if the contents are not text."""
    return str(from_bytes(contents, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best() or "")
