"""Which single-card moves are legal, and why the others are not."""

from collections.abc import Iterable, Iterator

from bot.engine.cards import KING, RANK_NAMES, Card
from bot.engine.errors import Illegal
from bot.engine.position import HOME, Move, Place, Position
from bot.engine.variants import Variant


def builds_on(variant: Variant, card: Card, base: Card) -> bool:
    return card.rank + 1 == base.rank and (card.suit == base.suit or not variant.builds_in_suit)


def accepts(position: Position, target: Place, card: Card) -> bool:
    """Whether the card may be put down there."""
    if target.kind == "home":
        return card.rank == position.foundations[card.suit] + 1
    base = position.outer(target)
    if target.kind == "cell":
        return base is None
    if base is None:
        return card.rank == KING or not position.variant.only_kings_fill_rows
    return builds_on(position.variant, card, base)


def legal_moves(position: Position) -> Iterator[Move]:
    places = position.places
    for source in places:
        if card := position.outer(source):
            for target in (HOME, *places):
                if accepts(position, target, card):
                    yield Move(card, source, target)


def replay(position: Position, moves: Iterable[Move]) -> Position:
    """Play moves that come from outside the engine, checking each of them."""
    for move in moves:
        card = card_to_move(position, move.source)
        if card != move.card:
            raise Illegal(f"{move.source.name.capitalize()} offers {card}, not {move.card}.")
        require_place(position, move.target)
        if not accepts(position, move.target, card):
            raise Illegal(why_not(position, move.target, card))
        position = position.after(move)
    return position


def is_safe(position: Position, card: Card) -> bool:
    """Whether sending this card home, once it fits, can never cost anything.

    A card in a row is only ever needed as a base for the rank below it. Building in suit, that
    card is home already. Otherwise all four of them must be home or able to go there.
    """
    return position.variant.builds_in_suit or card.rank <= min(position.foundations) + 2


def automatic_moves(position: Position) -> tuple[Move, ...]:
    """What auto-play sends home from here, lowest cards first."""
    moves = []
    while ready := [
        Move(card, source, HOME)
        for source in position.places
        if (card := position.outer(source))
        and accepts(position, HOME, card)
        and is_safe(position, card)
    ]:
        moves.append(min(ready))
        position = position.after(moves[-1])
    return tuple(moves)


def require_place(position: Position, place: Place) -> None:
    if place.kind == "cell" and place.slot >= len(position.cells):
        raise Illegal(f"{position.variant.name} has no cells.")


def card_to_move(position: Position, source: Place) -> Card:
    """The card that a move from this place picks up."""
    if source == HOME:
        raise Illegal("A card never comes back from its foundation.")
    require_place(position, source)
    card = position.outer(source)
    if card is None:
        raise Illegal(f"{source.name.capitalize()} is empty.")
    return card


def why_not(position: Position, target: Place, card: Card) -> str:
    """The rule that keeps a card from a place, in terms of the cards on the table."""
    if target == HOME:
        return f"{card} cannot go home yet: its foundation needs {position.needed(card.suit)}."
    base = position.outer(target)
    if target.kind == "cell":
        return f"A cell holds one card, and {target.name} holds {base}."
    if base is None:
        return f"Only a king can fill an empty row, and {card} is not one."
    return f"{card} needs {what_takes(position.variant, card)}; {target.name} ends in {base}."


def what_takes(variant: Variant, card: Card) -> str:
    """What the card can be put on: `a seven`, `7♥` or `an empty row`."""
    if card.rank == KING:
        return "an empty row"
    if variant.builds_in_suit:
        return str(Card(card.rank + 1, card.suit))
    name = RANK_NAMES[card.rank]
    return f"{'an' if name == 'eight' else 'a'} {name}"
