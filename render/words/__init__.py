"""Analyses in words, short enough for a phone.

Each module returns `blocks`. `markdown` writes those for Discord, and `terminal` for the command line.
"""
