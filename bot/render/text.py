"""The table in words, for screen readers and for channels that take no files."""

from collections.abc import Iterable

from bot.engine.cards import Card, Suit
from bot.engine.position import CELLS, ROWS, Place, Position
from bot.i18n import gettext, listing, pgettext

# A code block on a phone holds about 30 characters a line.
_CARDS_PER_LINE = 7
_CELLS_PER_LINE = 4


def alt_text(position: Position) -> str:
    """The whole position, each row from its inner card to its outer one."""
    parts = [_row(row, position.cards_at(row)) for row in ROWS]
    if position.cells:
        cells = listing(_cells(position, pgettext("cell", "empty")), "unit")
        parts.append(gettext("Cells: {cells}.", cells=cells))
    parts.append(gettext("Home: {cards}.", cards=_home(position)))
    return " ".join(parts)


def text_table(position: Position) -> str:
    """The position as short lines. Brackets hold each row's outer card."""
    lines = [gettext("Rows, [outer card] last")]
    for row in ROWS:
        words = [str(card) for card in position.cards_at(row)]
        words[-1:] = [f"[{words[-1]}]" if words else pgettext("row", "empty")]
        first, *rest = _wrapped(words, _CARDS_PER_LINE, " ")
        lines += [f"{row}: {first}", *(f"   {line}" for line in rest)]
    if position.cells:
        cells = _wrapped(_cells(position, "--"), _CELLS_PER_LINE, "  ")
        lines += ["", gettext("Cells"), *cells]
    # Translators: how many cards are home, and the top card of each suit there.
    home = gettext("Home ({total}): {cards}", total=position.cards_home, cards=_home(position))
    lines += ["", home]
    if needed := _listed(map(position.needed, Suit)):
        # Translators: the cards that can go home next.
        lines.append(gettext("Next: {cards}", cards=needed))
    return "\n".join(lines)


def _row(row: Place, cards: tuple[Card, ...]) -> str:
    if cards:
        return gettext("Row {row}: {cards}.", row=row, cards=_listed(cards))
    return gettext("Row {row}: empty.", row=row)


def _listed(cards: Iterable[Card | None]) -> str:
    return " ".join(map(str, filter(None, cards)))


def _home(position: Position) -> str:
    tops = zip(position.foundations, Suit, strict=True)
    return _listed(Card(rank, suit) for rank, suit in tops if rank) or pgettext(
        "cards home", "none"
    )


def _cells(position: Position, empty: str) -> list[str]:
    return [f"{cell} {card or empty}" for cell, card in zip(CELLS, position.cells, strict=True)]


def _wrapped(words: list[str], per_line: int, gap: str) -> list[str]:
    return [gap.join(words[start : start + per_line]) for start in range(0, len(words), per_line)]
