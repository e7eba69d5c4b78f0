"""A PNG writer for palette pictures. Pillow's own cannot be given a faster compressor."""

import struct
import zlib
from importlib import import_module
from importlib.util import find_spec

from PIL import Image

from bot.render.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3

# ISA-L writes the same format as zlib several times faster, but is not built for every machine.
DEFLATER = import_module("isal.isal_zlib" if find_spec("isal") else "zlib")


def encode(image: Image.Image) -> bytes:
    width, height = image.size
    # Each line must start with a zero, for "not filtered". The padding of the one before is that.
    padded = memoryview(image.tobytes("raw", image.mode, width + 1))
    deflater = DEFLATER.compressobj(DEFLATER.Z_BEST_SPEED)
    lines = deflater.compress(b"\0") + deflater.compress(padded[:-1]) + deflater.flush()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", lines),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
