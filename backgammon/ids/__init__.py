"""Reads and writes position IDs. The finder, the chat filter, the JSON and the IDs button all use `FORMATS`."""

from .gnubg_id import GNUBG_ID
from .ogid import OGID
from .xgid import XGID

FORMATS = (XGID, GNUBG_ID, OGID)  # The one that holds the most comes first.
