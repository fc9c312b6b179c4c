"""Turns positions and analyses into pictures and words. Nothing here depends on Discord, solves or grades."""

from .board.drawing import board_png
from .board.themes import ThemeName
from .words.describe import alt_text

__all__ = ["ThemeName", "alt_text", "board_png"]
