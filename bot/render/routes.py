"""Finds the path of an arrow: along the gaps between the cards, so that it hides none."""

from bot.engine.position import Move
from bot.render.geometry import Box, Point
from bot.render.layout import CARD_WIDTH, PANEL_GAP, WIDTH, Layout

_ALLEY = CARD_WIDTH // 2 + 6
"""From the middle of the table to the gap on either side of the foundations."""
_TRACK = 5
_STAGGER = 15
_TIP = 4


def route(layout: Layout, move: Move, side: int) -> list[Point]:
    """The corners of a move's arrow. Arrows of `side` -1 and 1 keep apart; 0 is for one alone."""
    start = layout.landing(move.source, move.card.suit)
    end = layout.landing(move.target, move.card.suit)
    (start_above, start_below), (end_above, end_below) = _gaps(layout, start), _gaps(layout, end)
    if start_below == end_below:
        # The top areas have no gap above them, and the bottom ones none below.
        leave = arrive = start_above if start_below > layout.height - end.height else start_below
    elif start_below < end_below:
        leave, arrive = start_below, end_above
    else:
        leave, arrive = start_above, end_below
    from_x, to_x = (box.centre[0] + side * _STAGGER for box in (start, end))
    alley = WIDTH // 2 + _ALLEY * (side or (-1 if from_x + to_x < WIDTH else 1))
    corners: list[Point] = [(from_x, start.top if leave < start.top else start.bottom)]
    corners.append((from_x, leave + side * _TRACK))
    if leave != arrive:
        corners += [(alley, leave + side * _TRACK), (alley, arrive + side * _TRACK)]
    corners.append((to_x, arrive + side * _TRACK))
    corners.append((to_x, end.top + _TIP if arrive < end.top else end.bottom - _TIP))
    return corners


def _gaps(layout: Layout, card: Box) -> tuple[int, int]:
    """The middle of the gaps above and below the areas that are level with a card."""
    boxes = (area.box for area in layout.areas.values())
    level = next(box for box in boxes if box.top <= card.top < box.bottom)
    return level.top - PANEL_GAP // 2, level.bottom + PANEL_GAP // 2
