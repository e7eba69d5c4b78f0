"""Stencils of text, in the one font that ships with the bot."""

import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.i18n import gettext
from bot.render.canvas import Canvas
from bot.render.geometry import Point
from bot.render.palette import Colour
from bot.render.shapes import Stencil

_CAP_HEIGHT = 0.711
_NO_GLYPH = "\U0010ffff"
_LONGEST_TEXT = 100
_LARGE = 120


@cache
def _font_file() -> bytes:
    return (files("assets") / "fonts" / "RobotoCondensed-Bold.ttf").read_bytes()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine gives the same picture whether or not the host has a text shaper.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> int:
    return round(_font(size).getlength(text))


def size_to_fit(texts: Collection[str], largest: int, width: int) -> int:
    """The largest size, up to `largest`, at which each of the texts fits a width."""
    sizes = range(largest, 0, -1)
    return next(size for size in sizes if all(width_of(text, size) <= width for text in texts))


def line(text: str, size: int) -> Stencil:
    """One line of text, with its capitals centred on the stencil."""
    stencil = Image.new("L", (width_of(text, size) + 2, 2 * round(size * 0.62)))
    baseline = round((stencil.height + size * _CAP_HEIGHT) / 2)
    ImageDraw.Draw(stencil).text((1, baseline), text, 255, _font(size), "ls")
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
) -> int:
    """Write a line whose capitals are centred on the height of `at`, and give its width."""
    stencil = line(text, size)
    shift = {"left": 0.5, "centre": 0, "right": -0.5}[align] * stencil.width
    canvas.paint(stencil, (at[0] + shift, at[1]), colour)
    return stencil.width


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, width: int) -> str:
    """The text without the characters that the font lacks, cut short to fit a width."""
    plain = unicodedata.normalize("NFKC", text)[:_LONGEST_TEXT]
    shown = " ".join("".join(char if _drawable(char) else " " for char in plain).split())
    if width_of(shown, size) <= width:
        return shown
    while shown and width_of(shown + "…", size) > width:
        shown = shown[:-1].rstrip()
    return shown + "…"


def drawn_name(name: str, username: str) -> str:
    """The name if the font can draw all of it, and otherwise the username, which is ASCII."""
    whole = all(map(_drawable, unicodedata.normalize("NFKC", name)))
    return name if whole and name.strip() else username


def legible_name(name: str, size: int, width: int) -> str:
    """A name fitted to a width, or "Player" if the font has none of its letters."""
    shown = fitted(name, size, width)
    return shown if any(map(str.isalnum, shown)) else gettext("Player")


@lru_cache(maxsize=1024)
def _drawable(char: str) -> bool:
    if char.isascii() or not char.isprintable():
        return char.isprintable()
    return line(char, 20) != line(_NO_GLYPH, 20)
