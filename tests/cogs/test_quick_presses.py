"""A second press that is made before the answer to the first has been seen."""

import pytest

from tests.coaching import coach_on_a_known_deal
from tests.cogs.club import buttons
from tests.cogs.tapping import press_old


async def press_both(club, table, first, second, between=0):
    """Press two buttons of the table as it is now. Returns what the first was told."""
    late = buttons(table)[second]["custom_id"]
    await club.press(table, first)
    told = table.content
    await club.wait(between)
    await press_old(club, table, late)
    return told


async def test_a_double_tap_plays_once_and_keeps_the_report(club):
    table = (await club.slash("new", deal="100024")).response
    await club.press(table, "A♦ home")
    for label, report, turns in (("5♠ on 6♣", "5♠ onto 6♣ in row 7.", 2), ("Undo", "Undone", 1)):
        told = await press_both(club, table, label, label)
        assert report in told
        assert (table.content, len((await club.stored()).record.game.turns)) == (told, turns)


async def test_a_double_tap_keeps_the_coachs_warning(club, monkeypatch):
    coach_on_a_known_deal(monkeypatch)
    await club.slash("new")
    table = (await club.slash("move", move="3 f, 4 f, 2 7")).response
    told = await press_both(club, table, "5♣ on 6♥", "5♣ on 6♥")
    assert "Coach: " in told
    assert (table.content, "Take it back" in buttons(table)) == (told, True)


@pytest.mark.parametrize(
    ("seconds", "turns", "told"), [(1, 2, "5♠ onto 6♣"), (6, 1, "nothing was played")]
)
async def test_another_press_is_played_in_ones_own_game_if_it_is_quick(club, seconds, turns, told):
    table = (await club.slash("new", deal="100024")).response
    await press_both(club, table, "A♦ home", "5♠ on 6♣", seconds)
    assert told in table.content
    assert len((await club.stored()).record.game.turns) == turns


async def test_another_press_is_not_played_at_a_shared_table(club):
    table = (await club.slash("together", deal="100024")).response
    told = await press_both(club, table, "A♦ home", "5♠ on 6♣")
    assert table.content == told
    assert "5♠ on 6♣" in buttons((await club.slash("table")).response)
    assert "ann: A♦ home" in told
