"""Reads a board from a picture, with three small networks. `docs/pictures.md` has the method."""
