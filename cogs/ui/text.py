"""Keeps text that people wrote as text: no formatting, no mention, no link."""

import re

from bot.presentation.words import isolated

PRIVATE_PLAYER = "*a private player*"

_MARKUP = re.compile(r"[\\*_~`|<\[]|^[#>+-]", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//|\w+:)|\.(?=gg/|com/)", re.IGNORECASE)
_TURNS_TEXT = re.compile("[\u202a-\u202e]")
_ZERO_WIDTH = "\u200b"


def plain(text: str) -> str:
    """Return one line that Discord shows exactly as it is written."""
    text = _TURNS_TEXT.sub("", " ".join(text.splitlines()))
    return _LIVE.sub(rf"\g<0>{_ZERO_WIDTH}", _MARKUP.sub(r"\\\g<0>", text))


def name(text: str) -> str:
    """Return a member's or a server's name, safe to put in any sentence."""
    return plain(isolated(text))


def code_block(text: str) -> str:
    return f"```\n{text.replace('`', '`' + _ZERO_WIDTH)}\n```"
