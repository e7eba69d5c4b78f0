"""A deal, and a way to win it with auto-play off."""

from bot.engine.deals import deal
from bot.engine.game import Game
from bot.engine.notation import read_moves
from bot.engine.variants import DEFAULT_VARIANT
from tests.cogs.tapping import label_of

DEAL = "100024"
DEALT = Game.from_history(deal(DEFAULT_VARIANT, int(DEAL)))
LINE = read_moves(
    DEALT.position,
    """4f 3f 43 42 74 54 24 74 75 73 13 23 71 7f 27 28 23 52 61 63 6f 4f 72 64 57 5f 6f 3f 3f
    3f 6f 1f 16 5f 15 1f 13 1f 65 16 1f 4f 4f 3f 3f 35 31 3f 38 3f 3f 1f 31 3f 23 26 36 23
    2f 4f 4f 4f 4f 4f 84 8f 8f 2f 7f 83 8f 8f 5f 8f 5f 5f 4f 5f 4f 6f 5f 8f 3f 6f 1f 3f 6f""",
).moves
WRITTEN = [f"{move.source} {move.target}" for move in LINE]


def after(count: int):
    """The position after that many moves of the line."""
    return DEALT.position.after(*LINE[:count])


LABELS = [label_of(after(count), move) for count, move in enumerate(LINE)]
"""The button of each move of the line."""
