"""Palette PNGs, which are several times smaller and quicker to write than full-colour ones.

Pillow's writer spends four fifths of a board's time on compression. ISA-L compresses as well, five times as fast.
"""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _HAS_PALETTE = 8, 3


def png(image: Image.Image) -> bytes:
    if image.mode != "P":
        image = image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    rows = np.zeros((image.height, 1 + image.width), dtype=np.uint8)  # A row's leading 0 means no filter.
    rows[:, 1:] = np.asarray(image)
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", *image.size, _BITS_A_PIXEL, _HAS_PALETTE),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows.data, 2),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks.items())


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
