"""Whole matches: what was played, and how well."""
