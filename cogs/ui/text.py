"""Discord's markup, and keeping it out of what people wrote: no formatting, mention or link."""

import re

from bot.i18n import N_
from bot.presentation.words import isolated

PRIVATE_PLAYER = N_("*a private player*")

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


def bold(text: str) -> str:
    return f"**{text}**"


def small(text: str) -> str:
    """Return a line of small print, or nothing if there is no text."""
    return text and f"-# {text}"


def channel_link(channel_id: int) -> str:
    return f"<#{channel_id}>"


def from_now(time: int) -> str:
    """Return a time that each reader sees in their own language, as "in 3 hours"."""
    return f"<t:{time}:R>"


def time_of_day(time: int) -> str:
    """Return a time that each reader sees by their own clock."""
    return f"<t:{time}:t>"


def date_and_time(time: int) -> str:
    """Return a weekday, a date and a time that each reader sees by their own clock."""
    return f"<t:{time}:F>"


def code(text: str) -> str:
    return f"`{text}`"


def code_block(text: str) -> str:
    return f"```\n{text.replace('`', '`' + _ZERO_WIDTH)}\n```"


def role_link(role_id: int) -> str:
    return f"<@&{role_id}>"
