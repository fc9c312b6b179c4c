"""Reads plays, scores and changes to a position, as members type them."""
