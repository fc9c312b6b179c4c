"""Any text with IDs in it, such as XG's copied analysis. Discord makes a file of any paste over 2,000 characters."""

from ..ids.finder import Found
from ..pasted_text import find_with_analysis
from .encoding import as_text
from .format import PositionFormat


def _read(contents: bytes) -> list[Found]:
    return list(find_with_analysis(as_text(contents)))


IDS_TEXT = PositionFormat(".txt", largest=64 * 2**10, recognises=lambda _suffix, _contents: True, read=_read)
