"""Positions to draw, and a way to look at what was drawn."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.engine.cards import DECK
from bot.engine.position import HOME, Position
from bot.engine.rules import legal_moves
from bot.engine.variants import STREETS_AND_ALLEYS
from bot.render import lettering
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import WIDTH


@pytest.fixture
def rows_of():
    """A shuffled deck in rows of these lengths."""

    def build(*lengths):
        cards = iter(Random(1).sample(DECK, len(DECK)))
        rows = tuple(tuple(next(cards) for _ in range(length)) for length in lengths)
        return Position(STREETS_AND_ALLEYS, rows + ((),) * (8 - len(rows)), (), (0, 0, 0, 0))

    return build


@pytest.fixture
def wander():
    """Up to so many random legal moves, none of them home."""

    def play(position, count):
        chance, moves = Random(count), []
        while len(moves) < count:
            choices = [move for move in legal_moves(position) if move.target != HOME]
            if not choices:
                break
            moves.append(chance.choice(choices))
            position = position.after(moves[-1])
        return moves

    return play


@pytest.fixture
def opened():
    return lambda data: Image.open(BytesIO(data)).convert("RGB")


@pytest.fixture
def texts_of(monkeypatch):
    """Each text in the picture that a call draws, with the box of its ink."""
    line, paint, texts = lettering.line, Canvas.paint, []

    def labelled_line(text, size):
        stencil = line(text, size)
        stencil.info["text"] = text
        return stencil

    def recording_paint(canvas, stencil, centre, colour):
        if "text" in stencil.info and canvas.box.width == WIDTH and stencil.getbbox():
            corner = Box.around(centre, *stencil.size).corner
            texts.append((stencil.info["text"], Box(*stencil.getbbox()).moved(*corner)))
        paint(canvas, stencil, centre, colour)

    def draw(picture, *arguments, **options):
        texts.clear()
        picture(*arguments, **options)
        return list(texts)

    monkeypatch.setattr(lettering, "line", labelled_line)
    monkeypatch.setattr(Canvas, "paint", recording_paint)
    return draw
