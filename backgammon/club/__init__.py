"""The arithmetic of a club: ratings and pairings."""
