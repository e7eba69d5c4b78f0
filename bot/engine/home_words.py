"""Each language's words for the foundations, as a player would type them in a move."""

from functools import cache

from bot.i18n import pgettext, speaking
from bot.languages import codes, language


@cache
def home_words() -> frozenset[str]:
    """Return those of all languages, since a shared table has players of several."""
    found: set[str] = set()
    for code in codes():
        with speaking(language(code)):
            # Translators: every word or phrase that a player might type for the foundations, in a
            # move such as "3 home", with commas between. Add each without its accents as well.
            found.update(word.strip() for word in pgettext("typed", "home").split(","))
    return frozenset(found)
