"""Where everything lies on the table. Geometry only."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bot.engine.cards import Card, Suit
from bot.engine.position import CELLS, HOME, ROWS, Place, Position
from bot.render.geometry import Box

WIDTH = 720
"""Two pixels for each one of a phone's 360."""
MARGIN = 12
HEADER_HEIGHT = 50
CARD_SIZE = CARD_WIDTH, CARD_HEIGHT = 62, 96
HOME_SIZE = CARD_WIDTH, 106
PANEL_GAP = 6
NARROWEST_STRIP = 25
"""The least that a covered card ever shows: enough for `10` on a phone."""

_ROW_WIDTH, _ROW_HEIGHT = 308, 126
_NUMBER_WIDTH = 32
_PADDING = 3
_SPAN = _ROW_WIDTH - _NUMBER_WIDTH - _PADDING
_WIDEST_STRIP = 35
_STRIPS_PER_LINE = 9
_LINE_PITCH, _LINE_GAP = 58, 2
_CELL_PITCH, _CELL_LABEL_HEIGHT = 86, 30


class Shape(NamedTuple):
    """The part of a card that shows."""

    width: int
    height: int
    covered: bool = False
    """The next card hides its outer edge."""
    overlaps: bool = False
    """Its inner edge lies on the card before."""
    leftward: bool = False
    """Its row grows to the left."""
    outer: bool = True
    """It can be picked up, and so shows a whole face."""


class Spot(NamedTuple):
    """Where one card lies, and how much of it shows."""

    box: Box
    shape: Shape


class PlaceArea(NamedTuple):
    """The area of one row or cell, and where its label and cards lie."""

    box: Box
    label: Box
    spots: tuple[Spot, ...]
    """One for each card, inner card first."""
    landing: Box
    """Where a card is put down: the outer card, or the empty place."""
    turn: Box | None = None
    """Room for the sign that a wrapped row carries on below."""


@dataclass(frozen=True, slots=True)
class Layout:
    height: int
    areas: Mapping[Place, PlaceArea]
    foundations: tuple[Box, ...]

    def landing(self, place: Place, suit: Suit) -> Box:
        """Where a card of this suit is picked up from a place, or put down there."""
        return self.foundations[suit] if place == HOME else self.areas[place].landing

    def box_of(self, position: Position, card: Card) -> Box:
        place = position.place_of(card)
        if place == HOME:
            return self.foundations[card.suit]
        return self.areas[place].spots[position.cards_at(place).index(card)].box


def lay_out(position: Position) -> Layout:
    """Place every card. Only a row of over 19 cards, which no deal gives, adds to the height."""
    areas = {}
    top = HEADER_HEIGHT + MARGIN
    for cell, card in zip(CELLS, position.cells, strict=False):
        areas[cell] = _cell_area(cell.slot, top, card is not None)
    if position.cells:
        top = areas[CELLS[0]].box.bottom + PANEL_GAP
    foundations = []
    for left, right in zip(ROWS[: len(Suit)], ROWS[len(Suit) :], strict=True):
        counts = len(position.rows[left.slot]), len(position.rows[right.slot])
        height = _ROW_HEIGHT + _extra_height(max(counts))
        areas[left] = row_area(counts[0], top, height, leftward=True)
        areas[right] = row_area(counts[1], top, height, leftward=False)
        foundations.append(Box.around((WIDTH / 2, top + height / 2), *HOME_SIZE))
        top += height + PANEL_GAP
    return Layout(top - PANEL_GAP + MARGIN, areas, tuple(foundations))


def tallest(position: Position) -> int:
    """A height that no position reached from this one exceeds."""
    # At its longest, a row is built down to the ace from one of the cards now in it.
    longest = (
        max((depth + card.rank for depth, card in enumerate(row)), default=0)
        for row in position.rows
    )
    empty = replace(position, rows=((),) * len(ROWS))
    return lay_out(empty).height + sum(map(_extra_height, longest))


def _extra_height(count: int) -> int:
    return max(0, _lines(count) - 2) * _LINE_PITCH


def _lines(count: int) -> int:
    return ceil((count - 1) / _STRIPS_PER_LINE)


@lru_cache(maxsize=2 * len(CELLS))
def _cell_area(slot: int, top: int, filled: bool) -> PlaceArea:
    left = WIDTH // 2 + (slot - len(CELLS) // 2) * _CELL_PITCH
    label = Box.at(left, top + 2, _CELL_PITCH, _CELL_LABEL_HEIGHT)
    card = Box.at(left + (_CELL_PITCH - CARD_WIDTH) // 2, label.bottom + 4, *CARD_SIZE)
    box = Box(left, top, label.right, card.bottom + MARGIN)
    return PlaceArea(box, label, (Spot(card, Shape(*card.size)),) if filled else (), card)


@lru_cache(maxsize=512)
def row_area(count: int, top: int, height: int = _ROW_HEIGHT, *, leftward: bool) -> PlaceArea:
    """The area of a row of `count` cards. Covered cards close up as it grows, then wrap."""

    def place(outward: int, down: int, width: int, depth: int) -> Box:
        inner_end = MARGIN + _ROW_WIDTH
        left = inner_end - outward - width if leftward else WIDTH - inner_end + outward
        return Box.at(left, top + down, width, depth)

    covered, lines = max(count - 1, 0), _lines(count)
    wraps = lines > 1
    # One column more than is needed leaves the first line short, which shows where to start.
    columns = min(_STRIPS_PER_LINE, covered // lines + 1) if wraps else covered
    strip = max(NARROWEST_STRIP, min(_WIDEST_STRIP, (_SPAN - CARD_WIDTH) // max(columns, 1)))
    first_line = covered - columns * (lines - 1) if wraps else covered
    depth = _LINE_PITCH - _LINE_GAP if wraps else CARD_HEIGHT
    down = (height - depth - _LINE_PITCH * max(lines - 1, 0)) // 2
    turn = None
    if first_line < columns:
        turn = place(_PADDING + first_line * strip, down, strip, depth)

    spots = []
    for line, length in enumerate([first_line] + [columns] * (lines - 1)):
        for column in range(length):
            box = place(_PADDING + column * strip, down + line * _LINE_PITCH, strip, depth)
            ends_line = wraps and column == length - 1
            spots.append(Spot(box, Shape(*box.size, not ends_line, column > 0, leftward, False)))

    reach = columns * strip + _LINE_GAP * wraps
    width = min(CARD_WIDTH, _SPAN - reach)
    outer = place(_PADDING + reach, (height - CARD_HEIGHT) // 2, width, CARD_HEIGHT)
    if count:
        spots.append(Spot(outer, Shape(*outer.size, False, count > 1 and not wraps, leftward)))
    label = place(_ROW_WIDTH - _NUMBER_WIDTH + 2, height // 2 - 20, _NUMBER_WIDTH - 4, 40)
    return PlaceArea(place(0, 0, _ROW_WIDTH, height), label, tuple(spots), outer, turn)
