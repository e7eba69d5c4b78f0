"""The shared labels and sentences in English, and that another language reaches all of them."""

import re
from dataclasses import replace
from datetime import date
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.engine.cards import DECK
from bot.engine.play_words import play_words
from bot.engine.plays import Play
from bot.engine.position import CELLS, HOME, ROWS
from bot.engine.variants import CITADEL, EIGHT_OFF
from bot.i18n import Language, speaking
from bot.model.analysis import DealAnalysis
from bot.model.events import Dealt, NoWin, Rewound, Undone
from bot.model.findings import Best, Detour, Difficulty, TurningPoint
from bot.model.games import Origin, Result, Status
from bot.model.levels import Progress
from bot.model.reviews import Review
from bot.model.stats import Statistics, Streak, Tally
from bot.model.views import Rival, Summary
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import DayState
from bot.modes.plan.stats import PlanStats
from bot.presentation import rules, words
from bot.presentation.review import step_words, verdict
from bot.presentation.stats import statistics_lines
from bot.presentation.table import Wording
from bot.service.errors import NeedsConsent
from bot.service.rate_limiter import RateLimited
from tests.e2e.winning import DEALT, LINE
from tests.players import STUCK
from tests.presentation.views import played, record_of, view_of

CARD = {str(card): card for card in DECK}
RUN = (CARD["9♥"], CARD["8♣"], CARD["7♠"])
WON, LOST = DEALT.play(LINE, autoplay=False), played(STUCK)
WINNABLE = DealAnalysis.of_win(LINE[:70], False)
UNWINNABLE = DealAnalysis.of_loss(Best(23, (), True))
DETOURS = tuple(
    Detour(first, last, extra, LINE[first:])
    for first, last, extra in ((4, 19, 9), (30, 31, 4), (40, 44, 2), (50, 52, 1), (60, 62, 1))
)
TALLY = Tally(2000, 500, 3, 2)
STATS = Statistics(
    name="Ann",
    total=TALLY,
    by_variant={CITADEL: TALLY},
    by_difficulty={Origin.NUMBER: TALLY},
    apart={},
    streak=Streak(1, 2),
    best_against_par=-3,
    cards_home=(1500, *[0] * 51, 500),
    unwinnable=1,
    fewest_moves=77,
    level=Difficulty.EASY,
    progress=Progress(2, Difficulty.MEDIUM),
    sections=(
        DailyCalendar(
            date(2026, 3, 3),
            {
                date(2026, 3, 1): DayState.CAUGHT_UP,
                date(2026, 3, 2): DayState.KEPT,
                date(2026, 3, 3): DayState.PLAYED,
            },
            Streak(),
        ),
        PlanStats(Tally(1), 1),
    ),
)


class Shouting(NullTranslations):
    """Translates into capitals, so that a small letter is a word that nobody can translate."""

    def gettext(self, message):
        return re.sub(
            r"\{\w+\}|(.)", lambda found: found[0].upper() if found[1] else found[0], message
        )

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


SHOUTED = Language(Shouting(), Locale("en", "GB"))


def review_of(game, point, analysis=None, detours=()):
    return Review(view_of(game), game, point, analysis, None, detours)


@pytest.mark.parametrize(
    ("play", "label"),
    [
        (Play(RUN[:1], ROWS[0], HOME, None), "9♥ home"),
        (Play(RUN[:1], ROWS[0], CELLS[2], None), "9♥ into cell 3"),
        (Play(RUN[2:], ROWS[0], ROWS[6], RUN[1]), "7♠ onto 8♣ in row 7"),
        (Play(RUN, ROWS[0], ROWS[1], None), "9♥…7♠ (3 cards) into empty row 2"),
    ],
)
def test_a_play_names_its_cards_and_where_they_go(play, label):
    assert play_words(play) == label


@pytest.mark.parametrize(("room", "text"), [(9, "a, b, c"), (6, "a, b and 1 more")])
def test_a_list_counts_what_it_has_no_room_for(room, text):
    assert words.listed("abc", room) == text


def test_the_moves_in_brief_follow_each_trait_of_a_variant():
    assert rules.moves_in_brief(EIGHT_OFF).endswith(
        "into cells, or onto their suit's next higher card. Only kings fill empty rows."
    )
    assert rules.moves_in_brief(CITADEL).endswith("onto a card one higher, or into an empty row.")
    assert rules.moves_in_brief(replace(CITADEL, only_kings_fill_rows=True)).endswith(
        "an empty row. Only kings fill empty rows."
    )


@pytest.mark.parametrize(
    ("earlier", "told"),
    [
        (Difficulty.GENTLE, "You move up to easy!"),
        (Difficulty.MEDIUM, "You move down to easy."),
    ],
)
def test_a_change_of_level_says_which_way(earlier, told):
    view = view_of(DEALT, event=Dealt(earlier_level=earlier))
    view = replace(view, record=replace(view.record, origin=Origin.EASY))
    assert Wording(view).event() == told


@pytest.mark.parametrize(
    ("review", "ending"),
    [
        (
            review_of(WON, TurningPoint(87, None), WINNABLE, DETOURS),
            "spent here: 9 at moves 5–19, 4 at move 31, 2 at moves 41–44, 2 in smaller detours.",
        ),
        (review_of(LOST, TurningPoint(None, 0), UNWINNABLE), "brought home 2 of a possible 23."),
        (review_of(LOST, TurningPoint(None, 3)), "where this game turned. It was lost by move 3."),
        (review_of(LOST, TurningPoint(0, None)), "turned. It could be won after move 0."),
    ],
)
def test_a_verdict_gives_what_is_known(review, ending):
    assert verdict(review).endswith(ending)


def test_the_step_before_a_detour_names_the_shorter_way():
    review = review_of(WON, TurningPoint(87, None), WINNABLE, DETOURS)
    assert "A shorter win begins with" in step_words(review, 4, False)
    assert "shorter" not in step_words(review, 5, False)


def test_a_par_that_is_kept_does_not_claim_to_be_the_shortest():
    kept = review_of(WON, TurningPoint(87, None), replace(WINNABLE, superseded=True))
    assert verdict(kept) == "Won in 87 moves, 17 over par."


def test_statistics_are_written_out():
    assert statistics_lines(STATS) == [
        "Level: easy · 2 of 3 wins to medium",
        "2,000 games, 500 wins (25%).",
        "Unassisted: 3. With no undo: 2. In a row: 1.",
        "Citadel: won 500 of 2,000 (25%)",
        "By number: won 500 of 2,000 (25%)",
        "Cards home: 0–12: 1,500 · 13–25: 0 · 26–38: 0 · 39–51: 0 · 52: 500",
        "Personal bests: 77 moves · 3 under par · 2 wins in a row",
        "Daily streak here: 0. Best: 0.",
        "Finished: 2 Mar.",
        "Begun: 3 Mar.",
        "Caught up: 1 Mar.",
        "Plan-ahead: won 0 of 1 (0%), at best 1 card home.",
        "Not counted: 1 game that could never be won.",
    ]


def test_a_features_section_is_translated_when_shown():
    with speaking(SHOUTED):
        assert "DAILY STREAK HERE: 0. BEST: 0." in statistics_lines(STATS)


def test_a_request_for_consent_reads_as_its_question():
    question = RateLimited(seconds=3)
    asked = NeedsConsent(question, record_of(DEALT))
    assert asked.question is question
    assert str(asked).endswith("Try again in 3 s.")


@pytest.mark.parametrize(
    "view",
    [
        view_of(WON, helped=True, summary=Summary(52, WINNABLE)),
        view_of(WON, summary=Summary(52, None, (Rival(None, Result(7, 9, True), False),))),
        view_of(LOST, Status.STUCK, summary=Summary(2, UNWINNABLE)),
        view_of(LOST, Status.EXPIRED, summary=Summary(2, WINNABLE)),
        view_of(LOST, event=NoWin(TurningPoint(2, 3), None)),
        view_of(LOST, event=Undone(LOST.last_turn)),
        view_of(WON, summary=Summary(52, WINNABLE, first_win=True)),
        view_of(LOST, event=Dealt(coach_left=True)),
        view_of(LOST, event=Rewound()),
    ],
)
def test_every_word_of_a_table_is_translated(view):
    wording = Wording(replace(view, seat=replace(view.seat, name="")))

    def text():
        return " ".join(
            [*wording.narration(), wording.status(), wording.banner(), wording.for_outsider()]
        )

    english = text()
    with speaking(SHOUTED):
        assert text() == english.upper() != english
