"""What any keyboard types, brought to the digits and punctuation of an English one."""

import re
import unicodedata
from functools import lru_cache

from bot.engine.errors import NotUnderstood, quoted
from bot.i18n import N_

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


def advice_on_letters(text: str) -> NotUnderstood | None:
    """A note on the text's first letter of another alphabet, if any.

    A letter is never read by its looks: on a Russian keyboard, the F key types what looks like A.
    """
    for char in plain(text):
        script = unicodedata.name(char, "").partition(" ")[0]
        if char.isalpha() and script != "LATIN":
            if char.lower() == char.upper():
                return NotUnderstood(
                    N_("{letter} is not a Latin letter: switch your keyboard to type this."),
                    letter=quoted(char),
                )
            return NotUnderstood(
                # Translators: {script} is Unicode's English name, such as Cyrillic.
                N_("{letter} is {script}, not Latin: switch your keyboard to type this."),
                letter=quoted(char),
                script=script.title(),
            )
    return None


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    if char.isdigit():
        return str(unicodedata.digit(char))
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if char.isascii() or (char.isalpha() and category != "Lm"):
        return char
    named = (mark for pattern, mark in _BY_NAME.items() if re.search(pattern, name))
    return _BY_CATEGORY.get(category, next(named, char))
