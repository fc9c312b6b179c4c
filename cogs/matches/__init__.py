"""Reviewing a whole match from its file."""
