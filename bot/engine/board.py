"""Board text, the format of Freecell Solver, so that positions pass both ways."""

import re
from collections import Counter

from bot.engine.cards import CARD_BY_CODE, DECK, RANK_LETTERS, Card, Suit, card_named
from bot.engine.errors import NotUnderstood, quoted
from bot.engine.keyboards import advice_on_letters, plain
from bot.engine.position import ROWS, Position
from bot.engine.variants import VARIANTS, Variant
from bot.i18n import N_, Nn_, listing

_HEADING = re.compile(r"(?:(?P<home>found(?:ation)?s?)|free ?cells?|fc)\b\s*:?", re.IGNORECASE)
_MARKS = str.maketrans(";", ",", "'\"")
_FENCE = re.compile(r"`{3,}[a-z]*|~{3,}[a-z]*")
_CELL_WIDTH = 4  # Freecell Solver sets each cell flush right in so many characters
_GAP = re.compile(rf" {{{_CELL_WIDTH + 1}}}|,\s*,|^\s+,")
_OTHER_FORMS = {
    re.compile(r"(?m)^\W*--( +--){7}"): N_(
        "This is Freecell Solver's display form, with the cards in columns. Give each row on a "
        "line of its own, as fc-solve -p prints them."
    ),
    re.compile(r"-=-=-=|={20}|from (stack|freecell) \d"): N_(
        "This is a solution from Freecell Solver. Give one position of those that fc-solve -p "
        "prints, from its Foundations line to its last row."
    ),
}

_Row = tuple[Card, ...]


def write_board(position: Position) -> str:
    ranks = "0" + RANK_LETTERS
    tops = (f"{suit.letter}-{ranks[position.foundations[suit]]}" for suit in Suit)
    lines = [["Foundations:", *tops]]
    if position.cells:
        lines.append(["Freecells:", *(card.code if card else "-" for card in position.cells)])
    lines += [[":", *(card.code for card in row)] for row in position.rows]
    return "".join(" ".join(line) + "\n" for line in lines)


def read_board(variant: Variant, text: str) -> Position:
    """Read a position. Without a Foundations line, each suit is home up to its first card."""
    text = plain(text).translate(_MARKS)
    try:
        return _read_position(variant, text)
    except NotUnderstood:
        for form, advice in _OTHER_FORMS.items():
            if form.search(text):
                raise NotUnderstood(advice) from None
        raise


def _read_position(variant: Variant, text: str) -> Position:
    foundations: tuple[int, ...] | None = None
    cells: list[Card | None] = []
    lines: list[_Row | None] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        fence = _FENCE.fullmatch(line)
        line, comment, _ = line.strip("`, ").partition("#")
        if comment and not line:
            continue
        line = line.rstrip()
        heading = _HEADING.match(line)
        if (fence or heading) and lines.count(None) == len(lines):
            lines.clear()  # blank lines above the board are no rows
        if heading and heading["home"]:
            if foundations and any(lines):
                raise NotUnderstood(
                    N_("Line {line} begins a second board. Give one at a time."), line=number
                )
            foundations = _read_foundations(_words(line[heading.end() :]), number)
        elif heading:
            cells = _read_cells(line[heading.end() :], number)
        elif not fence:
            words = _words(line.removeprefix(":"))
            lines.append(tuple([_read_card(word, number) for word in words]) if line else None)
    if foundations and None in lines and lines[0] is not None:
        # Editors trim blank lines from the end. With the foundations given, no card can go astray.
        lines += [None] * (len(ROWS) - len(lines))
    rows = _eight_rows(lines)
    if any(cells[variant.cells :]):
        raise _too_many_cells(variant, cells)
    cells = (cells + [None] * variant.cells)[: variant.cells]
    laid = [card for row in rows for card in row] + [card for card in cells if card]
    foundations = foundations or _implied_foundations(laid)
    _require_one_deck(laid + [card for card in DECK if card.rank <= foundations[card.suit]])
    return Position(variant, tuple(rows), tuple(cells), foundations)


def _too_many_cells(variant: Variant, cells: list[Card | None]) -> NotUnderstood:
    message = (
        Nn_(
            "{variant} has {count} cell, and this board uses more.",
            "{variant} has {count} cells, and this board uses more.",
        )
        if variant.cells
        else N_("{variant} has no cells, and this board uses more.")
    )
    refusal = NotUnderstood(message, variant=variant, count=variant.cells)
    if roomier := [other.key for other in VARIANTS.values() if not any(cells[other.cells :])]:
        advice = NotUnderstood(N_("Name its variant: {keys}."), keys=listing(roomier, "or"))
        return refusal.followed_by(advice)
    return refusal


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _eight_rows(lines: list[_Row | None]) -> list[_Row]:
    """Where fewer than eight rows are written, blank lines (None) are the empty ones."""
    rows = [row for row in lines if row is not None]
    if len(rows) == len(ROWS):
        return rows
    if len(rows) >= 6 and [len(row) for row in rows[:6]] == [len(ROWS)] * 6:
        raise NotUnderstood(
            N_(
                "This board has its cards in eight columns. Give each row on a line of its own, as "
                "fc-solve -p prints them."
            )
        )
    if len(rows) > len(ROWS) or len(lines) < len(ROWS) or not rows:
        raise NotUnderstood(
            N_("A board has 8 rows, and this one has {rows}. An empty row is “:”."), rows=len(rows)
        )
    written = [at for at, row in enumerate(lines) if row is not None]
    first, last = written[0], written[-1]
    if last - first + 1 == len(ROWS):
        lines = lines[first : last + 1]
    elif last >= len(ROWS) or (first and len(lines) > len(ROWS)):
        raise NotUnderstood(
            Nn_(
                "This board has {rows} rows and {count} blank line, so it is not clear which of "
                "those are empty rows. Write each empty row as “:”.",
                "This board has {rows} rows and {count} blank lines, so it is not clear which of "
                "those are empty rows. Write each empty row as “:”.",
            ),
            rows=len(rows),
            count=len(lines) - len(rows),
        )
    return [row or () for row in lines[: len(ROWS)]]


def _read_cells(text: str, line: int) -> list[Card | None]:
    """An empty cell is a dash or, as Freecell Solver prints it, a gap."""
    words = _words(text)
    cells = [None if word == "-" else _read_card(word, line) for word in words]
    if "-" in words or not _GAP.search(text):
        return cells
    fields = [text[at : at + _CELL_WIDTH].lstrip() for at in range(0, len(text), _CELL_WIDTH)]
    if len(text) % _CELL_WIDTH or [field for field in fields if field] != words:
        raise NotUnderstood(
            N_("Line {line}: the gaps do not show which cells are empty. Write each as “-”."),
            line=line,
        )
    return [_read_card(field, line) if field else None for field in fields]


def _card(word: str) -> Card | None:
    """On a board an ace can be a 1. In a move, `1h` is row 1 sent home."""
    return card_named(word) or (card_named("A" + word[1:]) if word.startswith("1") else None)


def _read_card(word: str, line: int) -> Card:
    card = CARD_BY_CODE.get(word) or _card(word)
    if card is None:
        raise _unread(N_("Line {line}: {text} is not a card, such as 7H or TS."), word, line)
    return card


def _read_foundations(words: list[str], line: int) -> tuple[int, ...]:
    tops = [0] * len(Suit)
    for word in words:
        suit, _, rank = word.partition("-")
        card = _card(("A" if rank == "0" else rank) + suit)
        if card is None:
            raise _unread(N_("Line {line}: {text} is not a foundation, such as H-3."), word, line)
        tops[card.suit] = 0 if rank == "0" else card.rank
    return tuple(tops)


def _unread(message: str, word: str, line: int) -> NotUnderstood:
    return NotUnderstood(message, line=line, text=quoted(word)).followed_by(advice_on_letters(word))


def _implied_foundations(laid: list[Card]) -> tuple[int, ...]:
    return tuple(
        min((card.rank for card in laid if card.suit == suit), default=len(RANK_LETTERS) + 1) - 1
        for suit in Suit
    )


def _require_one_deck(cards: list[Card]) -> None:
    if len(cards) == len(set(cards)) == len(DECK):
        return
    counts = Counter(cards)
    doubled = " ".join(card.code for card in DECK if counts[card] > 1)
    missing = " ".join(card.code for card in DECK if not counts[card])
    if doubled and missing:
        message = N_("The board is not one deck (doubled: {doubled}; missing: {missing}).")
    elif doubled:
        message = N_("The board is not one deck (doubled: {doubled}).")
    else:
        message = N_("The board is not one deck (missing: {missing}).")
    raise NotUnderstood(message, doubled=doubled, missing=missing)
