"""Whole games, and one live table, through the real process."""

import asyncio
import signal

import pytest

from bot.engine.position import write_moves
from bot.modes.daily.calendar import public_number
from bot.modes.daily.store import puzzles
from tests.e2e.host import button, in_play, opened, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import LABELS, LINE, WRITTEN, after
from tests.standin import PATIENCE_SECONDS, TOKEN


@pytest.fixture
async def host(idle_host, monkeypatch):
    return await start_unhurried(idle_host, monkeypatch)


async def test_a_game_is_won_by_commands_and_leaves_one_table(host):
    await host.begin("ann")
    for count, move in enumerate(WRITTEN, 1):
        table = (await host.slash("ann", "move", move)).message
        assert shows(table, after(count))

    await host.until(lambda: host.tables() == [table])
    assert not table.ephemeral
    assert (await host.stored("ann")).won
    assert not host.errors
    await host.until(lambda: host.log.count("/move user=") == len(WRITTEN))
    assert TOKEN not in host.log


async def test_a_game_is_won_by_buttons_through_a_kill(host):
    table = await host.begin("ann")
    presses, requests_before = 0, len(host.requests)
    for count, label in enumerate(LABELS, 1):
        await host.tap("ann", table, label)
        presses += 1
        assert shows(table, after(count))
        if count == len(LINE) // 2:
            assert len(host.requests) - requests_before == presses
            assert await host.is_stored("ann", table)
            await host.stop(signal.SIGKILL)
            await host.start()
            presses, requests_before = 0, len(host.requests)

    await host.stop()
    assert len(host.requests) - requests_before == presses
    assert (await host.stored("ann")).won
    assert host.tables() == [table]
    assert not host.errors


async def test_a_double_tap_is_played_once_and_two_different_presses_are_both_played(
    idle_host, monkeypatch
):
    always_quick = {"bot.service.last_reports.QUICK_SECONDS": PATIENCE_SECONDS}
    host = await start_unhurried(idle_host, monkeypatch, always_quick)
    table = await host.begin("ann")
    home = button(table, LABELS[0])

    replies = await asyncio.gather(host.press("ann", table, home), host.press("ann", table, home))

    assert all(reply.done_ms is not None for reply in replies)
    assert (await host.stored("ann")).game.moves == LINE[:1]
    assert shows(table, after(1))
    assert f"{LABELS[0]}." in table.content
    assert "nothing was played" not in table.content

    both = [button(table, label) for label in ("A♦ home", "5♠ on 6♥")]
    host.inject(429, "/callback", retry_after=0.3)  # so the first answer could arrive last
    await asyncio.gather(*(host.press("ann", table, each) for each in both))

    moves = (await host.stored("ann")).game.moves
    assert sorted(str(move.card) for move in moves[1:]) == ["5♠", "A♦"]
    assert await host.is_stored("ann", table)
    assert host.tables() == [table]


async def test_overlapping_commands_leave_one_table_of_the_last_position(host):
    await host.begin("ann")
    host.inject(429, "/callback", retry_after=0.3)  # so the first answer arrives last

    await asyncio.gather(*(host.slash("ann", "move", move) for move in WRITTEN[:6]))
    await host.stop()

    (table,) = host.tables()
    assert shows(table, after(6))


async def test_a_table_from_before_a_restart_is_removed(host):
    await host.begin("ann")
    await host.stop()
    await host.start()

    table = (await host.slash("ann", "move", WRITTEN[0])).message

    await host.until(lambda: host.tables() == [table])
    assert not host.errors


async def test_a_game_follows_its_player_to_a_dm_and_a_server_without_the_bot(host):
    elsewhere = await host.add_server(installed=False)
    await host.begin("ann")
    for count, where in enumerate([{"dm": True}, {"server": elsewhere}, {"dm": True}]):
        ann = host.user("ann", **where)
        table = (await host.slash(ann, "move", WRITTEN[count])).message
        await host.until(lambda table=table: host.tables() == [table])
        await host.tap(ann, table, "Undo")
        await host.tap(ann, table, "Redo")
        assert shows(table, after(count + 1))

    ann = host.user("ann", server=elsewhere)
    refusal = (await host.slash(ann, "daily", part="deal")).message
    assert refusal.ephemeral
    assert "belong to a server" in refusal.content

    table = (await host.slash(ann, "daily")).message
    await host.tap(ann, table, "Give up")
    for number in (2, 3):
        await host.tap(ann, table, "Next puzzle")
        assert table.ephemeral
        assert f"Puzzle {number}/3" in table.content
        async with opened(host.location) as database, database.read() as db:
            attempt = await puzzles.attempt(db, (await in_play(db, int(ann.id))).id)
        table = (await host.slash(ann, "move", write_moves(attempt.puzzle.solution))).message
    result = f"Alleys #{public_number(attempt.of.date)} · 32/100 · 🔥1\n🟥🟩🟩"
    shared = (await host.tap(ann, table, "Share")).message
    assert (shared.content, shared.ephemeral) == (f"{result}\nann", False)
    assert (await host.tap(ann, table, "Copy as text")).message.content == result
    assert not host.errors


async def test_buttons_that_are_malformed_or_old_are_answered_politely(host):
    table = await host.begin("ann")
    undo = button(table, "Undo")
    game = undo.split(":")[2]
    for custom_id in [
        "undo",
        ":::",
        undo.replace("a1:", "a0:"),
        "a1:-:H",
        "a1:dance:1:1",
        "a1:undo",
        f"a1:undo:{game}:-1",
        f"a1:undo:{game}:²",
        f"a1:undo:{2**63}:0",
        f"a1:tap:{game}:0:9",
        f"a1:do:{game}:0",
        f"a1:rewind:{game}:0:{2**31}",
        "a1:new:spider::::",
        "a1:board:decade:0:open",
    ]:
        table.components = [{"type": 1, "components": [{"type": 2, "custom_id": custom_id}]}]
        table.content = ""
        answer = (await host.press("ann", table, custom_id)).message
        if game in custom_id:
            assert "out of date" in table.content, custom_id
        else:
            assert answer.ephemeral, custom_id
            assert "another version" in answer.content, custom_id

    assert (await host.stored("ann")).revision == 0


async def test_the_solution_of_a_days_last_puzzle_has_room_for_every_way_on(idle_host, monkeypatch):
    host = await start_unhurried(idle_host, monkeypatch)
    table = (await host.slash("ann", "daily", part="puzzles")).message
    for label in ("Give up", "Next puzzle", "Give up", "Next puzzle", "Give up", "More…"):
        await host.tap("ann", table, label)
    await host.tap("ann", table, "Solution")

    assert "The solution:" in table.content
    labels = [each["label"] for each in table.controls.values()]
    assert labels[:4] == ["Share", "Deal", "Back to puzzle 1", "Leaderboard"]
    assert labels[4:] == ["Copy as text", "Remind me", "Try again"]
    assert "0/100 · 🔥1\n🟥🟥🟥" in (await host.tap("ann", table, "Share")).text
