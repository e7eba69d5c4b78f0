"""A PNG writer for palette pictures. Pillow's own cannot be given a faster compressor."""

import struct
from importlib import import_module
from importlib.util import find_spec

from bot.render.canvas import Canvas
from bot.render.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3

# ISA-L writes the same format as zlib several times faster, but is not built for every machine.
DEFLATER = import_module("isal.isal_zlib" if find_spec("isal") else "zlib")


def encode(canvas: Canvas) -> bytes:
    width, height = canvas.box.size
    lines = DEFLATER.compress(canvas.scanlines, DEFLATER.Z_BEST_SPEED)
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
    checksum = DEFLATER.crc32(data, DEFLATER.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))
