"""Positions and games for tests."""

import random

from bot.engine.cards import card_named
from bot.engine.deals import deal
from bot.engine.plays import all_plays
from bot.engine.position import Position
from bot.engine.variants import DEFAULT_VARIANT


def table(*rows, variant=DEFAULT_VARIANT, cells="", home=(0, 0, 0, 0), filler="KS"):
    """Rows from inner card to outer. The rest hold the filler, so that they are not empty."""
    rows = [*rows, *[filler] * (8 - len(rows))]
    held = [card_named(word) for word in cells.split()] + [None] * variant.cells
    laid = tuple(tuple(card_named(word) for word in row.split()) for row in rows)
    return Position(variant, laid, tuple(held[: variant.cells]), home)


def wander(variant, seed, plays):
    """Yield the positions of a random game, each with the play that is made from it."""
    chance, position = random.Random(seed), deal(variant, seed)
    for _ in range(plays):
        if not (offered := all_plays(position)):
            return
        play = chance.choice(offered)
        yield position, play
        position = position.after(*play.moves(position))
