"""The languages that Alleys speaks: English, and one for each catalogue in `assets/languages`."""

from functools import cache, lru_cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale, default_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.i18n import ENGLISH, Language

CATALOGUES = files("assets") / "languages"


@cache
def codes() -> tuple[str, ...]:
    """Return the code of each language, such as `pt_BR`. English is first."""
    names = sorted(each.name for each in CATALOGUES.iterdir() if each.name.endswith(".po"))
    return (ENGLISH.code, *(name.removesuffix(".po") for name in names))


def own_name(code: str) -> str:
    """Return what a language calls itself."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


@lru_cache(maxsize=256)
def language(locale: str | None) -> Language:
    """Return the language of a locale such as `es-419` or `de_AT`, or else English."""
    wanted = (locale or "").replace("-", "_")
    related = (code for code in codes() if code.partition("_")[0] == wanted.partition("_")[0])
    return _load(wanted if wanted in codes() else next(related, ENGLISH.code))


def system_language() -> Language:
    return language(default_locale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))


@cache
def _load(code: str) -> Language:
    """Compile a catalogue in memory. A message that it lacks, or marks as fuzzy, stays English."""
    if code == ENGLISH.code:
        return ENGLISH
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        catalogue = read_po(source, code)
    write_mo(compiled := BytesIO(), catalogue)
    return Language(GNUTranslations(BytesIO(compiled.getvalue())), Locale.parse(code), code)
