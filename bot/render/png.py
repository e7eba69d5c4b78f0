"""A PNG writer for palette pictures. Compressing is most of the cost of a table."""

import struct
import zlib

from PIL import Image

from bot.render.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def encode(image: Image.Image, effort: int = 1) -> bytes:
    """`effort` is zlib's level: more is worth it only for a picture that is made rarely."""
    width, height = image.size
    # Cropping past the left edge starts each line with a zero, PNG's sign for "not filtered".
    lines = image.crop((-1, 0, width, height)).tobytes()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", zlib.compress(lines, effort)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
