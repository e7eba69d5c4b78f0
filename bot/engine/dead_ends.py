"""The end by "no useful move", where a short look is enough to prove it."""

from collections import deque

from bot.engine.position import HOME, Position
from bot.engine.rules import accepts, legal_moves


def is_dead_end(position: Position, most_positions: int) -> bool | None:
    """Whether no sequence of moves brings one more card home; None if that takes a longer look."""
    if position.won:
        return False
    seen = {_shape(position)}
    waiting = deque([position])
    while waiting:
        here = waiting.popleft()
        if any(accepts(here, HOME, card) for card in map(here.outer, here.places) if card):
            return False
        for move in legal_moves(here):
            there = here.after(move)
            if (shape := _shape(there)) not in seen:
                if len(seen) >= most_positions:
                    return None
                seen.add(shape)
                waiting.append(there)
    return True


def _shape(position: Position) -> frozenset[object]:
    """The order of the rows makes no difference, and the cells hold whatever the rows do not."""
    return frozenset(position.rows)
