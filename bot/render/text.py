"""The table in words, for screen readers and for channels that take no files."""

from collections.abc import Iterable

from bot.engine.cards import Card, Suit
from bot.engine.position import CELLS, ROWS, Position

# A code block on a phone holds about 30 characters a line.
_CARDS_PER_LINE = 7
_CELLS_PER_LINE = 4


def alt_text(position: Position) -> str:
    """The whole position, each row from its inner card to its outer one."""
    parts = [f"Row {row}: {_listed(position.cards_at(row)) or 'empty'}." for row in ROWS]
    if position.cells:
        parts.append(f"Cells: {', '.join(_cells(position))}.")
    parts.append(f"Home: {_home(position)}.")
    return " ".join(parts)


def text_table(position: Position) -> str:
    """The position as short lines. Brackets hold the card of each row that can move."""
    lines = ["Rows, [outer card] last"]
    for row in ROWS:
        words = [str(card) for card in position.cards_at(row)]
        words[-1:] = [f"[{words[-1]}]" if words else "empty"]
        first, *rest = _wrapped(words, _CARDS_PER_LINE, " ")
        lines += [f"{row}: {first}", *(f"   {line}" for line in rest)]
    if position.cells:
        lines += ["", "Cells", *_wrapped(_cells(position, empty="--"), _CELLS_PER_LINE, "  ")]
    lines += ["", f"Home ({position.cards_home}): {_home(position)}"]
    if needed := _listed(map(position.needed, Suit)):
        lines.append(f"Next: {needed}")
    return "\n".join(lines)


def _listed(cards: Iterable[Card | None]) -> str:
    return " ".join(map(str, filter(None, cards)))


def _home(position: Position) -> str:
    tops = zip(position.foundations, Suit, strict=True)
    return _listed(Card(rank, suit) for rank, suit in tops if rank) or "none"


def _cells(position: Position, empty: str = "empty") -> list[str]:
    return [f"{cell} {card or empty}" for cell, card in zip(CELLS, position.cells, strict=True)]


def _wrapped(words: list[str], per_line: int, gap: str) -> list[str]:
    return [gap.join(words[start : start + per_line]) for start in range(0, len(words), per_line)]
