"""Reads matches and positions from files. Chat, zips and the command line all go by these two lists."""

from .ids_text import IDS_TEXT
from .mat import MAT
from .others import OTHERS
from .sgf import SGF, SGF_POSITION
from .xg import XG
from .xgp import XGP

# In each list, the first format that recognises a file reads it.
MATCH_FORMATS = (XG, SGF, MAT, OTHERS)
POSITION_FORMATS = (XGP, SGF_POSITION, IDS_TEXT)
