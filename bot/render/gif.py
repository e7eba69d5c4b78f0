"""A GIF writer that stores, of each frame, only what differs from the one before."""

import struct

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from bot.render.canvas import Sprite
from bot.render.palette import INDEX, PALETTE, UNUSED_INDEX, Colour

_GLOBAL_PALETTE_OF_256 = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_FRAME = 1
_TRAILER = b";"


class Film:
    """Frames are encoded as they come, so that the maker can see what it has spent."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._shown: Sprite = np.full(size[::-1], UNUSED_INDEX, np.uint8)
        self._data = bytearray(b"GIF89a")
        self._data += struct.pack("<HHB2x", *size, _GLOBAL_PALETTE_OF_256)
        self._data += PALETTE.ljust(3 * 256, b"\0") + _LOOP_FOR_EVER
        self.pixels = 0
        """The area encoded so far, which is what takes the time."""

    def __len__(self) -> int:
        return len(self._data) + len(_TRAILER)

    def add(self, frame: Sprite, milliseconds: int) -> None:
        """A frame is as wide as the film. If it is less high, the rest is felt."""
        if missing := len(self._shown) - len(frame):
            frame = np.pad(frame, ((0, missing), (0, 0)), constant_values=INDEX[Colour.FELT])
        changed = frame != self._shown
        down = _extent(changed.any(axis=1))
        across = _extent(changed[down].any(axis=0))
        news = np.where(changed[down, across], frame[down, across], np.uint8(UNUSED_INDEX))
        patch = Image.frombytes("P", (news.shape[1], news.shape[0]), news.tobytes())
        self._data += b"".join(
            GifImagePlugin.getdata(
                patch,
                (across.start, down.start),
                duration=milliseconds,
                transparency=UNUSED_INDEX,
                disposal=_KEEP_FRAME,
            )
        )
        self._shown = frame
        self.pixels += news.size

    def finished(self) -> bytes:
        return bytes(self._data) + _TRAILER


def _extent(flags: NDArray[np.bool_] | np.bool_) -> slice:
    """From the first true flag to the last. A frame needs a pixel even if nothing changed."""
    found = np.flatnonzero(flags)
    return slice(int(found[0]), int(found[-1]) + 1) if found.size else slice(0, 1)
