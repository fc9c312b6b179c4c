"""Answers a position that is given to a command or held in a button."""

from . import panels  # noqa: F401  Importing the panels declares them.
