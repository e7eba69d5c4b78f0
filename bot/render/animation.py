"""A game as a GIF in which the cards travel.

It is a series of transitions, in each of which some cards lift, fly and land. A transition shows
one move while the budget of bytes and pixels allows, and several at once in a longer game.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from math import ceil, dist, pi, sin

from PIL import Image

from bot.engine.cards import Card
from bot.engine.position import Move, Position
from bot.render import cloth, shapes, sprites, victory
from bot.render.canvas import Canvas
from bot.render.geometry import Box, Point
from bot.render.gif import GifWriter
from bot.render.labels import TableLabels, table_labels
from bot.render.layout import CARD_SIZE, WIDTH, lay_out, tallest
from bot.render.palette import INDEX, Colour
from bot.render.table import paint_cards

MOST_BYTES = 4_000_000
# What the last transition and the closing frames may take, once the rest of the budget has gone.
_RESERVE = 500_000
_MOST_PIXELS = 60_000_000
_MOST_TRANSITIONS = 240

_OPENING_MS, _FLYING_MS, _LANDED_MS, _CLEARED_MS, _CLOSING_MS = 1200, 30, 90, 600, 5000
_LIFT = 22


def animate(
    start: Position,
    moves: Sequence[Move],
    *,
    four_colour: bool = True,
    title: str = "",
    labels: TableLabels | None = None,
) -> bytes:
    """A looping GIF of legal moves, of at most `MOST_BYTES`, that pauses on its last frame.

    Another process does not know what language is being spoken, so it must be given `labels`.
    """
    replay = _Replay(tallest(start), four_colour, title, labels or table_labels())
    replay.show(start, _OPENING_MS)
    position, played, done = start, 0, 0
    while played < len(moves):
        step = ceil((len(moves) - played) / _transitions_left(replay.gif, done))
        before, position = position, position.after(*moves[played : played + step])
        replay.fly(before, position, hurried=step > 1)
        played, done = played + step, done + 1
    replay.close(position)
    return replay.gif.finished()


def _transitions_left(gif: GifWriter, done: int) -> int:
    """How many more transitions fit in the budget, if they cost what the earlier ones did."""
    spent = max(len(gif) / (MOST_BYTES - _RESERVE), gif.pixels / _MOST_PIXELS)
    # Until a few have been seen, assume that they are cheap enough for all of them to fit.
    cost = (spent + 4 / _MOST_TRANSITIONS) / (done + 5)
    return max(1, min(_MOST_TRANSITIONS - done, int((1 - spent) / cost)))


class _Replay:
    """Draws the frames of one replay into a GIF."""

    def __init__(self, height: int, four_colour: bool, title: str, labels: TableLabels) -> None:
        self.gif = GifWriter((WIDTH, height))
        self._height = height
        self._four_colour = four_colour
        self._title = title
        self._labels = labels

    def show(self, position: Position, milliseconds: int) -> None:
        self.gif.add(self._table(position).image, milliseconds)

    def fly(self, before: Position, after: Position, *, hurried: bool) -> None:
        """Add one transition. A hurried one has fewer frames."""
        still = _unmoved(before, after)
        flights = _flights(before, still, after)
        ground = self._table(still).image
        longest = max((dist(start, end) for _, start, end in flights), default=0)
        frames = 2 if hurried else min(6, 3 + int(longest / 150))
        for frame in range(1, frames + 1):
            canvas = Canvas(ground)
            for card, start, end in flights:
                look = sprites.Look(self._four_colour, needed=card == before.needed(card.suit))
                _put_flying(canvas, card, look, _along(start, end, frame / (frames + 1)))
            self.gif.add(canvas.image, 2 * _FLYING_MS if hurried else _FLYING_MS)
        self.show(after, _LANDED_MS)

    def close(self, position: Position) -> None:
        if not position.won:
            self.show(position, _CLOSING_MS)
            return
        self.show(position, _CLEARED_MS)
        canvas = victory.celebration(self._height, self._four_colour, self._labels.victory)
        cloth.put_header(canvas, self._title, position.cards_home, self._labels)
        self.gif.add(canvas.image, _CLOSING_MS)

    def _table(self, position: Position) -> Canvas:
        canvas = paint_cards(position, lay_out(position), self._four_colour)
        cloth.put_header(canvas, self._title, position.cards_home, self._labels)
        return canvas


def _unmoved(before: Position, after: Position) -> Position:
    """What stays on the table while the other cards are in the air."""
    rows = tuple(
        tuple(
            old for old, _ in takewhile(lambda pair: pair[0] == pair[1], zip(*both, strict=False))
        )
        for both in zip(before.rows, after.rows, strict=True)
    )
    cells = zip(before.cells, after.cells, strict=True)
    return replace(
        before, rows=rows, cells=tuple(old if old == new else None for old, new in cells)
    )


def _flights(before: Position, still: Position, after: Position) -> list[tuple[Card, Point, Point]]:
    start, end = lay_out(before), lay_out(after)
    return [
        (card, start.box_of(before, card).centre, end.box_of(after, card).centre)
        for place in before.places
        for card in before.cards_at(place)[len(still.cards_at(place)) :]
    ]


def _along(start: Point, end: Point, time: float) -> Point:
    """Where a flying card is at `time`, from 0 to 1: eased at both ends, on a low arc."""
    x, y = shapes.toward(start, end, time * time * (3 - 2 * time))
    return x, y - _LIFT * sin(pi * time)


def _put_flying(canvas: Canvas, card: Card, look: sprites.Look, centre: Point) -> None:
    box = Box.around(centre, *CARD_SIZE)
    shadow = box.grown(2).joined(box.moved(4, 6))
    canvas.image.paste(INDEX[Colour.NIGHT], shadow, _silhouette(shadow.size))
    canvas.image.paste(sprites.whole_card(card, look), box, _silhouette(box.size))


@cache
def _silhouette(size: tuple[int, int]) -> Image.Image:
    """A mask with hard edges, since palette indices cannot be blended."""
    return shapes.rounded(size, sprites.RADIUS).convert("1", dither=Image.Dither.NONE)
