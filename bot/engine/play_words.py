"""What a play is called. The engine needs it to ask which of several plays was meant."""

from dataclasses import dataclass
from functools import reduce

from bot.engine.plays import Play
from bot.engine.position import HOME
from bot.engine.shortcuts import Shortcut, ShortcutKind
from bot.i18n import gettext, listing, ngettext, pgettext


def play_words(play: Play) -> str:
    """`A♦ home`, `5♠ onto 6♣ in row 7`, `9♥…7♠ (3 cards) into empty row 2`."""
    cards, number = _cards(play), play.target.slot + 1
    if play.target == HOME:
        # Translators: {cards} is a card, such as 5♠, or a run.
        return pgettext("play", "{cards} home", cards=cards)
    if play.target.kind == "cell":
        return pgettext("play", "{cards} into cell {cell}", cards=cards, cell=number)
    if play.onto:
        return pgettext(
            "play", "{cards} onto {card} in row {row}", cards=cards, card=play.onto, row=number
        )
    return pgettext("play", "{cards} into empty row {row}", cards=cards, row=number)


@dataclass(frozen=True, slots=True)
class Alternatives:
    """Plays to choose from. `str` names each of them, with how it is typed."""

    plays: tuple[Play, ...]

    def __str__(self) -> str:
        options = (f"{play_words(play)} ({play})" for play in self.plays)
        # An "or" between every two, since here a comma stands between the moves of a list.
        return reduce(lambda some, other: listing([some, other], "or"), options)


def _cards(play: Play) -> str:
    if len(play.cards) == 1:
        return str(play.cards[0])
    # Translators: a run of cards, from its highest to its lowest.
    return ngettext(
        "{first}…{last} ({count} card)",
        "{first}…{last} ({count} cards)",
        len(play.cards),
        first=play.cards[0],
        last=play.cards[-1],
    )


def choice_label(choice: Play | Shortcut) -> str:
    """Return a name that fits a button: `5♠ on 6♣`, `9♥…7♠ to row 2`, `All home (7)`."""
    if isinstance(choice, Shortcut):
        return _shortcut_label(choice)
    first, last = choice.cards[0], choice.cards[-1]
    cards = f"{first}…{last}" if first != last else str(first)
    if choice.target == HOME:
        return pgettext("play", "{cards} home", cards=cards)
    if choice.onto:
        # Translators: this and the next two are buttons, of which three share a phone's width.
        return pgettext("button", "{cards} on {card}", cards=cards, card=choice.onto)
    if choice.target.kind == "cell":
        return pgettext("button", "{cards} to cell", cards=cards)
    return pgettext("button", "{cards} to row {row}", cards=cards, row=choice.target.slot + 1)


def _shortcut_label(shortcut: Shortcut) -> str:
    match shortcut:
        case Shortcut(ShortcutKind.CHAIN, moves):
            chain = f"{moves[0].card}–{moves[-1].card}"
            return pgettext("play", "{cards} home", cards=chain)
        case Shortcut(ShortcutKind.ALL_HOME, moves):
            # Translators: a button that sends home every card that can go.
            return gettext("All home ({cards})", cards=len(moves))
    # Translators: a button that plays out a game that is as good as won.
    return pgettext("button", "Finish")
