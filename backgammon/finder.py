"""Keeps a released import path working. The finder is `ids.finder`."""

from .ids.finder import Found, find_positions

__all__ = ["Found", "find_positions"]
