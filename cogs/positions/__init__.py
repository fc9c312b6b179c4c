"""Answering positions: pasted, given to a command, or behind a button."""
