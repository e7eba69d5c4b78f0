"""Small random positions, and the truth about them from a search that knows only the rules.

It has no auto-play, no estimate and no pruning, but for the order of the rows and cells.
"""

from collections.abc import Iterator
from random import Random

from bot.engine.cards import DECK, KING
from bot.engine.position import HOME, ROWS, Position
from bot.engine.rules import legal_moves
from bot.engine.variants import Variant


def random_position(
    variant: Variant, random: Random, cards: int, rows: int = 8, burial: float = 0
) -> Position:
    """The last `cards` of a game, shuffled into the cells and the first `rows` rows.

    Most such positions are easy. `burial` is how strongly low cards sink to the inner ends.
    """
    foundations = [KING] * 4
    for _ in range(cards):
        foundations[random.choice([suit for suit in range(4) if foundations[suit]])] -= 1
    deck = [card for card in DECK if card.rank > foundations[card.suit]]
    deck.sort(key=lambda card: random.random() + burial * card.rank / KING)
    held = max(0, min(variant.cells - random.randrange(2), cards - 6))
    cells = (*(deck.pop() for _ in range(held)), *[None] * (variant.cells - held))
    laid = [tuple(deck[row::rows]) if row < rows else () for row in range(len(ROWS))]
    return Position(variant, tuple(laid), cells, tuple(foundations))


def most_cards_home(start: Position, limit: int) -> int | None:
    """None if it takes more than `limit` positions to tell."""
    seen, waiting, most = {_shape(start)}, [start], start.cards_home
    while waiting and most < len(DECK):
        if len(seen) > limit:
            return None
        position = waiting.pop()
        most = max(most, position.cards_home)
        waiting += _unseen_after(position, seen)
    return most


def fewest_moves(start: Position, limit: int) -> int | None:
    """The length of the shortest win. None if there is none within `limit` positions."""
    seen, layer, moves = {_shape(start)}, [start], 0
    while layer and len(seen) <= limit:
        if any(position.won for position in layer):
            return moves
        layer = [after for position in layer for after in _unseen_after(position, seen)]
        moves += 1
    return None


def _unseen_after(position: Position, seen: set[object]) -> Iterator[Position]:
    """Moves home come last, so that a depth-first search tries them first."""
    for move in sorted(legal_moves(position), key=lambda move: move.target == HOME):
        after = position.after(move)
        if (shape := _shape(after)) not in seen:
            seen.add(shape)
            yield after


def _shape(position: Position) -> object:
    return frozenset(position.rows), position.foundations
