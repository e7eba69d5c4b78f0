"""An image of palette indices that can be painted on with smooth edges.

Its mode is "L", not "P": Pillow would give every small sprite its own copy of a palette.
"""

import numpy as np
from PIL import Image

from bot.render import shapes
from bot.render.geometry import Box, Point
from bot.render.palette import INDEX, Colour, mixes
from bot.render.shapes import Stencil

Sprite = Image.Image
"""A finished, opaque piece of a picture. Sprites are cached and shared: copy before painting."""


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour) -> "Canvas":
        return cls(Image.new("L", size, INDEX[colour]))

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.image.size)

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(INDEX[colour], box)

    def paste(self, sprite: Sprite, corner: tuple[int, int]) -> None:
        # A table takes a hundred pastes, and `Image.paste` spends far longer checking than copying.
        pixels = sprite.im
        (left, top), (width, height) = corner, pixels.size
        self.image.im.paste(pixels, (left, top, left + width, top + height))

    def paint(self, stencil: Stencil, centre: Point, colour: Colour) -> None:
        """Brush a colour through a stencil, mixing it with whatever lies beneath."""
        box = Box.around(centre, *stencil.size)
        lookups = np.frombuffer(stencil.tobytes(), np.uint8).astype(np.uint16) << 8
        lookups |= np.frombuffer(self.image.crop(box).tobytes(), np.uint8)
        mixed = mixes(colour).take(lookups).tobytes()
        self.image.paste(Image.frombytes("L", box.size, mixed), box)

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
