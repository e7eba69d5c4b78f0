"""A channel's shared table on the real process."""

import asyncio
import signal
from random import Random

import pytest

from bot.engine.deals import deal
from bot.engine.rules import replay
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.players import Caller
from tests.e2e.channel import (
    press_play,
    public,
    quarter_of_an_hour_passes,
    settled_table,
    showing,
    stored_table,
    type_play,
)
from tests.e2e.host import choices, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import DEAL
from tests.players import winning_line
from tests.standin import PATIENCE_SECONDS
from tests.teams import FATAL, HARMLESS, OPENING, TURNS, losing_play, winning_turns
from tests.whole import Service

TRIO = ("ann", "bob", "cy")


@pytest.fixture
async def host(idle_host, monkeypatch):
    """A bot whose referee has time for every search."""
    budgets = {
        "bot.modes.together.referee._AT_ONCE_SECONDS": PATIENCE_SECONDS,
        "bot.modes.together.referee._LATER_SECONDS": (PATIENCE_SECONDS,),
    }
    return await start_unhurried(idle_host, monkeypatch, budgets)


async def test_three_members_win_through_a_kill(host):
    for who in TRIO:
        await host.slash(who, "together", deal=DEAL)
    for number, (play, position) in enumerate(TURNS):
        who, table = TRIO[number % 3], await settled_table(host)
        if number == 20:
            await host.stop(signal.SIGKILL)
            await host.start()
        await (
            type_play(host, who, play) if number % 4 == 1 else press_play(host, who, table, play)
        )
        await showing(host, position)

    finish = await settled_table(host)
    assert "The channel won with 0 mistakes" in finish.content
    assert all(f"{who} (" in finish.content for who in TRIO)
    assert {"Replay", "Another deal"} <= {each["label"] for each in finish.controls.values()}
    assert not host.errors


async def test_twenty_press_at_the_same_moment_over_and_over(host):
    await host.slash("ann", "together", deal=DEAL)
    table, chance, members = await settled_table(host), Random(13), [f"m{n}" for n in range(20)]

    async def press(who):
        reply = await host.press(who, table, chance.choice(choices(table)))
        assert reply.kind is not None
        assert reply.original is table or reply.original.ephemeral

    for _ in range(12):
        chance.shuffle(members)
        await asyncio.gather(*(press(who) for who in members))
    await host.stop()

    game, shared = await stored_table(host)
    assert replay(game.start, game.moves) == game.position
    assert 0 < len(game.turns) + shared.slips <= 12
    assert public(host) == [table]
    assert shows(table, game.position)
    assert not host.errors


async def test_moves_typed_at_the_same_moment_are_not_played_on_each_other(host):
    members = [f"m{n}" for n in range(8)]
    for who in members:
        await host.slash(who, "together", deal=DEAL)
    for number in range(1, 6):
        await host.slash("ann", "help")  # by its answer, the bot knows that the table is shown
        # Each but the first is legal only on a position that nobody has seen yet.
        ahead = [str(play) for play, _ in TURNS[number - 1 : number + 3]]
        members.append(members.pop(0))
        replies = await asyncio.gather(
            *(host.slash(who, "move", move) for who, move in zip(members, ahead, strict=False))
        )
        assert [reply.message.ephemeral for reply in replies] == [False, True, True, True]
        await showing(host, TURNS[number - 1][1])
    assert len((await stored_table(host))[0].turns) == 5


async def test_a_member_who_only_tries_to_lose_cannot_stop_the_win(host):
    await host.slash("ann", "together", deal="24")  # which can be lost at many of its turns
    table, position, tries = await settled_table(host), deal(DEFAULT_VARIANT, 24), 0
    for number, (play, after) in enumerate(winning_turns(position, winning_line(position))):
        if fatal := losing_play(position):
            tries += 1
            await press_play(host, "imp", table, fatal)
            await host.until(lambda: "was taken back" in table.content)
            await showing(host, position)
            if number:
                assert "Others have" in (await host.tap("imp", table, "End table")).text
        await press_play(host, TRIO[number % 2], table, play)
        await showing(host, position := after)
    assert tries >= 5
    assert f"The channel won with {tries} mistakes" in table.content
    assert "imp" not in table.content


async def test_a_turn_that_a_crash_left_unshown_and_unchecked_is_seen_to(host, warm_solver):
    await host.slash("ann", "together", deal=DEAL)
    await type_play(host, "ann", OPENING)
    table = await settled_table(host)
    await host.stop()
    ann = Caller(int(host.user("ann").id), "ann", channel_id=int(host.channel_id))
    async with Service.open(host.location, solver=warm_solver) as service:
        winnable = await service.moves.play(ann, HARMLESS)
        await service.moves.games.change(ann, None, lambda mode: mode.play(FATAL))
    await host.start()
    await host.until(lambda: "was taken back" in table.content)
    assert shows(table, winnable.position)


@pytest.mark.parametrize("place", ["thread", "user install"])
async def test_it_keeps_one_message_after_its_tokens_have_expired(host, place):
    if place == "thread":
        where = {"channel_id": (channel := await host.add_thread())}
    else:
        where = {"server": await host.add_server(installed=False)}
        channel = where["server"].channel_id
    members = [host.user(who, **where) for who in TRIO]
    await host.slash(members[0], "together", deal=DEAL)
    table = await settled_table(host, channel)
    for number, (play, position) in enumerate(TURNS[:6]):
        await quarter_of_an_hour_passes(host)
        await press_play(host, members[number % 3], table, play)
        await showing(host, position, channel)
        await host.slash(members[0], "help")  # by its answer, the fresh token is stored
    await type_play(host, members[0], TURNS[6][0])
    await showing(host, TURNS[6][1], channel)
    assert public(host) == []
    assert not host.errors
