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
            "Only the outer card of a row can move: the one farthest from the middle. In row 1 "
            "that is the queen of hearts (Q♥), so play it: it goes to its home, the ♥ pile in the "
            "middle."
        ),
        rows="KH QH / / / / / / /",
        goal=("QH", 1),
        moral=N_("When the outer card leaves, the card that it covered is free to move."),
    ),
    _lesson(
        "home",
        N_("Home"),
        text=N_(
            "Each suit (♥ ♣ ♦ ♠) goes home in order: ace (A), 2 up to 10, jack (J), queen (Q), "
            "king (K). The ♠ pile has reached 10, so send the last three home in order."
        ),
        rows="QS / JS / KS / / / / /",
        goal=("KS", 3),
        moral=N_("You win a game by bringing all 52 cards home like this."),
    ),
    _lesson(
        "building",
        N_("Building down in any suit"),
        text=N_(
            "An outer card can also move onto an outer card that is one higher, of any suit: a 5 "
            "onto a 6, or a jack onto a queen. Move J♥ from row 1 onto any queen, then send 10♥ "
            "home."
        ),
        rows="TH JH / QS / QH KH / KC / KD / QC / KS / QD",
        goal=("TH", 2),
        moral=N_(
            "This is called building down, and the card that you build on is called the base."
        ),
    ),
    _lesson(
        "digging",
        N_("Digging out an ace"),
        text=N_(
            "A suit cannot start for home without its ace, and A♠ is under two cards in row 1. "
            "Move each of them onto a card that is one higher, then send the ace home."
        ),
        rows="AS 5S 9S / TS / 3S 8S / 2S / 6S / JS KS / 7S 4S / QS",
        goal=("AS", 3),
        moral=N_("Begin every game by finding the aces and seeing what covers them."),
    ),
    _lesson(
        "empty-row",
        N_("The empty row"),
        text=N_(
            "Nothing is higher than a king, so K♦ has no card to move onto. But any card can move "
            "into an empty row: put K♦ in one, then send Q♦ home."
        ),
        rows="QD KD / / / / / / /",
        goal=("QD", 2),
        moral=N_(
            "A real game starts with no empty row, so making one is a big step toward winning."
        ),
    ),
    _lesson(
        "burying",
        N_("Not burying low cards"),
        text=N_(
            "The lowest cards go home first, so do not pile others on top of them. Q♣ fits on K♣, "
            "but that would bury J♣: use the empty rows to free both 10♣ and J♣."
        ),
        rows="TC QC / JC KC / / / / / /",
        goal=("JC", 4),
        moral=N_(
            "Before you build on a row, look for low cards in it. A move that fits can still be a "
            "bad one."
        ),
    ),
    _lesson(
        "two-bases",
        N_("Which of two bases"),
        text=N_(
            "J♠ covers J♥, and can move onto either of two queens. Choose the queen that you will "
            "not need, then send J♥ and Q♥ home."
        ),
        rows="JH JS / QH / QS / KC / KH / TS / KD / KS",
        goal=("QH", 3),
        moral=N_(
            "A base is stuck until the card on it leaves, so cover the one that you need last."
        ),
    ),
    _lesson(
        "run",
        N_("A run in steps"),
        text=N_(
            "Cards in falling order, like 5♥ and 4♥ in row 1, are a run, and move one at a time. "
            "Put 4♥ in the empty row, 5♥ on 6♥, and 4♥ back on 5♥, so that the row is empty again "
            "for K♥."
        ),
        rows="AH KH 5H 4H / JH 6H / 7H / / 8H TH / 3H 9H / QH / 2H",
        goal=("AH", 5),
        moral=N_("One empty row lets you move a run of two cards, and is empty again afterwards."),
    ),
    _lesson(
        "backwards",
        N_("Planning backwards"),
        text=N_(
            "Think back from the goal: 3♦ needs K♦ to move, K♦ needs an empty row, and row 2 would "
            "be empty if 6♦ had a 7 to move onto. What must move first?"
        ),
        rows="3D KD / 6D / 7D 9D / TD / 5D 8D QD / JD 4D / QS KS / QC KC",
        goal=("3D", 4),
        moral=N_(
            "Ask what is in the way until you reach a move that you can make, and start there."
        ),
    ),
    _lesson(
        "cells",
        N_("The cells of Eight Off"),
        text=N_(
            "In Eight Off, a related game, a base must be of the same suit and only a king can "
            "enter an empty row, but there are eight cells that each hold any one card. Put Q♠ and "
            "J♠ in cells, then send 10♠ and J♠ home."
        ),
        rows="KS TS JS QS / / / / / / /",
        goal=("JS", 4),
        moral=N_(
            "A card in a cell covers nothing, and can leave as soon as it has somewhere to go."
        ),
        variant=EIGHT_OFF,
    ),
)
