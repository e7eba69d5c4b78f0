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
    HarmKind.HOME_TOO_SOON: "sent 5♠ home too soon",
    HarmKind.BASE_SENT_HOME: "sent 5♠ home, where it could no longer hold 3♦",
    HarmKind.FILLED_LAST_ROW: "filled the last empty row",
    HarmKind.FILLED_LAST_CELL: "filled the last free cell",
    HarmKind.SPENT_ROW: "spent an empty row on 5♠",
    HarmKind.SPENT_CELL: "spent a free cell on 5♠",
    HarmKind.BURIED: "buried 3♦ deeper, under 5♠",
    HarmKind.COVERED: "covered 6♥, which the winning line moves",
    HarmKind.TOOK_PLACE: "took the place on 6♥ that the winning line gives to 3♦",
    HarmKind.BUILT: "put 5♠ on 6♥",
}


def test_a_hint_gives_its_purpose_unless_the_move_is_the_whole_plan():
    position = sketch("AD 9C 5S | 6H | TH")
    assert hint_words(position, hint_along(position, line(position, "1 2, 1 3, 1 f"))) == (
        "Hint: 5♠ onto 6♥ in row 2 (1 2). It digs toward A♦. "
        "The plan is to free A♦ in row 1: two moves."
    )
    position = sketch("JD AS")
    assert hint_words(position, hint_along(position, line(position, "1 f"))) == (
        "Hint: A♠ home (1 f). The plan is to send A♠ home: one move."
    )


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
    told = losing_move(14, Harm(kind, THREE), PLAY)
    assert told.startswith(f"Move 14 {HARMS[kind]}")
    assert told.endswith(" (5♠ onto 6♥ in row 2). After it the game could no longer be won.")
    assert slip_words(Slip(Cause(PLAY, Harm(kind, THREE)), 1)) == (
        f"5♠ onto 6♥ in row 2 was taken back: it {HARMS[kind]}, and left no way to win."
    )


def test_a_slip_of_unknown_cause_says_how_far_the_table_went_back():
    assert slip_words(Slip(None, 2)) == (
        "The table could no longer be won, so it went back to where it is known that it can. "
        "In all, 2 turns went back."
    )
