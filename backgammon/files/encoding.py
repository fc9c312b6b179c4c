"""Text from a file or a pipe, however it was saved."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "latin_1"]  # The last reads any byte at all.
_ANY_MESS = 100  # An ID is nearly all punctuation, which would otherwise not pass for text.


def as_text(contents: bytes) -> str:
    """A name in some other encoding is garbled, but the text around it is kept."""
    return str(from_bytes(contents, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best() or "")
