"""Keeps a released import path working. The finder is `formats.finder`."""

from .formats.finder import Found, find_positions

__all__ = ["Found", "find_positions"]
