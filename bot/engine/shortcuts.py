"""Several moves in one go that take no decision from the player: cards home, and the finish."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import Card, Suit
from bot.engine.position import HOME, Move, Position
from bot.engine.rules import accepts, automatic_moves


class ShortcutKind(Enum):
    CHAIN = auto()
    """The cards of one suit that can go home one after another."""
    ALL_HOME = auto()
    FINISH = auto()
    """A win by nothing but going home and parking in empty places."""


class Shortcut(NamedTuple):
    kind: ShortcutKind
    moves: tuple[Move, ...]


def shortcuts(position: Position, *, autoplay: bool) -> list[Shortcut]:
    """Return those that do more than a single move, or than a shorter one among them."""
    everything = _home(position, Suit)
    finish = _finish(position.after(*everything))
    found = [] if finish is None else [Shortcut(ShortcutKind.FINISH, everything + finish)]
    if len(everything) < 2:
        return [each for each in found if len(each.moves) > 1]

    def outcome(moves: tuple[Move, ...]) -> tuple[int, ...]:
        after = position.after(*moves)
        return (after.after(*automatic_moves(after)) if autoplay else after).foundations

    chains = [chain for suit in Suit if (chain := _home(position, [suit]))]
    reached = {outcome(chain[:1]) for chain in chains} | {outcome(each.moves) for each in found}
    offers = [Shortcut(ShortcutKind.CHAIN, chain) for chain in chains]
    for offer in (*offers, Shortcut(ShortcutKind.ALL_HOME, everything)):
        if (foundations := outcome(offer.moves)) not in reached:
            reached.add(foundations)
            found.append(offer)
    return found


def _home(position: Position, suits: Iterable[Suit]) -> tuple[Move, ...]:
    """Return every move home that cards of these suits can make, one after another."""
    moves, wanted = [], set(suits)
    while ready := [
        Move(card, source, HOME)
        for source in position.places
        if (card := position.outer(source))
        and card.suit in wanted
        and accepts(position, HOME, card)
    ]:
        moves += sorted(ready)
        position = position.after(*ready)
    return tuple(moves)


def _finish(position: Position) -> tuple[Move, ...] | None:
    """Return the win, if any, that comes of always freeing the needed card that is least covered.

    No card of the position can go home at once.
    """
    moves: tuple[Move, ...] = ()
    while not position.won:
        if all(map(position.outer, position.places)):
            return None
        ways = (_park_off(position, card) for suit in Suit if (card := position.needed(suit)))
        parked = min(filter(None, ways), key=len, default=None)
        if parked is None:
            return None
        step = parked + _home(position.after(*parked), Suit)
        moves, position = moves + step, position.after(*step)
    return moves


def _park_off(position: Position, card: Card) -> tuple[Move, ...] | None:
    """Return the moves that put each card over this one into an empty place, if there is room."""
    source = position.place_of(card)
    row = position.cards_at(source)
    empty = [place for place in position.places if not position.outer(place)]
    moves = []
    for cover in row[: row.index(card) : -1]:
        target = next((place for place in empty if accepts(position, place, cover)), None)
        if target is None:
            return None
        empty.remove(target)
        moves.append(Move(cover, source, target))
    return tuple(moves)
