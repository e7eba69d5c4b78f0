"""What any keyboard types, brought to the digits and punctuation of an English one."""

import re
import unicodedata
from functools import lru_cache

from bot.engine.errors import quoted

_BY_CATEGORY = {"Cf": "", "Me": "", "Pd": "-", "Pi": "'", "Pf": "'"}
# Unicode's categories do not tell a comma from a full stop, but its names do.
_BY_NAME = {
    r"^VARIATION SELECTOR": "",
    r"MINUS SIGN$|PROLONGED SOUND MARK$": "-",  # the second is on a Japanese keyboard's dash key
    r"QUOTATION MARK|APOSTROPHE$|CORNER BRACKET$": "'",
    r"COMMA$|THOUSANDS SEPARATOR$": ",",
    r"FULL STOP$|DANDA$|DECIMAL SEPARATOR$": ".",
    r"SEMICOLON$": ";",
    r"\bCOLON$": ":",
    r"EXCLAMATION MARK$": "!",
    r"^(?!.*LEFT).*RIGHTWARDS.* ARROW$": ">",
}


def plain(text: str) -> str:
    """The text with ASCII digits and punctuation, and without its invisible marks."""
    return text if text.isascii() else "".join(map(_plain, unicodedata.normalize("NFKC", text)))


def advice_on_letters(text: str) -> str:
    """A sentence, with a space before it, on the text's first letter of another alphabet, if any.

    A letter is never read by its looks: on a Russian keyboard, the F key types what looks like A.
    """
    for char in plain(text):
        script = unicodedata.name(char, "").partition(" ")[0]
        if char.isalpha() and script != "LATIN":
            has_case = char.lower() != char.upper()
            kind = f"{script.title()}, not Latin" if has_case else "not a Latin letter"
            return f" {quoted(char)} is {kind}: switch your keyboard to type this."
    return ""


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    if char.isdigit():
        return str(unicodedata.digit(char))
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if char.isascii() or (char.isalpha() and category != "Lm"):
        return char
    named = (mark for pattern, mark in _BY_NAME.items() if re.search(pattern, name))
    return _BY_CATEGORY.get(category, next(named, char))
