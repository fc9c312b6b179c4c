"""Positions and analyses as pictures and as Markdown. Nothing here knows of Discord."""

from .board.drawing import board_png
from .words.describe import alt_text

__all__ = ["alt_text", "board_png"]
