"""Picks the tidiest layouts out of many deals, as candidates for the lower levels.

It shuffles in bulk with NumPy, about ten times as fast as `deals.deal`. The result is only a list
of numbers to look at: the engine deals each of them again before it is judged.
"""

import time
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import ACE, DECK, KING
from bot.engine.position import ROWS
from bot.engine.variants import Variant

_BATCH = 20_000
_SEEDS_PER_TURN = 24
_PAUSE_SECONDS = 0.00001
_SWAPS = len(DECK) - 1
# What each of these takes off a deal's disorder.
_IN_SEQUENCE = 5
_INNERMOST_KING = 8
_OUTER_RANK = 8
"""Each different rank among the outer cards."""


def tidiest(variant: Variant, numbers: range, count: int) -> list[int]:
    """The `count` deals whose rows are in the least disorder. Numbers start at 32,000."""
    batches = (numbers[first : first + _BATCH] for first in range(0, len(numbers), _BATCH))
    scores = np.concatenate([_disorder(variant, decks(batch)) for batch in batches])
    return [numbers[index] for index in np.argsort(scores, kind="stable")[:count]]


def decks(numbers: Sequence[int]) -> NDArray[np.int16]:
    """Each deal's cards in dealing order, as 13 times the suit (of C, S, H, D) plus rank - 1."""
    twister, output = Random(), bytearray()
    for seeded, number in enumerate(numbers):
        if seeded % _SEEDS_PER_TURN == 0:
            # Seeding holds the GIL. Without a pause, any other thread waits 5 ms for each turn.
            time.sleep(_PAUSE_SECONDS)
        twister.seed(number)
        output += twister.randbytes(8 * _SWAPS)
    # `Random.random` makes each fraction from 27 bits of one word and 26 of the next.
    words = np.frombuffer(output, "<u4").reshape(len(numbers), _SWAPS, 2)
    fractions = ((words[..., 0] >> 5) * 2.0**26 + (words[..., 1] >> 6)) / 2.0**53
    cards = np.tile(np.arange(len(DECK), dtype=np.int16), (len(numbers), 1))
    each = np.arange(len(numbers))
    for last, fraction in zip(range(_SWAPS, 0, -1), fractions.T, strict=True):
        other = (fraction * (last + 1)).astype(int)
        cards[each, last], cards[each, other] = cards[each, other], cards[each, last]
    return cards[:, ::-1]


def _disorder(variant: Variant, cards: NDArray[np.int16]) -> NDArray[np.int16]:
    """A score for each deck, which is high if its low cards are buried and it has few moves.

    It ignores the cards that go home as they are dealt, so with those it is a rough guide.
    """
    if variant.aces_start_home:
        cards = cards[cards % KING + 1 != ACE].reshape(len(cards), -1)
    in_rows = np.ascontiguousarray(cards.T[: cards.shape[1] - len(variant.dealt_cells)])
    suits, ranks = in_rows // KING, in_rows % KING + 1
    cost_of_covering = np.maximum(2, 12 - 2 * ranks)
    total = np.zeros(len(cards), np.int16)
    for outer in range(len(ROWS), len(in_rows)):
        under = outer - len(ROWS)
        for inner in range(under, -1, -len(ROWS)):
            total += cost_of_covering[inner] * (ranks[outer] > ranks[inner])
        may_build = (suits[outer] == suits[under]) | (not variant.builds_in_suit)
        total -= _IN_SEQUENCE * (may_build & (ranks[outer] + 1 == ranks[under]))
    total -= _INNERMOST_KING * (ranks[: len(ROWS)] == KING).sum(axis=0)
    total -= _OUTER_RANK * np.count_nonzero(np.diff(np.sort(ranks[-len(ROWS) :].T)), axis=1)
    return total
