"""The rules, for a player who has never seen the game."""

from bot.engine.variants import VARIANTS

RULES = (
    "Bring all 52 cards home: each suit builds from ace to king on its foundation, in the centre. "
    "Only the outer card of a row moves. It can go home, onto an outer card one rank higher in any "
    "suit, or into an empty row. With empty rows to spare, a descending run moves in one go."
)
ADVICE = (
    "Find the aces and twos first, and do not bury low cards. An empty row is the most valuable "
    "thing on the table. Plan backwards from the card that you need."
)
VARIANT_RULES = tuple(f"{variant.name}: {variant.summary}" for variant in VARIANTS.values())
NOTATION = (
    ("3 f", "row 3's card goes home"),
    ("2 7", "row 2 onto row 7"),
    ("6h 7c", "6♥ onto 7♣"),
    ("9s e", "9♠, and the run on it, into an empty row"),
    ("5 c", "row 5 into a free cell"),
    ("3 f, 2 7", "several moves at once"),
)
