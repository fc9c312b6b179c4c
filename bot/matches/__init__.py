"""Reviewing whole matches: reading their files, and judging them in turn."""
