"""The shipped catalogues, and a pseudo-language that is as long as the longest of them."""

import re
import string
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.i18n import Language
from bot.languages import CATALOGUES, codes
from tools.messages import template

PSEUDO = "bg"  # Discord knows this locale, and its dates and lists have no Latin letter
_CYRILLIC = "абцдефгхийклмнопярстувшжыз"
_DISGUISE = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_FILLER = "ю"
_REVEAL = {new: old for old, new in _DISGUISE.items()} | {ord(_FILLER): None}
PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


@cache
def source_messages():
    """What the source marks today, by context and English singular."""
    return by_key(read_po(BytesIO(template())))


@cache
def shipped(code):
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        return read_po(source, abort_invalid=True)


def by_key(catalogue):
    return {(each.context, forms(each.id)[0]): each for each in catalogue if each.id}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def in_english(text):
    return text.translate(_REVEAL)


def write_pseudo_language(folder):
    """Write and return English in Cyrillic, so that a Latin word has gone around the catalogue."""
    translations = [by_key(shipped(code)) for code in codes()[1:]]
    catalogue = Catalog(PSEUDO, fuzzy=False)
    for key, message in source_messages().items():
        if message.context == "date":  # a pattern, which no player reads
            continue
        known = [form for each in translations if key in each for form in forms(each[key].string)]
        longest = max(map(len, known), default=0)
        texts = [_disguised(form).ljust(longest, _FILLER) for form in forms(message.id)]
        text = tuple(texts) if message.pluralizable else texts[0]
        catalogue.add(message.id, text, context=message.context)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, catalogue)
    write_mo(compiled := BytesIO(), catalogue)
    return Language(GNUTranslations(BytesIO(compiled.getvalue())), catalogue.locale, PSEUDO)


def _disguised(text):
    parts = PLACEHOLDER.split(text)
    return "".join(part if at % 2 else part.translate(_DISGUISE) for at, part in enumerate(parts))
