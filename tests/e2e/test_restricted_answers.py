"""A player's own tables where Discord bars uploads, or makes every answer private."""

import sqlite3
from contextlib import closing

from bot.engine.position import write_moves
from bot.modes.learn.catalogue import puzzle_by_id
from bot.render.text import text_table
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import DEAL, WRITTEN

FORGETFUL = {"cogs.ui.uploads._BARRED_SECONDS": 0}
"""Every answer then meets the bar as the first one does."""


async def finish(host, who):
    await host.begin(who)
    await host.slash(who, "move", ", ".join(WRITTEN[:3]))
    return (await host.slash(who, "resign")).message


async def solve_puzzle(host, who):
    await host.slash(who, "puzzle")
    puzzle = puzzle_by_id(int((await host.stored(who)).mode_state))
    return (await host.slash(who, "move", write_moves(puzzle.solution))).message


def public(host):
    return {message.id for message in host.messages.values() if not message.ephemeral}


async def test_where_uploads_are_barred_every_answer_is_text_and_no_replay_is_help(
    idle_host, monkeypatch
):
    host = await start_unhurried(idle_host, monkeypatch, FORGETFUL)
    host.bar_uploads(host.server)

    async def is_text_table(reply):
        position = (await host.stored("ann")).game.position
        return text_table(position) in reply.message.content and not reply.message.files

    for command in ("learn", "puzzle", "daily", "together"):
        assert await is_text_table(await host.slash("ann", command)), command
    assert await is_text_table(await host.slash("ann", "new", deal=DEAL))
    assert await is_text_table(await host.slash("ann", "move", WRITTEN[0]))
    for command in ("undo", "redo", "resume", "table"):
        assert await is_text_table(reply := await host.slash("ann", command)), command
    for label in ("Undo", "Redo"):
        assert await is_text_table(await host.tap("ann", reply.message, label)), label
    table = (await host.slash("ann", "resign")).message
    await host.tap("ann", table, "More")

    before = public(host)
    refused = [await host.slash("ann", "replay", line) for line in ("my game", "the solver's line")]
    refused.append(await host.tap("bob", table, "Replay"))
    for reply in refused:
        await host.until(lambda r=reply: "Discord bars that here" in r.text)
    await host.until(lambda: public(host) <= before)
    assert "assisted" not in (await host.slash("ann", "retry")).text
    assert "assisted" not in (await host.begin("bob")).content

    await host.slash("ann", "resign")
    history = (await host.slash("ann", "history")).message
    assert DEAL in (await host.tap("ann", history, "Export 1")).text
    assert "```" in (await host.slash("ann", "review")).text
    assert await is_text_table(await host.slash("ann", "retry"))
    assert await is_text_table(await host.slash("ann", "hint"))
    assert "solitaire" in (await host.slash("ann", "help")).text
    assert "**ann**" in (await host.slash("ann", "stats")).text
    notice = await host.tap("ann", await solve_puzzle(host, "ann"), "Challenge")
    assert "challenges the channel" in notice.text and "```" in notice.text

    host.bar_uploads(host.server, barred=False)
    table = await finish(host, "cy")
    await host.tap("cy", table, "More")
    assert (await host.tap("dee", table, "Replay")).message.files
    await host.until(lambda: f"button replay user={host.user('dee').id} ok" in host.log)
    assert "assisted" in (await host.begin("dee")).content


async def test_what_only_its_player_would_see_is_withdrawn(host):
    ann = host.user("ann")
    await finish(host, ann)
    solved = await solve_puzzle(host, ann)
    stats = (await host.slash(ann, "stats")).message
    host.force_private(ann)
    before = public(host)

    for message, label in ((solved, "Challenge"), (stats, "Show to the channel")):
        reply = await host.tap(ann, message, label)
        await host.until(lambda r=reply: "withdrawn" in r.text)
    texts = [message.content for message in host.messages.values()]
    assert not [
        text for text in texts if "challenges the channel" in text or "Puzzle rating" in text
    ]
    replay = (await host.slash(ann, "replay")).message
    assert (replay.files[0].filename, replay.ephemeral) == ("replay.gif", True)
    assert public(host) <= before
    await host.stop()
    with closing(sqlite3.connect(host.location)) as db:  # so nothing counts as shown already
        for table in ("challenges", "public_replays"):
            assert db.execute(f"SELECT * FROM {table}").fetchall() == []
