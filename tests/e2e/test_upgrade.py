"""The real process carries on from a database that the last release wrote."""

import shutil
import sqlite3
import time
from contextlib import closing

from bot.engine.position import write_moves
from tests.e2e.channel import deadline_passes, public, stored_table
from tests.e2e.host import damage
from tests.e2e.unhurried import start_unhurried
from tests.players import ANN, SERVER, winning_line
from tests.store.write_fixture import DEE, EVE, FIXTURES


def install(host, post_channel):
    """Move the fixture's club to the stand-in's server, with a race's result and a post due."""
    shutil.copyfile(FIXTURES / "schema-6.sqlite", host.location)
    with closing(sqlite3.connect(host.location)) as db, db:
        columns = db.execute(
            """SELECT tables.name, columns.name FROM sqlite_master AS tables,
            pragma_table_info(tables.name) AS columns WHERE columns.name LIKE '%id'"""
        ).fetchall()
        for old, new in {SERVER: host.guild_id, 70: post_channel, 80: host.channel_id}.items():
            for table, column in columns:
                db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (int(new), old))
        db.execute("UPDATE servers SET hour = 0, level = 'easy'")
        for table, column in (("races", "ends_at"), ("shared_tables", "last_turn_at")):
            db.execute(f"UPDATE {table} SET {column} = ?", (int(time.time()) - 60,))


async def win(host, who):
    line = winning_line((await host.stored(who)).game.position)
    return (await host.slash(who, "move", write_moves(line))).message


async def said(host, words, channel_id=None):
    """The one public message that has these words, once there is one."""

    def found():
        return [message for message in public(host, channel_id) if words in message.content]

    await host.until(found)
    (message,) = found()
    return message


async def test_a_daily_a_race_and_a_shared_table_are_played_on_it(idle_host, monkeypatch):
    host = idle_host
    install(host, post_channel := await host.add_channel(host.server))
    ann, dee, eve = (host.user(each.name, id=str(each.id)) for each in (ANN, DEE, EVE))
    await start_unhurried(host, monkeypatch)
    await said(host, "**Eve** wins the race")

    await host.tap(ann, await said(host, "three quick puzzles", post_channel), "Deal")
    assert "You won" in (await win(host, ann)).content
    ranking = (await host.slash(ann, "leaderboard")).message
    assert "(you) · **52** · won in" in ranking.content
    await host.tap(ann, ranking, "All time")  # from the menu of periods
    assert "Daily leaderboard · All time" in ranking.content
    assert "(you) · **156** · 3 days" in ranking.content

    board = (await host.slash(dee, "race")).message
    for racer in (dee, eve):
        await host.tap(racer, board, "Join")
    await win(host, dee)
    await deadline_passes(host)
    await said(host, "**Dee** wins the race")

    await host.slash(eve, "together")
    game, _ = await stored_table(host)
    assert write_moves(game.moves) == "3 f, 4 f"
    await host.slash(eve, "move", str(winning_line(game.position)[0]))
    assert (await stored_table(host))[0].move_count > game.move_count

    await host.stop()
    assert not (host.errors or damage(host.location))
