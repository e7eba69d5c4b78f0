"""Playing by buttons: one press for each play or shortcut, and presses that come quickly."""

import asyncio

import pytest

from bot.engine.choices import FINISH_KEY
from bot.engine.notation import read_moves
from bot.engine.shortcuts import Shortcut, ShortcutKind
from bot.model.events import OutOfDate, Played, Undone
from bot.service.last_reports import QUICK_SECONDS
from bot.service.refusals import NotOnOffer
from tests.players import ANN, begin, choose, winning_line


@pytest.fixture
async def dealt(service):
    return await begin(service, ANN, 100024)


async def press(service, table, text):
    (play,) = read_moves(table.position, text).plays
    return await choose(service, ANN, table, play)


async def test_each_play_of_a_card_is_one_press(service, dealt):
    for text in ("2 1", "2 7"):
        table = await press(service, dealt, text)
        assert (list(map(str, table.event.plays)), table.event.shortcut) == ([text], None)
        dealt = await service.moves.undo(ANN)


@pytest.mark.parametrize("key", [FINISH_KEY, "JSJS>row", "pear", ""])
async def test_what_is_not_on_offer_is_refused(service, dealt, key):
    with pytest.raises(NotOnOffer):
        await service.moves.choose(ANN, key, dealt.version)
    assert (await service.moves.look(ANN)).version == dealt.version


@pytest.mark.parametrize("kind", ShortcutKind)
async def test_a_shortcut_is_one_turn_whose_moves_count_and_is_no_help(service, dealt, kind):
    await service.players.prefer(ANN, autoplay=False)
    for move in winning_line(dealt.position):
        before = await service.moves.play(ANN, str(move))
        shortcuts = (each for each in before.choices if isinstance(each, Shortcut))
        if shortcut := next((each for each in shortcuts if each.kind is kind), None):
            break
    table = await choose(service, ANN, before, shortcut)
    game, earlier = table.record.game, before.record.game
    assert (table.event.shortcut, game.moves) == (shortcut, earlier.moves + shortcut.moves)
    assert (len(game.turns), table.seat.helped) == (len(earlier.turns) + 1, False)
    assert (table.record.won, table.record.clean) == (kind is ShortcutKind.FINISH,) * 2
    assert table.record.result.moves == earlier.move_count + len(shortcut.moves)


async def test_of_overlapping_presses_one_is_played(service, dealt):
    tables = await asyncio.gather(*(press(service, dealt, "3 f") for _ in range(5)))
    assert {len(table.record.game.turns) for table in tables} == {1}
    assert {table.version for table in tables} == {(await service.moves.look(ANN)).version}


async def test_a_double_press_plays_once_and_keeps_the_report(service, dealt):
    first, second = [await press(service, dealt, "3 f") for _ in range(2)]
    assert isinstance(first.event, Played)
    assert (second.version, second.event) == (first.version, first.event)


async def test_a_double_undo_takes_back_one_turn_and_keeps_the_report(service, dealt):
    await service.moves.play(ANN, "3 f")
    seen = (await service.moves.play(ANN, "2 7")).version
    first, second = [await service.moves.undo(ANN, seen) for _ in range(2)]
    assert isinstance(first.event, Undone)
    assert (second.version, second.event) == (first.version, first.event)


@pytest.mark.parametrize(
    ("seconds", "turns", "event"), [(QUICK_SECONDS, 2, Played), (QUICK_SECONDS + 1, 1, OutOfDate)]
)
async def test_a_second_press_that_is_still_legal_is_played_if_it_is_quick(
    service, dealt, clock, seconds, turns, event
):
    await press(service, dealt, "3 f")
    clock.advance(seconds=seconds)
    table = await press(service, dealt, "2 7")
    assert (len(table.record.game.turns), type(table.event)) == (turns, event)


async def test_a_quick_press_is_not_played_after_an_undo(service, dealt):
    played = await press(service, dealt, "3 f")
    undone = await service.moves.undo(ANN, played.version)
    assert (await press(service, played, "2 7")).version == undone.version
