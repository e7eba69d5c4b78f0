"""Moves to choose from: autocomplete, and the readings of an ambiguous text."""

import re

from discord.app_commands import Choice

from bot.engine.errors import Ambiguous
from bot.engine.play_words import play_words
from bot.engine.plays import Play
from bot.i18n import listing
from bot.model.games import GameVersion
from bot.service.moves import Suggestions
from cogs.ui.buttons import BLUE, PER_ROW, Button
from cogs.ui.press import LONGEST_ID
from cogs.ui.presses import Pick
from cogs.ui.reply import Reply
from cogs.ui.text import plain

MOST_CHOICES, _LONGEST_CHOICE = 25, 100
_CHOICE_WORDS = re.compile(r" ‹[^‹›]*›")


def move_choices(typed: str, suggestions: Suggestions) -> list[Choice[str]]:
    """Return autocomplete's choices. Enter takes the first, so that is exactly what was typed."""
    if len(typed) > _LONGEST_CHOICE:
        return []
    meaning = listing([play_words(play) for play in suggestions.meant], "unit")
    choices = {typed: meaning} if typed.strip() else {}
    for play in sorted(suggestions.plays, key=lambda play: not _begins(play, typed)):
        choices.setdefault(str(play), play_words(play))
    return [Choice(name=_name(*choice), value=choice[0]) for choice in choices.items()][
        :MOST_CHOICES
    ]


def typed_part(option: str) -> str:
    """Strip a choice's description, which a command holds if it is edited after the choice."""
    return _CHOICE_WORDS.sub("", option)


def offer_readings(ambiguous: Ambiguous, seen: GameVersion) -> Reply:
    offers = [Button(text, Pick(seen, text).id, BLUE) for text in ambiguous.readings]
    fitting = len(offers) <= PER_ROW and all(len(b.custom_id) <= LONGEST_ID for b in offers)
    return Reply(plain(str(ambiguous)), [offers] if fitting else ())


def _begins(play: Play, typed: str) -> bool:
    """Whether the text could be the start of this play, by its row or by its card."""
    start = typed.strip().casefold()
    names = (str(play), str(play.cards[0]), play.cards[0].code)
    return any(name.casefold().startswith(start) for name in names)


def _name(text: str, words: str) -> str:
    name = f"{text} ‹{words}›"
    return name if words and len(name) <= _LONGEST_CHOICE else text
