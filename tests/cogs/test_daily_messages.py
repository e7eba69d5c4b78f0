from dataclasses import replace

from bot.model.games import Result
from bot.modes.daily.outcomes import NO_OUTCOMES
from bot.modes.daily.posts import MorningPost
from bot.modes.daily.ranking_values import Leaders, Period, Score, Standing
from bot.modes.daily.values import DealPlayed, Share
from cogs.daily.post_message import post_text
from cogs.daily.presses import LookBack, ShowPage
from cogs.daily.share_message import shared_result
from cogs.ui.press import read_press
from cogs.ui.presses import PlayDaily
from cogs.ui.reply import LONGEST_CONTENT
from tests.store.samples import DAILY


def chart(progress, alone=None, take_backs=()):
    result = Result(progress[-1], len(progress), assisted=alone is not None)
    deal = DealPlayed(result, alone or result, progress, dict(take_backs))
    share = Share(1, "Ann", DAILY.puzzle_day, NO_OUTCOMES, 0, DAILY.day, deal)
    return shared_result(share).text.splitlines()[3:-1]


def test_two_wins_tell_different_stories():
    early, late = (*range(1, 41), *[40] * 38, *range(41, 53)), (*[0] * 38, *range(1, 53))
    assert chart(early) == [
        "⬜⬜⬜🟨🟨🟨🟨🟨🟩",
        "⬜⬜🟨🟩🟩🟩🟩🟩🟩",
        "⬜🟨🟩🟩🟩🟩🟩🟩🟩",
        "🟨🟩🟩🟩🟩🟩🟩🟩🟩",
    ]
    assert chart(late, alone=Result(13, 51, False), take_backs={10: 2, 11: 1, 500: 1}) == [
        "⬜⬜⬜⬜⬜⬜⬜🟪🟪",
        "⬜⬜⬜⬜⬜⬜🟪🟪🟪",
        "⬜⬜⬜⬜⬜🟪🟪🟪🟪",
        "⬜⬜⬜🟨🟨🟩🟩🟩🟩",
        "🔻🔻➖➖➖➖➖➖🔻",
    ]


def test_a_short_game_is_drawn_to_the_same_scale_as_a_win():
    assert chart((0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 5, 6, 7, 8, 8, 9)) == [
        *["⬜⬜⬜⬜"] * 3,
        "⬜🟨🟨🟨",
    ]


def test_a_long_game_still_fits_across_a_phone():
    assert {len(row) for row in chart((*[0] * 1948, *range(1, 53)))} == {12}


def standing(name, **fields):
    plain = Standing(1, 1, name, Score(51, 1, 1000), 100, Result(52, 1999, True), 1, False)
    return replace(plain, **fields)


def post(players=(), podium=(), unnamed=0):
    listed = Leaders(players)
    return MorningPost(
        5, DAILY.day, DAILY.layout, DAILY.level, listed, DAILY, podium, unnamed, 2**62
    )


def test_a_full_post_fits_a_message_with_the_longest_names_and_the_text_table():
    five = (standing("*" * 32),) * 5
    text = post_text(post(five[:3], five, unnamed=5), has_picture=False)
    assert len(text) <= LONGEST_CONTENT
    assert "**Today** · 3 players" in text
    assert (text.count("🥇"), "\nand 5 more\n" in text) == (8, True)
    assert text.endswith(":R>")


def test_a_private_player_on_the_podium_has_no_result_beside_it():
    assert "🥇 *private*\n" in post_text(post(podium=(standing("Bob", private=True),)))


def test_the_buttons_under_a_released_post_are_understood():
    assert [*map(read_press, ("a1:daily", "a1:board:today:0:open:7", "a1:past:6:watch"))] == [
        PlayDaily(),
        ShowPage(Period.TODAY, 0, "open", 7),
        LookBack(6, "watch"),
    ]
