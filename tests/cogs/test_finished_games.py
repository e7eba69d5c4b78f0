"""What a daily's result says of itself, and the game that follows a finished one."""

import pytest

from bot.engine.position import write_moves
from tests.players import winning_line


async def test_only_a_second_attempt_at_a_daily_is_kept_off_the_leaderboard(club):
    assert "not on the leaderboard" not in (await club.slash("daily")).response.content
    await club.press((await club.slash("forget")).response, "Delete everything")
    assert "not on the leaderboard" in (await club.slash("daily")).response.content


async def test_a_shared_win_has_the_moves_that_its_table_sets_against_par(club):
    await club.slash("settings", autoplay=False)
    await club.slash("daily")
    line = winning_line((await club.stored()).position)
    table = (await club.slash("move", move=write_moves(line))).response
    over = len(line) - (await club.stored()).details.daily.par
    words = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level with par"
    assert words in table.content
    assert f"won in {len(line)} moves" in (await club.press(table, "Share")).response.content


@pytest.mark.parametrize("plan", [False, True])
async def test_new_game_deals_another_of_the_same_kind(club, plan):
    await club.slash("new", variant="citadel", difficulty="hard", plan=plan)
    first = (await club.stored()).record
    await club.press((await club.slash("resign")).response, "New game")
    second = (await club.stored()).record
    assert second.id != first.id
    assert (second.variant, second.origin, second.mode) == (first.variant, first.origin, first.mode)
