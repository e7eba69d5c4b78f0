"""The sentences of hints, losing moves and slips."""

import pytest

from bot.engine.cards import card_named
from bot.engine.plays import Play
from bot.engine.position import CELLS, ROWS
from bot.model.findings import Aim, AimKind, Harm, HarmKind, Purpose, PurposeKind
from bot.modes.together.slip_words import slip_words
from bot.modes.together.values import Cause, Slip
from bot.presentation.explanations import aim_words, hint_words, losing_move, purpose_words
from bot.service.coach import hint_along
from tests.e2e.winning import LINE, after
from tests.solver.test_explain import line, sketch

FIVE, SIX, THREE = map(card_named, ("5S", "6H", "3D"))
PLAY = Play((FIVE,), ROWS[0], ROWS[1], SIX)
PLANS = {
    AimKind.SEND_HOME: "send 5♠ home",
    AimKind.FREE: "free 5♠ in row 2",
    AimKind.EMPTY_ROW: "empty row 2",
    AimKind.BUILD: "build 5♠ on 6♥ in row 2",
    AimKind.PARK_IN_ROW: "park 5♠ in row 2",
    AimKind.PARK_IN_CELL: "park 5♠ in cell 2",
}
PURPOSES = {
    PurposeKind.WINS: "It wins the game.",
    PurposeKind.FREES: "It frees 5♠.",
    PurposeKind.EMPTIES_ROW: "It empties row 2.",
    PurposeKind.CLEARS_CELL: "It clears cell 2.",
    PurposeKind.MAKES_ROOM: "It makes room for 5♠.",
    PurposeKind.UNCOVERS: "It uncovers 5♠.",
    PurposeKind.DIGS: "It digs toward 5♠.",
    PurposeKind.LETS_MOVE: "It lets 5♠ move.",
    PurposeKind.STARTS_RUN: "It starts a run that 5♠ joins.",
}
HARMS = {
    HarmKind.HOME_TOO_SOON: " It sends 5♠ home too soon.",
    HarmKind.BASE_SENT_HOME: " 5♠ is still needed, to hold 3♦.",
    HarmKind.FILLED_LAST_ROW: " It fills the last empty row.",
    HarmKind.FILLED_LAST_CELL: " It fills the last free cell.",
    HarmKind.SPENT_ROW: " It spends an empty row that is needed.",
    HarmKind.SPENT_CELL: " It spends a free cell that is needed.",
    HarmKind.BURIED: " It buries 3♦ deeper.",
    HarmKind.COVERED: " It covers 6♥, which has to move.",
    HarmKind.TOOK_PLACE: " It takes the place on 6♥ that 3♦ needs.",
    HarmKind.BUILT: "",
}


@pytest.mark.parametrize(
    ("board", "moves", "told"),
    [
        (
            "AD 9C 5S | 6H | TH",
            "1 2, 1 3, 1 f",
            "Hint: 5♠ onto 6♥ in row 2. The plan is to free A♦ in row 1: two moves.",
        ),
        ("AD 5S | 6H", "1 2, 1 f", "Hint: 5♠ onto 6♥ in row 2. It frees A♦."),
        ("JD AS", "1 f", "Hint: A♠ home."),
    ],
)
def test_a_hint_gives_only_what_adds_to_its_move(board, moves, told):
    position = sketch(board)
    assert hint_words(position, hint_along(position, line(position, moves))) == told


def test_no_hint_along_a_win_repeats_itself():
    with_a_plan = 0
    for made in range(len(LINE)):
        position = after(made)
        told = hint_words(position, hint_along(position, LINE[made:]))
        move, *reasons = told.split(". ")
        assert len(reasons) <= 1 and "one move" not in told
        assert not (move.endswith("home") and f"send {LINE[made].card} home" in told)
        with_a_plan += "The plan" in told
    assert with_a_plan


@pytest.mark.parametrize("kind", AimKind)
def test_every_aim_has_a_sentence(kind):
    for moves, counted in ((1, "one move"), (10, "ten moves"), (11, "11 moves")):
        told = aim_words(Aim(kind, FIVE, moves, ROWS[1], SIX))
        assert told == f"The plan is to {PLANS[kind]}: {counted}."


@pytest.mark.parametrize("kind", PurposeKind)
def test_every_purpose_has_a_sentence(kind):
    assert purpose_words(Purpose(kind, FIVE, CELLS[1])) == PURPOSES[kind]


@pytest.mark.parametrize("kind", HarmKind)
def test_every_harm_has_a_sentence_for_a_review_and_for_a_slip(kind):
    harm, move = Harm(kind, THREE), "5♠ onto 6♥ in row 2"
    assert losing_move(PLAY, harm) == f"{move} loses the game.{HARMS[kind]}"
    assert slip_words(Slip(Cause(PLAY, harm), 1)) == (
        f"{move} loses, so it was taken back.{HARMS[kind]}"
    )


def test_a_slip_of_unknown_cause_says_how_far_the_table_went_back():
    assert slip_words(Slip(None, 2)) == (
        "The table could no longer be won, so it went back to where it is known that it can. "
        "In all, 2 turns went back."
    )
