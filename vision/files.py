"""Opens a picture's file as a member would see it."""

import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageOps

LARGEST_FILE = 10 * 2**20
MOST_PIXELS = 30_000_000
_TOO_LARGE = "That picture is over 10 MB or 30 megapixels. Crop it to the board, and send it again."
UNREADABLE = "I can't open that as a picture. I read PNG, JPEG and WebP."

_FORMATS = ("PNG", "JPEG", "WEBP")
_MOST_PIXELS_KEPT = 6_000_000


class PictureError(Exception):
    """A picture that gives no board. The message is fit to show."""


def require_within_limits(size: int, width: int = 0, height: int = 0) -> None:
    """`size` is in bytes. Raises PictureError."""
    if size > LARGEST_FILE or width * height > MOST_PIXELS:
        raise PictureError(_TOO_LARGE)


def open_picture(contents: bytes) -> Image.Image:
    """Returns the picture upright, in RGB, with white behind whatever is transparent."""
    try:
        picture: Image.Image = Image.open(BytesIO(contents), formats=_FORMATS)
        require_within_limits(len(contents), *picture.size)
        if picture.mode == "I;16":  # Pillow would clip these greys, and not scale them.
            picture = picture.point(lambda level: level / 256).convert("L")
        shrinkage = (_MOST_PIXELS_KEPT / (picture.width * picture.height)) ** 0.5
        picture.thumbnail((picture.width * shrinkage, picture.height * shrinkage), Image.Resampling.BOX, 1)
        upright = _upright(picture.convert("RGBA"))
    except Image.DecompressionBombError:
        raise PictureError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises each of these for a damaged file.
        raise PictureError(UNREADABLE) from None
    on_white = Image.new("RGB", upright.size, "white")
    on_white.paste(upright, mask=upright)
    return on_white


def _upright(picture: Image.Image) -> Image.Image:
    with suppress(SyntaxError, struct.error):  # A damaged tag need not cost the picture.
        ImageOps.exif_transpose(picture, in_place=True)
    return picture
