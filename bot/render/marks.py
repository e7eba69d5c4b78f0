"""What a picture of the table points out, beyond where the cards lie."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.position import Move


@dataclass(frozen=True, slots=True)
class Marks:
    last: tuple[Move, ...] = ()
    """The single-card moves of the last command, run steps and auto-play included."""
    hint: Move | None = None
    """A good move, not yet played in this position."""
    mistake: Move | None = None
    """The move that was played from this position and lost."""
    target: Card | None = None
    """The card that a hint's plan or a puzzle's goal is about."""
    moves_left: int | None = None
    """Shows a puzzle's goal and this count: bring `target` home or, with none, empty a row."""


NO_MARKS = Marks()
