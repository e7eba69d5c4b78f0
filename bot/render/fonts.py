"""The fonts that ship with the bot, and which characters they can draw."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from PIL import ImageFont

_MAIN, _JAPANESE = "RobotoCondensed-Bold.ttf", "NotoSansJP-Bold-subset.otf"
_NO_GLYPH = "\U0010ffff"


def runs(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Split a text where its font changes, leaving out the characters that no font has."""
    return [("".join(run), _font(name, size)) for name, run in groupby(text, _font_with) if name]


def drawable(char: str) -> bool:
    return _font_with(char) is not None


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # By path, since a font in memory is copied for each size. The basic engine gives the same
    # picture whether or not the host has a text shaper.
    path = str(files("assets") / "fonts" / name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _font_with(char: str) -> str | None:
    """Return the name of the first font that has a character."""
    if not (char.isprintable() or unicodedata.category(char) == "Zs"):
        return None
    if char.isascii():
        return _MAIN
    names = (_MAIN, _JAPANESE)
    return next((name for name in names if _glyph(name, char) != _glyph(name, _NO_GLYPH)), None)


def _glyph(name: str, char: str) -> tuple[float, bytes]:
    font = _font(name, 20)
    return font.getlength(char), bytes(font.getmask(char))
