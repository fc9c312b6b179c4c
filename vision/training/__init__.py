"""Draws boards in made-up styles, and trains the networks on them. It is not part of the installed package."""
