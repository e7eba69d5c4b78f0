"""The messages that list most fit in every language, with the longest names and numbers."""

from dataclasses import replace

import pytest

from bot.engine.variants import VARIANTS
from bot.i18n import gettext, speaking
from bot.languages import codes, language
from bot.model.findings import Difficulty
from bot.model.games import Result
from bot.modes.daily.leaderboards import PAGE, Leaderboard
from bot.modes.daily.moderation import StrikeList
from bot.modes.daily.outcomes import Outcomes
from bot.modes.daily.posts import MorningPost
from bot.modes.daily.ranking_values import (
    Evidence,
    ExcludedMember,
    Leaders,
    Period,
    Score,
    Standing,
)
from bot.modes.daily.recaps import Recap
from bot.modes.daily.store.recaps import Award
from bot.modes.race.values import LONGEST_MINUTES, MOST_DEALS, Race, Racer, Scoreboard
from cogs.daily.leaderboard_messages import leaderboard_reply, public_leaderboard
from cogs.daily.post_message import morning_post
from cogs.daily.recap_message import recap_reply
from cogs.daily.strike_messages import excluded_reply, strike_reply
from cogs.race.messages import result_reply, scoreboard_reply
from cogs.ui.reply import LONGEST_ALT_TEXT, LONGEST_CONTENT
from tests.standin import Message
from tests.standin.limits import check_message
from tests.store.samples import DAILY

NAME = "_" * 32  # each is escaped
BEST = Standing(
    place=1000,
    player_id=1,
    name=NAME,
    score=Score(51, 1, 1999),
    streak=100,
    helped=Result(51, 1999, True),
    days=1,
    private=False,
    alone=Result(50, 1999, False),
    outcomes=Outcomes("12x"),
)

AWARD = Award(NAME, "", 100)
RECAP = replace(
    Recap(DAILY.day, 9, (replace(BEST, place=1),) * 5, ("",) * 5, 2, None, None, None),
    improved=AWARD,
    streak=AWARD,
)


@pytest.fixture(params=codes(), autouse=True)
def each_language(request):
    with speaking(language(request.param)):
        yield


def assert_fits(reply):
    assert len(reply.text) <= LONGEST_CONTENT
    assert len(reply.attachment.alt_text if reply.attachment else "") <= LONGEST_ALT_TEXT
    check_message(Message("1", "1", content=reply.text, components=reply.view().to_components()))


async def test_the_post_with_its_text_table():
    five, day = (BEST,) * 5, DAILY.day
    post = MorningPost(5, day, DAILY.layout, DAILY.level, Leaders(five[:3]), DAILY, five, 5, 2**62)
    assert_fits(morning_post(post, can_attach=False))


@pytest.mark.parametrize("can_attach", [False, True])
async def test_a_weeks_recap(can_attach):
    assert_fits(recap_reply(RECAP, can_attach))


async def test_a_leaderboard_with_the_callers_neighbours():
    around = tuple(replace(BEST, place=2000 + n, player_id=n) for n in range(3))
    page = (BEST,) * PAGE
    board = Leaderboard(
        Period.TODAY, DAILY.day, "", 0, 100, 99, 300, page, around[1], around, False, 5, False, 100
    )
    assert_fits(leaderboard_reply(board, can_moderate=True))
    assert_fits(public_leaderboard(board))


@pytest.mark.parametrize("struck", [False, True])
async def test_a_moderators_list_of_results(struck):
    facts = dict.fromkeys(range(PAGE), Evidence(36_000, 36_001, 120))
    results = dict.fromkeys(facts, BEST)
    shown = StrikeList(DAILY.day, struck, 9, 20, results, 0, facts, 0, None, None)
    done = gettext("That member is out of all rankings and races here, past and future.")
    assert_fits(strike_reply(shown, done))


async def test_a_moderators_list_of_members():
    assert_fits(excluded_reply([ExcludedMember(n, NAME) for n in range(1, 60)], 1, 0))


@pytest.mark.parametrize("can_attach", [False, True])
async def test_a_tournaments_scoreboard_and_result(can_attach):
    variant = max(VARIANTS.values(), key=lambda each: len(each.name))
    deals = (10**18,) * MOST_DEALS
    race = Race(1, 0, 0, 1, variant, Difficulty.MEDIUM, deals, LONGEST_MINUTES, 2**32)
    race = replace(race, starter_name=NAME, opponent_id=2**63, entrants=51)
    racers = tuple(Racer(n + 1, NAME, "u", 364 - n, 86399, True, n, not n) for n in range(50))
    assert_fits(scoreboard_reply(Scoreboard(race, racers), can_attach, can_reach=False))
    assert_fits(result_reply(Scoreboard(replace(race, ended=True), racers), can_attach))
