"""What a table's words and buttons promise is what happens."""

import logging
import re

import discord
import pytest

from bot.presentation.scene import Scene
from tests.cogs.club import buttons, labels
from tests.players import STUCK

BLUE = discord.ButtonStyle.primary.value


@pytest.fixture
async def table(club):
    await club.slash("settings", autoplay=False)
    return (await club.slash("new", deal="100024")).response


async def test_move_takes_the_names_of_the_other_commands(club, table):
    await club.slash("move", move="3 f")
    await club.hint()  # the first one asks
    for typed, told in (
        ("undo", "Undone: A♦ home."),
        (" /Redo", "Redone: A♦ home."),
        ("hint", "Hint: "),
        ("retry", "Back to the deal."),
        ("resign", "Resigned with 0 cards home."),
    ):
        assert told in (await club.slash("move", move=typed)).response.content


async def test_a_plans_own_listing_can_be_typed_back(club):
    await club.slash("new", deal="100024", plan=True)
    written = await club.slash("move", move="4 f, 3 f, 4 3, 4 2, 7 4")
    listing = written.response.content.split("```")[1]
    await club.press((await club.slash("new", deal="100024")).response, "Give it up")
    await club.slash("settings", autoplay=False)
    await club.slash("move", move=listing.replace("\n", " "))
    assert (await club.stored()).record.game.move_count == 5


async def test_a_button_names_the_card_that_it_sends_home(club, table):
    assert buttons(table)["A♦ home"]["style"] == BLUE
    await club.press(table, "A♦ home")
    assert "A♦ home." in table.content
    assert "A♦ home" not in buttons(table)


async def test_a_safe_card_goes_home_at_one_tap_though_a_row_would_take_it(club):
    await club.slash("settings", autoplay=False)
    table = (await club.slash("new", variant="eight-off", deal="7")).response
    position = (await club.stored()).position
    ace = next(card for card in map(position.outer, position.places) if card and card.rank == 1)
    await club.press(table, f"{ace} home")
    assert f"{ace} home." in table.content


async def test_the_box_is_a_label_and_not_the_deprecated_row(club, table):
    (part,) = (await club.press(table, "Type")).modal["components"]
    assert part["type"] == discord.ComponentType.label.value


async def test_no_useful_move_says_why_and_offers_the_way_back_first(club, table):
    stuck = (await club.slash("move", move=STUCK)).response
    assert "No more cards can ever reach home" in stuck.content
    assert labels(stuck)[0][0] == "Undo"
    stuck = await club.hint()
    assert "This position is no longer winnable" in stuck.content
    assert "The deal can be won" in stuck.content
    assert labels(stuck)[0][0] == "Back to winnable"


async def test_a_stuck_game_is_in_the_history_at_once_and_counts_once(club, table):
    async def record():
        history = (await club.slash("history")).response.content
        stats = (await club.slash("stats")).response.attachments[0].description
        return re.findall(r"deal 100024 · (\w+ \w+)", history), re.search(r"\d+ game.*", stats)[0]

    await club.slash("move", move=STUCK)
    assert await record() == (["2 home"], "1 game, 0 wins (0%).")
    await club.slash("undo")
    await club.slash("redo")
    await club.slash("undo")
    assert await record() == (["2 home"], "1 game, 0 wins (0%).")
    await club.win()
    assert await record() == (["won in"], "1 game, 1 win (100%).")


async def test_a_failure_of_our_own_is_not_blamed_on_discord(club, table, monkeypatch, caplog):
    def no_font(*_, **__):
        raise OSError("cannot open resource")

    with monkeypatch.context() as patch:
        patch.setattr(Scene, "png", no_font)
        failed = await club.slash("move", move="3 f")

    assert failed.ephemeral
    assert "Discord" not in failed.response.content
    (logged,) = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert logged.exc_info[0] is OSError
    caplog.clear()
    assert "1 home" in (await club.slash("table")).response.content
