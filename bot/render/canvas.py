"""A picture of palette indices that can be painted on with smooth edges."""

import numpy as np
from numpy.typing import NDArray

from bot.render import shapes
from bot.render.geometry import Box, Point
from bot.render.palette import INDEX, Colour, mixes
from bot.render.shapes import Stencil

Sprite = NDArray[np.uint8]
"""A finished, opaque piece of a picture, line by line. Sprites are cached and shared."""


def pixels_of(stencil: Stencil) -> NDArray[np.uint8]:
    return np.frombuffer(stencil.tobytes(), np.uint8).reshape(stencil.height, stencil.width)


class Canvas:
    """A sprite that is pasted must fit. Paint that goes over an edge is lost."""

    def __init__(self, ground: Sprite) -> None:
        """Begins as a copy of `ground`."""
        height, width = ground.shape
        self.box = Box(0, 0, width, height)
        self.scanlines = np.empty((height, 1 + width), np.uint8)
        """The pixels as a PNG holds them, with a zero for "not filtered" before each line."""
        self.pixels: Sprite = self.scanlines[:, 1:]
        self.scanlines[:, 0], self.pixels[:] = 0, ground

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour) -> "Canvas":
        return cls(np.full(size[::-1], INDEX[colour], np.uint8))

    def fill(self, box: Box, colour: Colour) -> None:
        self.pixels[box.slices] = INDEX[colour]

    def paste(self, sprite: Sprite, corner: tuple[int, int]) -> None:
        (left, top), (height, width) = corner, sprite.shape
        self.pixels[top : top + height, left : left + width] = sprite

    def cut_in(self, sprite: Sprite, outline: NDArray[np.bool_], box: Box) -> None:
        """Paste only the pixels inside an outline."""
        seen = self._part_of(box)
        np.copyto(self.pixels[box.slices], sprite[seen], where=outline[seen])

    def paint(self, stencil: Stencil, centre: Point, colour: Colour) -> None:
        """Brush a colour through a stencil, mixing it with whatever lies beneath."""
        box = Box.around(centre, *stencil.size)
        ground, coverage = self.pixels[box.slices], pixels_of(stencil)
        if coverage.shape != ground.shape:
            coverage = coverage[self._part_of(box)]
        ground[:] = mixes(colour).take(coverage.astype(np.uint16) << 8 | ground)

    def paint_in(self, box: Box, stencil: Stencil, colour: Colour) -> None:
        self.paint(stencil, ((box.left + box.right) / 2, (box.top + box.bottom) / 2), colour)

    def panel(self, box: Box, radius: int, colour: Colour) -> None:
        """Fill a box with rounded corners. Only the corners need mixing, however large the box."""
        radius = min(radius, box.width // 2, box.height // 2)
        left, top, right, bottom = inner = box.grown(-radius)
        self.fill(inner._replace(left=box.left, right=box.right), colour)
        self.fill(inner._replace(top=box.top, bottom=box.bottom), colour)
        if radius:
            disc = shapes.rounded((2 * radius, 2 * radius), radius)
            for centre in ((left, top), (right, top), (left, bottom), (right, bottom)):
                self.paint(disc, centre, colour)

    def outline(self, box: Box, radius: int, weight: int, colour: Colour) -> None:
        self.paint_in(box, shapes.ring(box.size, radius, weight), colour)

    def _part_of(self, box: Box) -> tuple[slice, slice]:
        """Where the canvas lies in a picture that fills `box`."""
        return self.box.moved(-box.left, -box.top).slices
