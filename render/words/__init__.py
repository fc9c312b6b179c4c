"""Analyses in words, as Markdown short enough for a phone."""
