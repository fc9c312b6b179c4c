"""Opens a picture's file as a member would see it."""

import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

LARGEST_FILE = 20 * 2**20  # Discord takes no larger upload from most members.
UNREADABLE = "I can't open that as a picture. I read PNG, JPEG, WebP, GIF and AVIF."

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_MOST_PIXELS, _MOST_PIXELS_IN_A_JPEG = 30_000_000, 65_000_000  # Only a JPEG can be decoded at a smaller size.
_MOST_PIXELS_KEPT = 6_000_000
_LONGEST_SHAPE = 20  # One side may be this many times the other.
_CROP = "Crop it to the board, and send it again."
_TOO_LARGE = f"That picture is over 20 MB, or over 30 megapixels (65 for a JPEG). {_CROP}"
_TOO_THIN = f"That picture is over {_LONGEST_SHAPE} times as long as it is wide. {_CROP}"


class PictureError(Exception):
    """A picture that gives no board. The message is fit to show."""


def require_within_limits(size: int, width: int = 0, height: int = 0) -> None:
    """Checks what is known before a file is opened. `size` is in bytes. Raises PictureError."""
    if size > LARGEST_FILE or width * height > _MOST_PIXELS_IN_A_JPEG:
        raise PictureError(_TOO_LARGE)
    if max(width, height) > _LONGEST_SHAPE * min(width, height) > 0:
        raise PictureError(_TOO_THIN)


def open_picture(contents: bytes) -> Image.Image:
    """Returns the picture upright, in RGB, with white behind whatever is transparent. It takes a first frame."""
    try:
        picture: Image.Image = Image.open(BytesIO(contents), formats=_FORMATS)
        require_within_limits(len(contents), *picture.size)
        if not isinstance(picture, JpegImageFile) and picture.width * picture.height > _MOST_PIXELS:
            raise PictureError(_TOO_LARGE)
        if picture.mode == "I;16":  # Pillow would clip these greys, and not scale them.
            picture = picture.point(lambda level: level / 256).convert("L")
        shrinkage = (_MOST_PIXELS_KEPT / (picture.width * picture.height)) ** 0.5
        picture.thumbnail((picture.width * shrinkage, picture.height * shrinkage), Image.Resampling.BOX, 1)
        upright = _upright(picture.convert("RGBA"))
    except Image.DecompressionBombError:
        raise PictureError(_TOO_LARGE) from None
    except (
        OSError,
        ValueError,
        SyntaxError,
        RuntimeError,
    ):  # Pillow raises each of these for a damaged file.
        raise PictureError(UNREADABLE) from None
    on_white = Image.new("RGB", upright.size, "white")
    on_white.paste(upright, mask=upright)
    return on_white


def _upright(picture: Image.Image) -> Image.Image:
    with suppress(SyntaxError, struct.error):  # A damaged tag need not cost the picture.
        ImageOps.exif_transpose(picture, in_place=True)
    return picture
