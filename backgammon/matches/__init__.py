"""Reads whole matches, and reviews how well they were played."""
