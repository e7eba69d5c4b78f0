"""What the words say about a result: par, proof, help, and how the game ended."""

from dataclasses import replace

import pytest

from bot.engine.game import Game
from bot.model.analysis import DealAnalysis
from bot.model.events import NoWin
from bot.model.findings import Best, Difficulty, TurningPoint
from bot.model.games import Result, Status
from bot.model.levels import Progress
from bot.model.reviews import Review
from bot.model.views import Rival, Summary
from bot.presentation.review import verdict
from bot.presentation.words import isolated
from tests.e2e.winning import DEALT, LINE
from tests.players import STUCK
from tests.presentation.views import played, view_of
from tests.tables import table
from tests.whole import wording

WON = DEALT.play(LINE, autoplay=False)
WINNABLE = DealAnalysis.of_win(LINE, False)


def told(view):
    return " ".join(wording(view).narration())


@pytest.mark.parametrize(
    ("par", "words"), [(80, "7 over par"), (87, "level with par"), (90, "3 under par")]
)
@pytest.mark.parametrize("proven", [True, False])
def test_a_win_is_set_against_par_which_only_its_review_calls_the_shortest_if_proven(
    par, words, proven
):
    analysis = DealAnalysis.of_win((LINE * 2)[:par], proven)
    view = view_of(WON, summary=Summary(52, analysis))
    assert told(view) == f"You won in 87 moves, {words}."
    review = Review(view, WON, TurningPoint(87, None), analysis, None)
    assert ("No win is shorter than par." in verdict(review)) == proven


def test_par_is_explained_with_the_first_win_and_a_later_best_is_named():
    assert told(view_of(WON, summary=Summary(52, WINNABLE, first_win=True))) == (
        "First win! You won in 87 moves, level with par (shortest known)."
    )
    assert told(view_of(WON, summary=Summary(52, WINNABLE, personal_best=True))) == (
        "You won in 87 moves, level with par. Personal best!"
    )


@pytest.mark.parametrize(
    ("wins", "label"), [(2, "2 of 3 wins to medium"), (3, "Level up! Next: medium")]
)
def test_a_finish_shows_how_near_the_next_level_is(wins, label):
    summary = Summary(52, WINNABLE, progress=Progress(wins, Difficulty.MEDIUM))
    assert wording(view_of(WON, summary=summary)).status() == label


def test_a_win_claims_no_par_that_is_not_known():
    assert told(view_of(WON, summary=Summary(52, None))) == "You won in 87 moves."


@pytest.mark.parametrize(
    ("status", "banner", "sentence"),
    [
        (Status.STUCK, "No useful move", "can ever reach home. The game ends with 2 cards there."),
        (Status.RESIGNED, "Resigned", "Resigned with 2 cards home."),
        (Status.REPLACED, "Left unfinished", "This game was left with 2 cards home."),
        (Status.EXPIRED, "Out of time", "Time ran out on this game with 2 cards home."),
        (Status.FAILED, "Game over", "The game ended with 2 cards home."),
    ],
)
def test_each_ending_has_its_banner_and_its_sentence(status, banner, sentence):
    view = view_of(played(STUCK), status, summary=Summary(9, WINNABLE))
    assert wording(view).scene().banner == banner
    assert f"{sentence} Your best on this deal is 9. The deal can be won." in told(view)


@pytest.mark.parametrize("game", [DEALT, played("3 f"), WON])
def test_a_game_under_way_or_won_has_no_banner(game):
    assert wording(view_of(game)).scene().banner == ""


def test_a_plan_that_fell_short_has_its_own_words():
    view = view_of(played("3 f"), Status.FAILED, summary=Summary(1, None))
    view = replace(view, record=replace(view.record, mode="plan"))
    assert wording(view).scene().banner == "Plan played"
    assert "The plan scores 1 card home." in told(view)


@pytest.mark.parametrize(("proven", "words"), [(True, "23."), (False, "23 or more.")])
def test_the_most_that_a_lost_deal_allows_is_exact_only_if_proven(proven, words):
    summary = Summary(2, DealAnalysis.of_loss(Best(23, (), proven)))
    text = told(view_of(played(STUCK), Status.RESIGNED, summary=summary))
    assert text.endswith(f"never winnable, so it is no loss: 2 of a possible {words}")


def test_a_stuck_game_says_only_what_is_true_whether_or_not_cards_can_move():
    for game in (played(STUCK), Game.from_history(table())):
        text = told(view_of(game, Status.STUCK, summary=Summary(0, None)))
        assert text.startswith("No more cards can ever reach home.")
        assert "undo" not in text


@pytest.mark.parametrize(
    ("point", "words"),
    [
        (TurningPoint(2, 3), "no longer winnable. It could be won 1 turn ago."),
        (TurningPoint(0, 3), "no longer winnable. The deal can be won from the start."),
        (TurningPoint(None, 0), "This deal was never winnable"),
        (TurningPoint(None, 3), "This position cannot be won. The solver could not decide"),
    ],
)
def test_a_hint_with_no_win_claims_only_what_is_proven(point, words):
    assert words in told(view_of(played(STUCK), event=NoWin(point, None)))


@pytest.mark.parametrize("helped", [True, False])
@pytest.mark.parametrize(("game", "counts"), [(played("3 f"), ["1 home", "1 move"]), (WON, [])])
def test_the_counts_say_assisted_only_after_help(game, counts, helped):
    status = wording(view_of(game, helped=helped)).status()
    assert status == " · ".join(counts + ["assisted"] * helped)


def test_help_that_came_after_a_win_does_not_touch_it():
    view = view_of(WON)
    view = replace(view, seat=replace(view.seat, helped=True))
    assert "assisted" not in wording(view).status()


def test_rivals_are_told_with_their_help_and_whether_they_have_finished():
    rivals = (Rival("Bob", Result(52, 99, True), True), Rival("שרה", Result(7, 9, False), False))
    assert told(view_of(WON, summary=Summary(52, None, rivals))).endswith(
        "On this deal: Ann: won in 87 moves · Bob: won in 99 moves, assisted"
        " · \u2068שרה\u2069: 7 home so far"
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("علي", "\u2068علي\u2069"),
        ("a\u202eb\u200f", "ab"),
        ("\u2069שרה\u2067", "\u2068שרה\u2069"),
    ],
)
def test_a_name_cannot_break_out_of_its_isolation(name, shown):
    assert isolated(name) == shown
