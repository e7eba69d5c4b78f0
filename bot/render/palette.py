"""The one palette of every picture, and how its colours mix.

Pictures are drawn in palette indices from the start, so none is ever quantised. Smooth edges come
from the shades that the palette holds between each pair of colours that meet.
"""

from enum import Enum
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.engine.cards import Suit


class Colour(Enum):
    # Colours are cache keys on the hot path, and an enum's own hash runs in Python.
    __hash__ = object.__hash__

    FELT = (22, 112, 80)
    FELT_LOW = (14, 90, 68)
    PANEL = (11, 72, 55)
    NIGHT = (7, 36, 31)
    MIST = (156, 208, 186)
    PAPER = (255, 253, 247)
    EDGE = (118, 124, 120)
    GOLD = (250, 200, 72)
    BRONZE = (176, 122, 24)
    GOLD_PAPER = (255, 233, 158)
    SKY = (104, 204, 255)
    SKY_PAPER = (208, 236, 255)
    ORANGE = (255, 142, 36)
    AZURE = (48, 116, 255)
    LIME = (184, 255, 92)
    ROSE = (255, 72, 100)
    RED = (208, 24, 44)
    BLACK = (22, 24, 34)
    GREEN = (0, 124, 58)
    BLUE = (20, 84, 214)


# Every further shade makes edges smoother and the PNG slower to compress.
_STEPS = 5
_FELT_STEPS = 14

_INKS = (Colour.RED, Colour.GREEN, Colour.BLUE, Colour.BLACK)
_PAPERS = (Colour.PAPER, Colour.GOLD_PAPER, Colour.SKY_PAPER)
_SIGNALS = (Colour.GOLD, Colour.SKY, Colour.AZURE, Colour.LIME, Colour.ROSE)
_MEETINGS = (
    *product((*_INKS, Colour.EDGE), _PAPERS),
    *product((*_SIGNALS, Colour.ORANGE, Colour.MIST, Colour.PAPER), (Colour.PANEL, Colour.NIGHT)),
    *product((Colour.FELT, Colour.EDGE, Colour.NIGHT), (Colour.PANEL,)),
    *product((*_INKS, Colour.FELT, Colour.BRONZE, Colour.PAPER), (Colour.GOLD,)),
    *product((Colour.AZURE, Colour.BRONZE, Colour.FELT), (Colour.PAPER,)),
    *product((Colour.GOLD_PAPER, Colour.NIGHT), (Colour.BRONZE,)),
)


def _between(start: Colour, end: Colour, steps: int) -> NDArray[np.float64]:
    return np.linspace(start.value, end.value, steps + 1).round()


_FELT = _between(Colour.FELT, Colour.FELT_LOW, _FELT_STEPS)
_SHADES = np.concatenate(
    [
        np.array([colour.value for colour in Colour]),
        _FELT[1:-1],
        *(_between(start, end, _STEPS)[1:-1] for start, end in _MEETINGS),
    ]
)


def _nearest(colours: NDArray[np.float64]) -> NDArray[np.uint8]:
    """The palette index closest to each RGB triple."""
    # Squared distance, less the part that is the same for every shade. A matrix product would be
    # shorter, but it wakes a pool of BLAS threads.
    planes = np.ascontiguousarray(_SHADES.T, np.float32)
    distances = np.einsum("...c,cp->...p", -2 * colours.astype(np.float32), planes)
    distances += (planes**2).sum(axis=0)
    indices: NDArray[np.uint8] = distances.argmin(axis=-1).astype(np.uint8)
    return indices


PALETTE = _SHADES.astype(np.uint8).tobytes()
INDEX = {colour: index for index, colour in enumerate(Colour)}
UNUSED_INDEX = len(_SHADES)
FELT_GRADIENT = _nearest(_FELT).tobytes()


def ink(suit: Suit, four_colour: bool) -> Colour:
    if four_colour:
        return _INKS[suit]
    return Colour.RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else Colour.BLACK


def quantised(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest shades. Pillow's `quantize` only comes near the nearest."""
    packed = np.asarray(image.convert("RGBX")).view(np.uint32).ravel()
    distinct, places = np.unique(packed, return_inverse=True)
    indices = _nearest(distinct.view(np.uint8).reshape(-1, 4)[:, :3].astype(float))
    return Image.frombytes("P", image.size, indices[places].tobytes())


def mixed(ground: Image.Image, stencil: Image.Image, colour: Colour) -> Image.Image:
    """`ground` painted through a stencil of its size. Pillow would mix indices, not colours."""
    beneath, coverage = (np.frombuffer(image.tobytes(), np.uint8) for image in (ground, stencil))
    indices = _mixes(colour).take(coverage.astype(np.uint16) << 8 | beneath)
    return Image.frombytes("P", ground.size, indices.tobytes())


@cache
def _mixes(colour: Colour) -> NDArray[np.uint8]:
    """What painting in this colour gives, at `[coverage * 256 + index of what lies beneath]`."""
    table = np.zeros((_STEPS + 1, 256), np.uint8)
    shares = np.linspace(0, 1, _STEPS + 1)[:, None, None]
    table[:, : len(_SHADES)] = _nearest(_SHADES + (np.array(colour.value) - _SHADES) * shares)
    return table.take(np.linspace(0, _STEPS, 256).round().astype(int), axis=0).ravel()
