"""Servers with no bot user, user installs, and the application's own settings."""

import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

from bot.service.servers import KEPT_AFTER_REMOVAL
from tests.e2e.winning import LABELS, WRITTEN
from tests.standin import ATTACH, EMBED, SEND, VIEW


def change(host, sql):
    with closing(sqlite3.connect(host.location, timeout=30)) as db, db:
        db.execute(sql)


def servers_with(host, condition):
    with closing(sqlite3.connect(host.location, timeout=30)) as db:
        return {str(id) for (id,) in db.execute(f"SELECT id FROM servers WHERE {condition}")}


async def test_a_server_without_the_bot_user_is_given_the_link_and_keeps_its_standings(host):
    bare, leaving = await host.add_server(bot_user=False), await host.add_server()
    for server in (bare, leaving):
        ann = host.user("ann", server=server)
        await host.slash(ann, "daily")
        await host.slash(ann, "resign")
    admin = host.user("admin", admin=True, server=bare)
    told = (await host.slash(admin, "setup", channel=bare.channel_id)).text
    link = urlsplit(told.partition("(<")[2].partition(">)")[0])
    query = {key: value for key, (value,) in parse_qs(link.query).items()}
    assert "bot user" in told
    assert "Daily post: off" in told
    assert query["client_id"] == host.bot.id
    assert set(query["scope"].split()) == {"bot", "applications.commands"}
    assert int(query["permissions"]) & (VIEW | SEND | ATTACH | EMBED) == VIEW | SEND | ATTACH

    await host.remove_bot(leaving)
    await host.until(lambda: servers_with(host, "removed_at IS NOT NULL") == {leaving.id})
    table = await host.begin(host.user("cy", server=leaving))  # under her own install
    assert (await host.tap(host.user("dee", server=leaving), table, LABELS[0])).message.ephemeral
    await host.stop()
    assert servers_with(host, "removed_at IS NOT NULL") == {leaving.id}
    ago = KEPT_AFTER_REMOVAL + 3600
    change(host, f"UPDATE servers SET seen_at = seen_at - {ago}, removed_at = removed_at - {ago}")
    await host.start()
    await host.until(lambda: leaving.id not in servers_with(host, "TRUE"))

    assert "ann" in (await host.slash(admin, "leaderboard")).text
    assert servers_with(host, "removed_at IS NULL") == {bare.id}
    assert not host.errors


async def test_after_a_long_pause_no_request_is_sent_that_is_known_to_fail(host):
    brought, bare = await host.add_server(installed=False), await host.add_server(bot_user=False)
    players = {
        "user install": host.user("ann", server=brought),
        "no bot user": host.user("bob", server=bare),
        "private": host.user("cy"),
        "server": host.user("dee"),
        "direct message": host.user("eve", dm=True),
    }
    await host.slash("cy", "settings", private=True)
    old = {place: await host.begin(player) for place, player in players.items()}
    await host.until(lambda: host.log.count("/new user=") == len(players))
    host.expire_tokens()
    change(host, "UPDATE sent_messages SET token_at = token_at - 16 * 60")

    for player in players.values():
        await host.slash(player, "move", WRITTEN[0])
    await host.stop()

    assert not host.errors
    removed = {place for place, table in old.items() if table.id not in host.messages}
    assert removed == {"server", "direct message"}


async def test_it_runs_with_user_installs_off_and_help_has_the_hosts_whole_link(idle_host):
    host, link = idle_host, "https://example.org/privacy?" + "a_b" * 120
    host.user_install = False
    await host.start(env={"ALLEYS_PRIVACY_URL": link})

    assert all(command["integration_types"] == [0] for command in host.commands[None])
    helped = (await host.slash("ann", "help")).message
    assert link in helped.content or link in helped.links
    assert not host.errors


async def test_a_refused_sync_names_the_setting_to_change(idle_host):
    idle_host.inject(400, "PUT", code=50035)
    await idle_host.start(wait=False)

    assert await idle_host.exit_status() == 2
    assert "Installation" in idle_host.log
    assert "cannot be reached" not in idle_host.log
