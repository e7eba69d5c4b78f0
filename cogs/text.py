"""Keeps text that people wrote as text: no formatting, no mention, no link."""

import re
import unicodedata

_MARKUP = re.compile(r"[\\*_~`|<\[]|^[#>+-]", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//|\w+:)|\.(?=gg/|com/)", re.IGNORECASE)
_TURNS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ZERO_WIDTH = "\u200b"


def plain(text: str) -> str:
    """One line that Discord shows exactly as it is written."""
    text = _TURNS_TEXT.sub("", " ".join(text.splitlines()))
    return _LIVE.sub(rf"\g<0>{_ZERO_WIDTH}", _MARKUP.sub(r"\\\g<0>", text))


def name(text: str) -> str:
    """A member's name. One that runs right to left is fenced off from the rest of its line."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return f"\u2068{plain(text)}\u2069"
    return plain(text)


def code_block(text: str) -> str:
    return f"```\n{text.replace('`', '`' + _ZERO_WIDTH)}\n```"
