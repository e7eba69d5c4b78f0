"""A channel's members at a shared table or in a race, on the real process."""

from bot.engine.play_words import choice_label
from bot.modes.together import store as together
from bot.store import games
from tests.e2e.host import opened, shows
from tests.standin.limits import TOKEN_SECONDS


def public(host, channel_id=None):
    here = channel_id or host.channel_id
    return [m for m in host.messages.values() if m.channel_id == here and not m.ephemeral]


async def settled_table(host, channel_id=None):
    """The channel's one message, once the one before it has been deleted."""
    await host.until(lambda: len(public(host, channel_id)) == 1)
    return public(host, channel_id)[0]


async def stored_table(host):
    """The game of the only shared table that there has been, and what is kept beside it."""
    async with opened(host.location) as database, database.read() as db:
        (row,) = await db.all("SELECT game_id FROM shared_tables")
        record, _ = await games.load(db, row["game_id"], 0)
        return record.game, (await together.load(db, record.id))[0]


async def press_play(host, who, table, play):
    """Make a play by the shared table's buttons, and wait until the table has changed."""
    before = set(table.controls)
    await host.tap(who, table, choice_label(play))
    await host.until(lambda: set(table.controls) != before)


async def type_play(host, who, play):
    """Type a play, again if it came so soon after the last that it was taken for unseen."""
    if "nothing was played" in (await host.slash(who, "move", str(play))).text:
        await host.slash(who, "move", str(play))


async def showing(host, position, channel_id=None):
    await host.until(lambda: [shows(m, position) for m in public(host, channel_id)] == [True])


async def change(host, *statements):
    async with opened(host.location) as database, database.write(0) as db:
        for sql in statements:
            await db.run(sql)


async def quarter_of_an_hour_passes(host):
    """Age every token, for Discord and in the bot's records."""
    older = f"SET token_at = token_at - {TOKEN_SECONDS:.0f}"
    await change(host, f"UPDATE sent_messages {older}")
    host.expire_tokens()


async def deadline_passes(host):
    await change(
        host,
        "UPDATE races SET ends_at = ends_at - 60 * minutes",
        "UPDATE outbox SET due_at = 0 WHERE kind = 'result'",
    )
