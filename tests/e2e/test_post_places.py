"""Where the morning post can stand, who may set it up, and which faults end it."""

from bot.modes.daily.post_faults import Cause, Permission
from bot.modes.daily.store import settings
from tests.e2e.host import opened
from tests.e2e.unhurried import start_unhurried
from tests.standin import EMBED, USUAL


async def stored(host, server):
    async with opened(host.location) as database, database.read() as db:
        return await settings.load(db, int(server.id))


def posts_at(hour, channel_id, panel):
    settings = {f"Channel: <#{channel_id}>", f"Hour of the post: {hour}", "Daily post: on"}
    return settings <= set(panel.message.content.splitlines())


async def test_setup_takes_an_archived_thread_an_allowed_member_and_no_embed_links(host):
    await host.set_bot_permissions(USUAL & ~EMBED)
    thread, locked = await host.add_thread(), await host.add_thread(archived=True, locked=True)
    host.allow_command("setup", "mod")
    assert posts_at("09:00", thread, await host.slash("mod", "setup", channel=thread))

    await host.archive_thread(thread)
    assert posts_at("22:00", thread, await host.slash("mod", "setup", hour=22))
    await host.slash("mod", "setup", post=False)
    assert posts_at("22:00", thread, await host.slash("mod", "setup", channel=thread))

    told = await host.slash("mod", "setup", channel=locked)
    assert "**Manage Threads**" in told.text
    assert posts_at("22:00", thread, told)
    assert not host.errors


async def test_a_passing_refusal_during_setup_leaves_the_post_on(host):
    thread, admin = await host.add_thread(archived=True), host.user("admin", admin=True)
    await host.slash(admin, "setup", channel=thread, hour=23)
    host.inject(403, f"GET /channels/{thread}", times=2, code=40333)

    await host.slash(admin, "setup", hour=22)

    assert (await stored(host, host.server)).post


async def test_only_a_lasting_fault_stops_the_posts(idle_host, monkeypatch):
    host = idle_host
    names = ("archived", "passing 403", "passing 404", "locked", "deleted", "barred")
    places = {name: await host.add_server(name) for name in names}
    archived = await host.add_thread(places["archived"], archived=True)
    locked = await host.add_thread(places["locked"], archived=True, locked=True)
    places["archived"].channel_ids.insert(0, archived)
    places["locked"].channel_ids.insert(0, locked)
    await host.make_due(places.values())
    for name in ("archived", "locked"):
        del places[name].channel_ids[0]
    host.inject(403, f"POST /channels/{places['passing 403'].channel_id}", code=40333)
    host.inject(404, f"POST /channels/{places['passing 404'].channel_id}")
    await host.delete_channel(places["deleted"].channel_id)
    await host.set_bot_permissions(0, places["barred"])

    await start_unhurried(host, monkeypatch)
    await host.until(lambda: host.log.count("has its post") == 2)
    await host.until(lambda: host.log.count("gets no more posts") == 3)
    await host.until(lambda: "has no post for" in host.log)
    await host.stop()

    assert {post.channel_id for post in host.posts} == {archived, places["passing 403"].channel_id}
    settings = {name: await stored(host, server) for name, server in places.items()}
    assert [name for name, server in settings.items() if server.post] == list(names[:3])
    causes = [settings[name].fault.cause for name in names[3:]]
    assert causes == [Cause.LOCKED, Cause.DELETED, Cause.FORBIDDEN]
    assert Permission.VIEW_CHANNEL in settings["barred"].fault.missing
