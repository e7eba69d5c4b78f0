"""Which single-card moves are legal, and why the others are not."""

from collections.abc import Iterable, Iterator

from bot.engine.cards import KING, AnyOfRank, Card
from bot.engine.errors import Illegal
from bot.engine.position import HOME, Move, Place, Position
from bot.engine.variants import Variant
from bot.i18n import N_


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
            raise Illegal(
                N_("Row {number} offers {card}, not {named}.")
                if move.source.kind == "row"
                else N_("Cell {number} offers {card}, not {named}."),
                number=move.source.slot + 1,
                card=card,
                named=move.card,
            )
        require_place(position, move.target)
        if not accepts(position, move.target, card):
            raise why_not(position, move.target, card)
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
        raise Illegal(N_("{variant} has no cells."), variant=position.variant)


def card_to_move(position: Position, source: Place) -> Card:
    """The card that a move from this place picks up."""
    if source == HOME:
        raise Illegal(N_("A card never comes back from its foundation."))
    require_place(position, source)
    card = position.outer(source)
    if card is None:
        raise Illegal(
            N_("Row {number} is empty.") if source.kind == "row" else N_("Cell {number} is empty."),
            number=source.slot + 1,
        )
    return card


def why_not(position: Position, target: Place, card: Card) -> Illegal:
    """The rule that keeps a card from a place, in terms of the cards on the table."""
    if target == HOME:
        return Illegal(
            N_("{card} cannot go home yet: its foundation needs {needed}."),
            card=card,
            needed=position.needed(card.suit),
        )
    outer, number = position.outer(target), target.slot + 1
    if target.kind == "cell":
        return Illegal(
            N_("A cell holds one card, and cell {cell} holds {card}."), cell=number, card=outer
        )
    if outer is None:
        return Illegal(N_("Only a king can fill an empty row, and {card} is not one."), card=card)
    base = base_for(position.variant, card)
    message = (
        # Translators: {base} is a card, such as 7♥, or a rank, such as "a seven".
        N_("{card} needs {base}; row {row} ends in {outer}.")
        if base
        else N_("{card} needs an empty row; row {row} ends in {outer}.")
    )
    return Illegal(message, card=card, base=base, row=number, outer=outer)


def base_for(variant: Variant, card: Card) -> Card | AnyOfRank | None:
    """What the card can be built on. A king has nothing."""
    if card.rank == KING:
        return None
    return Card(card.rank + 1, card.suit) if variant.builds_in_suit else AnyOfRank(card.rank + 1)
