"""The lessons, in order: the position, the goal and the texts of each."""

from bot.engine.board import read_board
from bot.engine.cards import CARD_BY_CODE
from bot.engine.goals import Goal, shortest_way
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS, Variant
from bot.i18n import N_
from bot.modes.learn.lesson import Lesson


def _lesson(
    key: str,
    title: str,
    *,
    text: str,
    rows: str,
    goal: tuple[str, int],
    moral: str,
    variant: Variant = STREETS_AND_ALLEYS,
) -> Lesson:
    """`rows` are parted by slashes, each from its inner card out. All other cards are home."""
    start = read_board(variant, "\n".join(f": {row}" for row in rows.split("/")))
    aim = Goal(CARD_BY_CODE[goal[0]], goal[1])
    solution = shortest_way(start, aim, aim.moves)
    assert solution is not None
    return Lesson(key, title, text, start, aim, solution, moral)


LESSONS = (
    _lesson(
        "outer-card",
        N_("The outer card"),
        text=N_(
            "Only a row's outer card, the one farthest from the middle, can move. The piles in "
            "the middle are home."
        ),
        rows="KH QH / / / / / / /",
        goal=("QH", 1),
        moral=N_("That frees the card under it."),
    ),
    _lesson(
        "home",
        N_("Home"),
        text=N_("Each suit goes home in order: A, 2 to 10, J, Q, K."),
        rows="QS / JS / KS / / / / /",
        goal=("KS", 3),
        moral=N_("Bring all 52 cards home like this, and you win."),
    ),
    _lesson(
        "building",
        N_("Building down in any suit"),
        text=N_(
            "An outer card also moves onto one that is one higher, in any suit. Put J♥ on a "
            "queen to free 10♥."
        ),
        rows="TH JH / QS / QH KH / QC KC / QD KD / KS / TS JS / JC",
        goal=("TH", 2),
        moral=N_("That is building down, and the card that you build on is a base."),
    ),
    _lesson(
        "digging",
        N_("Digging out an ace"),
        text=N_(
            "A suit starts with its ace. Move the two cards off A♠, each onto a card one higher."
        ),
        rows="AS 5S 9S / TS / 3S 8S / 2S / 6S / JS KS / 7S 4S / QS",
        goal=("AS", 3),
        moral=N_("Begin every game by finding the aces."),
    ),
    _lesson(
        "empty-row",
        N_("The empty row"),
        text=N_("Any card can move into an empty row. That is the only place for K♦."),
        rows="QD KD / / / / / / /",
        goal=("QD", 2),
        moral=N_("A game starts with no empty row, so making one is a big step."),
    ),
    _lesson(
        "burying",
        N_("Not burying low cards"),
        text=N_(
            "Low cards go home first, so do not bury them. Use the empty rows to free 10♣ and J♣."
        ),
        rows="TC QC / JC KC / / / / / /",
        goal=("JC", 4),
        moral=N_("A move that fits can still be a bad one."),
    ),
    _lesson(
        "two-bases",
        N_("Which of two bases"),
        text=N_("J♠ fits on either queen. Cover the one that you will not need."),
        rows="JH JS / QH / QS / KC / KH / TS / KD / KS",
        goal=("QH", 3),
        moral=N_("A base is stuck until the card on it leaves."),
    ),
    _lesson(
        "run",
        N_("A run in steps"),
        text=N_(
            "5♥ and 4♥ are a run: move it onto 6♥ card by card, through the empty row. K♥ then "
            "needs that row."
        ),
        rows="AH KH 5H 4H / JH 6H / 7H / / 8H TH / 3H 9H / QH / 2H",
        goal=("AH", 5),
        moral=N_("In a game, such a run moves with one press."),
    ),
    _lesson(
        "backwards",
        N_("Planning backwards"),
        text=N_(
            "3♦ needs K♦ to move, K♦ needs an empty row, and 6♦ needs a 7. What must move first?"
        ),
        rows="3D KD / 6D / 7D 9D / TD / 5D 8D QD / JD 4D / QS KS / QC KC",
        goal=("3D", 4),
        moral=N_("Ask what is in the way until you reach a move that you can make."),
    ),
)
"""The course, which leads to a first game."""
CELLS_LESSON = _lesson(
    "cells",
    N_("The cells of Eight Off"),
    text=N_("In Eight Off, each of eight cells holds any one card. Use them to free 10♠."),
    rows="KS TS JS QS / / / / / / /",
    goal=("JS", 4),
    moral=N_("A card in a cell covers nothing."),
    variant=EIGHT_OFF,
)
"""It is offered with a player's first games that have cells."""
ALL_LESSONS = (*LESSONS, CELLS_LESSON)
