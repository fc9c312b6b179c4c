"""Reads a board from a picture, with three small networks. `docs/pictures.md` has the method."""

from .files import PictureError
from .seen import Seen

__all__ = ["PictureError", "Seen", "read_picture"]


def read_picture(contents: bytes) -> Seen:
    """Reads a PNG, JPEG, WebP, GIF or AVIF file. Raises PictureError, which says why there is no board."""
    from .reader import read_file  # Only a process that reads pictures should pay for the runtime.

    return read_file(contents)
