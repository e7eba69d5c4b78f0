"""Every press has a route, and a button that is no longer understood follows one rule."""

import pytest

from bot.client import Client
from bot.render.text import alt_text
from cogs.ui import press as press_module
from cogs.ui.press import Press, declared_kinds
from tests.cogs.tapping import press_old


@pytest.fixture
async def table(club):
    await club.slash("new", deal="100024")
    return (await club.slash("move", move="3 f")).response


@pytest.mark.parametrize(
    "old",
    [
        "a0:undo:{game}:{revision}",
        "a1:dance:{game}",
        "a1:resign!:{game}:{revision}:extra",
        "a1:do:{game}:{revision}:finish:hint",
        "a1:move:{game}:{revision}:2 7",
        "a1:tap:{game}:{revision}:2",
    ],
)
async def test_an_old_button_shows_the_pressers_game_as_it_stands(club, table, old):
    before = await club.stored()
    await press_old(club, table, old.format(game=before.record.id, revision=before.record.revision))
    assert "out of date" in table.content
    assert table.attachments[0].description == alt_text(before.position)
    assert (await club.stored()).record == before.record
    assert [message.id for message in club.public()] == [table.id]
    await club.press(table, "Undo")
    assert not (await club.stored()).record.game.done


@pytest.mark.parametrize(
    ("old", "command"),
    [
        ("a1:new:citadel::gentle:0:{game}:once", "new"),
        ("a1:new:citadel:::0:", "new"),
        ("a1:new::::daily:", "new"),
        ("a1:set:private:", "settings"),
        ("a1:forget:all", "forget"),
        ("a1:undo:12345", "table"),
        ("a1:-:H", "help"),
        ("dance", "help"),
    ],
)
async def test_an_old_button_of_no_game_names_a_command(club, table, old, command):
    before, shown = await club.stored(), table.content
    answer = await press_old(club, table, old.format(game=before.record.id))
    assert answer.ephemeral
    assert answer.response.content.endswith(f"Use /{command} instead.")
    after = await club.stored()
    assert (after.record, after.seat, table.content) == (before.record, before.seat, shown)


async def test_an_old_button_shows_nothing_of_another_players_game(club, table):
    before, shown = (await club.stored()).record, table.content
    answer = await press_old(club, table, f"a1:undo:{before.id}", club.bob)
    assert answer.ephemeral
    assert answer.response.content.endswith("Use /table instead.")
    assert ((await club.stored()).record, table.content) == (before, shown)


async def test_every_press_names_a_command_that_exists(club):
    commands = {command.name for command in club.env.bot.tree.get_commands()}
    assert {kind.command for kind in declared_kinds()} <= commands


async def test_a_mode_with_no_layout_is_found(club):
    del club.env.bot.tables.layouts["solo"]
    with pytest.raises(LookupError, match=r"gives a layout for SoloMode\.$"):
        club.env.bot.check_wiring()


async def test_the_bot_does_not_start_while_a_press_has_no_route(club, monkeypatch):
    monkeypatch.setattr(press_module, "_BY_VERB", dict(press_module._BY_VERB))

    class Knock(Press, verb="knock"):
        pass

    with pytest.raises(LookupError, match=r"gives a route for Knock\.$"):
        await club.env.restart_bot(Client(club.service))
