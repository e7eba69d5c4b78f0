"""Replays are slow to draw and large to send."""

import asyncio
import signal

from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import WRITTEN
from tests.standin.records import LOADING, Answer

STUCK_WORKER = {"bot.service.replay_renderer._set_up": signal.pause}


async def finish(host, who):
    await host.begin(who)
    await host.slash(who, "move", ", ".join(WRITTEN[:3]))
    await host.slash(who, "resign")


def replays(host):
    return [m for m in host.tables() if m.files[0].filename == "replay.gif"]


async def test_a_replay_defers_at_once_as_public_or_private_as_it_will_be(idle_host, monkeypatch):
    host = await start_unhurried(idle_host, monkeypatch)
    await host.slash("shy", "settings", private=True)
    for who in ("open", "shy", "unlucky"):
        await finish(host, who)
    public = await host.slash("open", "replay")
    private, again = await asyncio.gather(host.slash("shy", "replay"), host.slash("open", "replay"))

    for reply, hidden in ((public, False), (private, True), (again, True)):
        assert reply.kind == Answer.DEFERRED_MESSAGE
        assert (reply.original.ephemeral, reply.followups) == (hidden, [])
        assert reply.original in replays(host)

    host.inject(413, "PATCH", code=40005)
    refused = await host.slash("unlucky", "replay")
    await host.until(lambda: refused.original.id not in host.messages)
    (apology,) = refused.followups
    assert apology.ephemeral
    assert not (await host.slash("unlucky", "replay")).message.ephemeral
    assert not host.errors


async def test_sigterm_with_replays_pending_answers_everyone_and_logs_no_error(
    idle_host, monkeypatch
):
    host = await start_unhurried(idle_host, monkeypatch, STUCK_WORKER)
    players = [f"player{number}" for number in range(8)]
    for who in players:
        await finish(host, who)
    asked = asyncio.gather(*(host.slash(who, "replay") for who in players))

    def thinking():
        return [message for message in host.messages.values() if message.flags & LOADING]

    await host.until(lambda: len(thinking()) == len(players))

    assert await host.stop() == 0  # and not killed for being late

    for reply in await asked:
        (answer,) = [m for m in (reply.original, *reply.followups) if m.id in host.messages]
        assert answer.ephemeral and "again" in answer.content
    assert not (thinking() or host.errors)
    assert "ERROR" not in host.log
    assert "Warning" not in host.log
