"""The benchmarks' players, who would otherwise be found out of date only minutes into a run."""

from benchmarks.regulars import Regular, wins
from tests.standin.records import Answer


async def test_a_regular_wins_by_buttons_with_hints_on_the_way(host):
    player, pressed = Regular(host, "ann", wins(1)), []
    await player.deal()
    while not player.has_won:
        if len(pressed) < 3:
            await player.hint()
        pressed += await player.tap_move()

    record = await host.stored("ann")
    assert (record.won, record.result.assisted) == (True, True)
    assert {reply.kind for reply in pressed} <= {Answer.UPDATE, Answer.DEFERRED_UPDATE}
