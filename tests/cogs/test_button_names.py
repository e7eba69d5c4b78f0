"""A button that names a card or a place plays that card to that place, in any position."""

import pytest

from bot.engine.game import Game
from bot.engine.notation import read_moves
from bot.engine.plays import plays_from
from bot.engine.position import HOME
from bot.engine.variants import VARIANTS
from bot.model.events import Selected
from bot.presentation.scene import table_marks
from cogs.ui.buttons import GREEN
from cogs.ui.start_buttons import destinations, sources
from tests.presentation.views import view_of
from tests.tables import wander


def green_plays(position, rows):
    for button in (button for row in rows for button in row if button.style is GREEN):
        (play,) = read_moves(position, button.custom_id.rpartition(":")[2]).plays
        yield button.label, play


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_green_buttons_play_what_they_name_and_are_what_the_picture_marks(variant):
    homeward = 0
    for position, next_play in (step for seed in range(1, 9) for step in wander(variant, seed, 25)):
        game = Game.from_history(position)
        for label, play in green_plays(position, sources(view_of(game))):
            assert (label, play.target) == (f"{play.cards[0]} home", HOME)
            homeward += 1
        selected = Selected(next_play.source, tuple(plays_from(position, next_play.source)))
        view = view_of(game, event=selected)
        offered = list(green_plays(position, destinations(view, selected)))
        for label, play in offered:
            assert play.source == selected.source
            assert label.removesuffix(f" takes {len(play.cards)} cards") in (
                f"{play.cards[0]} home" if play.target == HOME else "",
                f"{play.target}: {play.onto or '—'}",
                f"{play.cards[0]}…{play.cards[-1]} to {play.target}",
            )
        assert {play.target for _, play in offered} == set(table_marks(view).destinations)
    assert homeward > 10
