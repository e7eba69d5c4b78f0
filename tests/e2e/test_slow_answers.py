"""An answer that takes long is deferred, and is as public or private as a quick one."""

import asyncio
import sqlite3
from contextlib import closing

from tests.e2e.host import shows
from tests.e2e.unhurried import DEFER_AFTER, start_unhurried
from tests.e2e.winning import LABELS, WRITTEN, after
from tests.standin.records import Answer


async def test_deferred_answers(idle_host, monkeypatch):
    host = await start_unhurried(idle_host, monkeypatch)
    pressed = await host.begin("presser")
    await host.slash("shy", "settings", private=True)
    for who in ("open", "shy", "wrong"):
        await host.begin(who)
    await host.stop()
    await start_unhurried(host, monkeypatch, {DEFER_AFTER: 0, "cogs.ui.bot._SLOW_SECONDS": 0})
    seen = len(host.requests)
    host.inject(403, "DELETE")  # a message that stays is no reason for an apology

    with closing(sqlite3.connect(host.location, timeout=30)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        asking = asyncio.gather(
            host.slash("open", "move", WRITTEN[0]),
            host.slash("shy", "move", WRITTEN[0]),
            host.slash("wrong", "move", "1 f"),
            host.tap("presser", pressed, LABELS[0]),
        )
        await host.until(lambda: len(host.requests) == seen + 4)
    public, private, refused, press = await asking
    await host.stop()

    assert {public.kind, private.kind, refused.kind} == {Answer.DEFERRED_MESSAGE}
    assert press.kind == Answer.DEFERRED_UPDATE
    (table,) = public.followups
    assert [shown.ephemeral for shown in (table, pressed, private.message)] == [False, False, True]
    assert all(shows(shown, after(1)) for shown in (table, pressed, private.message))
    assert refused.message.ephemeral
    assert not (private.followups or refused.followups or press.followups)
    assert "(slow)" in host.log
    assert not host.errors
