"""Every kind of claim that the solver makes, against a plain exhaustive search."""

from collections import defaultdict
from functools import cache
from math import inf
from random import Random

from bot.engine.board import write_board
from bot.engine.deals import deal
from bot.engine.rules import automatic_moves, replay
from bot.engine.variants import BELEAGUERED_CASTLE
from bot.model.findings import Verdict
from bot.solver import proof, search
from bot.solver.kernel.bits import ALL_CARDS
from bot.solver.kernel.records import FULL
from bot.solver.weights import any_win
from tests.solver.exhaustive import fewest_moves, most_cards_home, random_position

LIMIT = 1000
PER_KIND = 40
TRAPS = {
    "streets-and-alleys": (993, 2500, 3680, 4204, 4716, 6856),
    "beleaguered-castle": (57, 1956, 6021, 8576, 20849),
    "citadel": (506, 1956, 9747, 9793, 16246, 18788),
}
"""Small deals that lose cards if auto-play goes one rank further, or if idle moves are dropped."""
SUITS_MATTER = (15898, 21914, 24084, 25749, 32867, 33647, 37732, 39765)
"""Deals of Beleaguered Castle in which cheats do better than the first legal search."""


@cache
def known(variant):
    """Positions with the most cards that can be brought home from each.

    Few random positions are both small and lost, so the kernel picks the candidates: as many that
    it takes for dead ends as for other losses and for wins.
    """
    random, kinds = Random(variant.key), defaultdict(list)
    for _ in range(3000):
        position = random_position(variant, random, random.randint(18, 44), burial=random.random())
        found = search.workspace().explore(position, any_win(variant), inf, nodes=80)
        if found.status != FULL:
            kinds[found.status, found.most_home == position.cards_home].append(position)
    positions = [position for kind in kinds.values() for position in kind[:PER_KIND]]
    positions += [deal(variant, number) for number in TRAPS.get(variant.key, ())]
    truths = [(position, most_cards_home(position, LIMIT)) for position in positions]
    return [(position, most) for position, most in truths if most is not None]


def test_the_sample_has_wins_dead_ends_and_losses_between(variant):
    gains = [most - position.cards_home for position, most in known(variant) if most < 52]
    assert len(known(variant)) - len(gains) >= 10
    assert gains.count(0) >= 5
    assert len(gains) - gains.count(0) >= 10


def test_verdicts(variant):
    for position, most in known(variant):
        found = search.solve(position, 10)
        expected = Verdict.WINNABLE if most == 52 else Verdict.UNWINNABLE
        assert found.verdict is expected, write_board(position)
        assert replay(position, found.moves).won == (most == 52)


def test_most_cards_home(variant):
    for position, most in known(variant):
        found = search.best(position, 10)
        assert (found.cards_home, found.proven) == (most, True), write_board(position)
        assert replay(position, found.moves).cards_home == most


def test_dead_ends(variant, workspace):
    for position, most in known(variant):
        expected = most == position.cards_home
        assert proof.is_dead_end(workspace, position, inf) == expected, write_board(position)


def test_auto_play_never_costs_a_card(variant):
    checked = 0
    for position, most in known(variant):
        if moves := automatic_moves(position):
            after = most_cards_home(position.after(*moves), LIMIT)
            assert after in (most, None), write_board(position)
            checked += after is not None
    assert checked >= 10


def test_shortest_wins(variant):
    random, with_detours = Random(variant.key), 0
    for _ in range(25):
        position = random_position(variant, random, random.randint(5, 8), random.randint(1, 3))
        if (fewest := fewest_moves(position, 1500)) is not None:
            found = search.solve(position, 10, short=True)
            assert (len(found.moves), found.shortest) == (fewest, True), write_board(position)
            with_detours += fewest > 52 - position.cards_home
    assert with_detours >= 8


def test_blurring_changes_no_count(workspace):
    """Whole deals are too large for the plain search, so the kernel judges with nothing blurred."""
    weights, compared = any_win(BELEAGUERED_CASTLE), 0
    for number in (*range(1, 1000), *SUITS_MATTER):
        position = deal(BELEAGUERED_CASTLE, number)
        exact = workspace.explore(position, weights, inf, nodes=3000)
        if exact.status != FULL:
            expected = exact.most_home, True
            found = proof.most_cards_home(workspace, position, inf)
            assert (found.cards_home, found.proven) == expected, number
            compared += 1
    assert compared >= 500


def test_blurring_without_cheats_would_miss_cards(workspace):
    """Otherwise the test above would show nothing."""
    weights, missed = any_win(BELEAGUERED_CASTLE), 0
    for number in SUITS_MATTER:
        position = deal(BELEAGUERED_CASTLE, number)
        blind = workspace.explore(position, weights, inf, blurred=ALL_CARDS).most_home
        missed += blind < proof.most_cards_home(workspace, position, inf).cards_home
    assert missed >= 2
