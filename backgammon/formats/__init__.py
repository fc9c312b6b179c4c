"""Positions, plays and scores as text: read as people write them, and written back."""
