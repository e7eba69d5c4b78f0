"""Stencils of text, and how to fit it into the room that it has."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.i18n import gettext
from bot.render.canvas import Canvas
from bot.render.fonts import drawable, runs
from bot.render.geometry import Point
from bot.render.palette import Colour
from bot.render.shapes import Stencil

SMALLEST = 18
"""The smallest type that can still be read on a phone."""

_CAP_HEIGHT = 0.711
_LONGEST_TEXT = 100
_LARGE = 120


@lru_cache(maxsize=2048)
def width_of(text: str, size: int) -> int:
    return round(sum(font.getlength(run) for run, font in runs(text, size)))


def size_to_fit(texts: Collection[str], largest: int, width: int) -> int:
    """The largest size, up to `largest`, at which each of the texts fits a width."""
    return size_to_share([[text] for text in texts], largest, width)


def size_to_share(lines: Collection[Collection[str]], largest: int, width: int) -> int:
    """The largest size, up to `largest`, at which the texts of each line fit a width together."""
    for size in range(largest, 1, -1):
        if all(sum(width_of(text, size) for text in texts) <= width for texts in lines):
            return size
    return 1


def line(text: str, size: int) -> Stencil:
    """One line of text, with its capitals centred on the stencil."""
    stencil = Image.new("L", (width_of(text, size) + 2, 2 * round(size * 0.62)))
    baseline = round((stencil.height + size * _CAP_HEIGHT) / 2)
    pen, left = ImageDraw.Draw(stencil), 1.0
    for run, font in runs(text, size):
        pen.text((left, baseline), run, 255, font, "ls")
        left += font.getlength(run)
    return stencil


@lru_cache(maxsize=256)
def numeral(text: str, height: int, widest: int) -> Stencil:
    """A rank with capitals of this height, squeezed rather than shrunk where it is too wide."""
    large = _large(text)
    scale = height / (_LARGE * _CAP_HEIGHT)
    size = min(widest, round(large.width * scale)), round(large.height * scale)
    return large.resize(size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=16)
def _large(text: str) -> Stencil:
    """Large text, set tight and trimmed at the sides: a covered card has no width to spare."""
    glyphs = [_trimmed(line(char, _LARGE)) for char in text]
    gap = _LARGE // 14
    stencil = Image.new("L", (sum(glyph.width + gap for glyph in glyphs) - gap, glyphs[0].height))
    left = 0
    for glyph in glyphs:
        stencil.paste(glyph, (left, 0))
        left += glyph.width + gap
    return stencil


def _trimmed(glyph: Stencil) -> Stencil:
    left, _, right, _ = glyph.getbbox() or (0, 0, *glyph.size)
    return glyph.crop((left, 0, right, glyph.height))


def write(
    canvas: Canvas,
    text: str,
    at: Point,
    size: int,
    colour: Colour,
    align: Literal["left", "centre", "right"] = "left",
    *,
    room: int | None = None,
) -> int:
    """Write a line whose capitals are centred on the height of `at`, and give its width.

    A line that is wider than its `room` is `shrunk`.
    """
    if room is not None:
        text, size = shrunk(text, size, room)
    stencil = line(text, size)
    shift = {"left": 0.5, "centre": 0, "right": -0.5}[align] * stencil.width
    canvas.paint(stencil, (at[0] + shift, at[1]), colour)
    return stencil.width


@lru_cache(maxsize=1024)
def shrunk(text: str, largest: int, width: int) -> tuple[str, int]:
    """A label and the size at which it fits a width. It is cut only if `SMALLEST` is too large."""
    size = max(SMALLEST, size_to_fit([text[:_LONGEST_TEXT]], largest, width))
    return _cut(text[:_LONGEST_TEXT], size, width), size


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, width: int) -> str:
    """The text without the characters that the fonts lack, cut short to fit a width."""
    plain = unicodedata.normalize("NFKC", text)[:_LONGEST_TEXT]
    shown = " ".join("".join(char if drawable(char) else " " for char in plain).split())
    return _cut(shown, size, width)


def _cut(text: str, size: int, width: int) -> str:
    if width_of(text, size) <= width:
        return text
    while text and width_of(text + "…", size) > width:
        text = text[:-1].rstrip()
    return text + "…"


def drawn_name(name: str, username: str) -> str:
    """The name if the fonts can draw all of it, and otherwise the username, which is ASCII."""
    whole = all(map(drawable, unicodedata.normalize("NFKC", name)))
    return name if whole and name.strip() else username


def legible_name(name: str, size: int, width: int) -> str:
    """A name fitted to a width, or "Player" if the fonts have none of its letters."""
    shown = fitted(name, size, width)
    return shown if any(map(str.isalnum, shown)) else gettext("Player")
