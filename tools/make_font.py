"""Writes the Japanese font in assets/fonts, a subset of Noto Sans CJK JP Bold 2.004.

From the root of the checkout, with Debian's fonts-noto-cjk installed:

    pip install -c .ci/constraints.txt fonttools
    python -m tools.make_font /usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc
"""

import sys
from itertools import product
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "assets" / "fonts" / "NotoSansJP-Bold-subset.otf"
# JIS X 0208 has punctuation, signs and kana in its first rows, and level 1 kanji in 16 to 47.
_ROWS, _CELLS = (*range(1, 6), *range(16, 48)), range(1, 95)
_EUC_OFFSET = 0xA0
# The full-width forms of ASCII, and the Jōyō kanji that are not of level 1.
_OTHERS = (
    "".join(map(chr, range(0xFF01, 0xFF5F)))
    + "丼傲刹哺喩嗅嘲毀彙恣惧慄憬拉摯曖楷鬱璧瘍箋籠緻羞訃諧貪踪辣錮塡剝頰𠮟"
)


def characters() -> str:
    codes = (bytes(_EUC_OFFSET + part for part in place) for place in product(_ROWS, _CELLS))
    return "".join(code.decode("euc_jp", "ignore") for code in codes) + _OTHERS


def main(collection: str) -> None:
    font = TTFont(collection, fontNumber=0, recalcTimestamp=False)
    # Pictures are set without a text shaper, so layout features would go unused. The glyph for a
    # missing character keeps its outline, which tells it from a space.
    options = Options(layout_features=[], hinting=False, desubroutinize=True, notdef_outline=True)
    subsetter = Subsetter(options)
    subsetter.populate(text=characters())
    subsetter.subset(font)
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
