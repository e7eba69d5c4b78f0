"""A newcomer's first day, through the real process."""

import pytest

from bot.engine.goals import shortest_way
from bot.model.games import Origin
from bot.modes.learn.catalogue import puzzle_by_id
from bot.modes.learn.syllabus import LESSONS
from tests.cogs.tapping import label_of
from tests.e2e.unhurried import start_unhurried
from tests.players import LOSING


@pytest.fixture
async def host(idle_host, monkeypatch):
    return await start_unhurried(idle_host, monkeypatch)


async def tap_to_goal(host, who, table, goal):
    while not (record := await host.stored(who)).status.over:
        move = shortest_way(record.game.position, goal, goal.moves)[0]
        await host.tap(who, table, label_of(record.game.position, move))
    assert "Solved!" in table.content


async def puzzle_of(host, who):
    return puzzle_by_id(int((await host.stored(who)).mode_state))


async def test_lessons_puzzles_a_challenge_and_a_coached_game(host):
    table = (await host.slash("ann", "learn")).message
    for lesson in LESSONS:
        await tap_to_goal(host, "ann", table, lesson.goal)
        await host.tap("ann", table, "Play a gentle" if lesson is LESSONS[-1] else "Next lesson")
    assert (await host.stored("ann")).origin is Origin.GENTLE

    table = (await host.slash("ann", "puzzle")).message
    await tap_to_goal(host, "ann", table, (await puzzle_of(host, "ann")).goal)
    await host.tap("ann", table, "Next puzzle")
    puzzle = await puzzle_of(host, "ann")
    await tap_to_goal(host, "ann", table, puzzle.goal)
    notice = (await host.tap("ann", table, "Challenge")).message
    assert (table.ephemeral, notice.ephemeral) == (True, False)
    accepted = await host.tap("bob", notice, "Try it")
    await host.until(lambda: accepted.followups)
    await tap_to_goal(host, "bob", accepted.followups[0], puzzle.goal)
    await host.until(lambda: notice.content.endswith("Solved by ann, bob."))
    assert "-# gentle" in (await host.slash("ann", "resume")).text

    await host.slash("ann", "settings", coach=True)
    await host.slash("ann", "new", deal="100024")
    table = (await host.slash("ann", "move", LOSING)).message
    assert "Coach: 5♣ onto 6♥" in table.content
    await host.tap("ann", table, "Take it back")
    assert "3 moves · assisted" in table.content
    assert not host.errors
