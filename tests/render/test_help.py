import re

from bot.engine.cards import card_named
from bot.engine.rules import builds_on
from bot.engine.variants import DEFAULT_VARIANT
from bot.render.help import HELP_ALT, draw_help


def test_the_help_follows_the_choice_of_colours_within_the_size_of_a_table(opened):
    four, two = draw_help(), draw_help(four_colour=False)
    assert opened(four) != opened(two)
    assert max(len(four), len(two)) <= 80_000


def test_the_alt_text_fits_and_its_examples_are_legal():
    assert len(HELP_ALT) <= 1024
    examples = re.findall(r"(\w[♥♣♦♠]) on (\w[♥♣♦♠])", HELP_ALT)
    (next_home, top), (card, base) = (map(card_named, pair) for pair in examples)
    assert next_home == top._replace(rank=top.rank + 1)
    assert builds_on(DEFAULT_VARIANT, card, base)
