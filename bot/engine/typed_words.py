"""Each language's words for the parts of a typed move."""

from functools import cache

from bot.i18n import pgettext, speaking
from bot.languages import codes, language


@cache
def typed_words() -> dict[str, str]:
    """Return the English for the words of all languages, since a table can have players of any."""
    found: dict[str, str] = {}
    for code in codes():
        with speaking(language(code)):
            # Translators: each word that a player might type for "on" in "6h on 7c", with commas.
            links = pgettext("typed", "on")
            # Translators: every word or phrase that a player might type for the foundations, in a
            # move such as "3 home", with commas between. Add each without its accents as well.
            homes = pgettext("typed", "home")
            # Translators: the words in a move that can be passed over, such as "row" and "from".
            fillers = pgettext("typed", "row")
        for english, listed in {"row": fillers, "on": links, "home": homes}.items():
            found |= {word.strip(): english for word in listed.split(",")}
    return found
