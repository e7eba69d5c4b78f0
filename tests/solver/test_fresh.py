from itertools import repeat
from random import Random

import pytest

from bot.engine.deals import LAST_DEAL, deal
from bot.engine.position import HOME
from bot.engine.rules import replay
from bot.engine.variants import BELEAGUERED_CASTLE, EIGHT_OFF
from bot.model.findings import Difficulty
from bot.model.levels import LADDER
from bot.solver import fresh
from tests import fallible
from tests.solver.grading import is_of_level

pytestmark = pytest.mark.usefixtures("real_levels")


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(fresh.secrets, "randbelow", Random(0).randrange)


def draw(workspace, variant, level):
    return next(filter(None, (fresh.attempt(workspace, variant, level) for _ in repeat(None))))


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize("level", LADDER)
def test_a_deal_is_of_its_level_and_comes_with_a_win(workspace, variant, level):
    drawn = draw(workspace, variant, level)
    assert is_of_level(workspace, deal(variant, drawn.number), level)
    assert replay(deal(variant, drawn.number), drawn.line).won


@pytest.mark.usefixtures("seeded")
def test_a_player_with_no_part_in_choosing_them_mostly_wins_gentle_deals(workspace):
    numbers = [draw(workspace, BELEAGUERED_CASTLE, Difficulty.GENTLE).number for _ in range(10)]
    games = ((deal(BELEAGUERED_CASTLE, number), Random(number)) for number in numbers)
    assert sum(start.after(*fallible.play(start, random)).won for start, random in games) >= 7


@pytest.mark.usefixtures("seeded")
def test_a_gentle_deal_does_not_play_itself(workspace):
    for _ in range(8):
        line = draw(workspace, EIGHT_OFF, Difficulty.GENTLE).line
        assert sum(move.target != HOME for move in line) >= 12


@pytest.mark.parametrize("level", [Difficulty.GENTLE, Difficulty.ANY])
def test_numbers_are_long_and_far_apart(workspace, level):
    one, other = (draw(workspace, EIGHT_OFF, level).number for _ in range(2))
    assert min(one, other, abs(one - other)) >= 10**9
    assert max(one, other) <= LAST_DEAL
