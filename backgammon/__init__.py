"""Backgammon positions and what can be said about them. Nothing here knows of Discord or pictures."""

from .analysis import Analysis, analyse
from .formats.finder import Found, find_positions
from .position import Position, PositionError

__all__ = ["Analysis", "Found", "Position", "PositionError", "analyse", "find_positions"]
