"""A stand-in for Discord, REST and gateway, that drives real bot processes over loopback.

    async with StandIn() as d:
        await d.launch([sys.executable, "-m", "mybot"], env={"DATABASE": "games.db"})
        reply = await d.slash("ann", "move", "3 f")
        reply = await d.press("ann", reply.message, "undo")  # or autocomplete, submit_modal
        print(reply.text, reply.ack_ms, reply.calls, reply.message.files[0].data)
        await d.slash(d.user("bob", dm=True), "new")  # or d.user("mod", admin=True)
        d.inject(429, "/callback")
        await d.stop()  # messages outlive the bot, so launch it again and press on
        assert not d.errors

Asking for something that no Discord client could do raises `Misuse`. Every request that was
refused, unmodelled routes included, is listed in `d.errors`; injected faults and the global rate
limit (counted in `d.rate_limited`) are not.

Servers. There is one to begin with, `d.server`, and users act there unless told otherwise.

    club = await d.add_server()  # installed=False: only its users have the app
    await d.slash(d.user("ann", server=club), "daily")
    await d.set_bot_permissions(VIEW | SEND, club)
    await d.delete_message(d.posts[-1].message)
    await d.delete_channel(club.channel_id)  # add_channel(club) gives it another
    await d.remove_bot(club)

Installs. Without a bot user a server has the commands, but sends no events and refuses channel
routes, and the app holds only those of `everyone_permissions` that an answer can use.

    bare = await d.add_server(bot_user=False)  # until add_bot(bare)
    d.user_install = False  # the application's setting; commands that ask for it are refused

A press on a message that came from a user install names the user who installed the app as the
install's owner, whoever presses, and so does a press on any message that answered that press.

Members. `d.user` returns a changed copy, so "ann" alone stays as she was.

    mod = d.user("mod", permissions=MANAGE_MESSAGES, nick="Maud")  # on top of @everyone's
    d.allow_command("setup", mod)  # an admin's override under Integrations
    taro = d.user("taro", global_name="山田太郎")  # shown wherever he has no nickname
    d.force_private(mod)  # in servers, her answers and follow-ups are ephemeral and flagged so

Roles. The bot gives and takes those below its own, at `BOT_POSITION`, if it has `MANAGE_ROLES`.
It hears of changes to a role, but not of who holds it. `admin=True` gives no role, and so no rank.

    crown = await d.add_role("Champion")  # or position=, permissions=, mentionable=, managed=
    crown.holders.add(mod.id)  # given by hand
    await d.slash(mod, "setup", champion_role=crown)  # or d.pick(mod, message, crown) in a select
    await d.edit_role(crown, position=BOT_POSITION + 1)  # 50013; after delete_role, 10011
    d.leave(mod)  # 10007

Pings. `pinged` is whom a message notified as it was sent. An ephemeral message notifies nobody, nor
does an edit. Filling in a deferral's "thinking…" is an edit, even by a follow-up. A role is
notified only if it is mentionable, or the bot has Mention Everyone.

    assert d.posts[-1].message.pinged == {mod.id}  # `links` has the link buttons' addresses

Direct messages. A DM's channel has an id of its own, and is unknown until somebody opens it.

    assert d.posts[-1].channel_id == d.dm_channel(mod)
    d.refuse_dms(mod)  # 50007
    d.limit_dm_opens(5, seconds=60)  # 40003; `d.dm_opens` has the time of each that was accepted

Threads. A post, or a user acting there, opens an archived thread again unless it is locked. With
`START_THREADS` the bot can start one under a message, whose id it takes.

    thread = await d.add_thread(club)  # or archived=True, locked=True
    await d.slash(d.user("mod", admin=True, channel_id=thread), "setup", channel=thread)
    await d.archive_thread(thread)  # d.threads[thread].archived; edits now give 50083

Trouble.

    d.inject(403, "POST /channels", code=40333)
    d.inject(429, "PATCH", code=20028, retry_after=1140, times=99)  # with Discord's headers
    d.clear_faults()  # what is left of those
    d.bar_uploads(club)  # 400001 for any file, until barred=False; the bot may answer again
    d.forget_nonces()  # a post with an earlier one's nonce is now a second post
    d.upload_bits_per_second = 5e6  # for each request, while its three seconds run
    with d.outage(club): ...  # a bot that starts meanwhile knows only the server's id
    d.expire_tokens()  # 50027 from now on

Where Discord's documentation is silent, the stand-in assumes that a token reaches its original
response by numeric id as well as by @original, that an unsupported install is refused with 50035,
that a post to a locked thread gets 50083 if it is archived and 160005 if not, and that 400001 comes
with status 403 and 40003 with 400. A change of roles looks for the member first, then the role,
then the permission.

Time. Waits last `PATIENCE_SECONDS`, so that a busy machine only slows a test down. One that is not
about Discord's three seconds can set `answer_seconds` to that too. `StandIn(clock=...)` lets a test
move the time by which rate limits and nonces pass.

Several processes. Events go to the shard of their server, and DMs to shard 0.

    async with StandIn(shards=2) as d:
        first = await d.launch(argv, env=..., shards=[0], ports=[postgres_port])
        second = await d.launch(argv, env=..., shards=[1], ports=[postgres_port])
        far = await d.add_server(shard=1)
        await d.drop_gateway(shard=1)  # resume=False makes it identify afresh
        await d.stop(signal.SIGKILL, second)

An interaction cut off by the end of its process returns at once with `kind` None, and one for a
shard that nobody holds raises `Offline`. discord.py waits five seconds before every identify but a
process's first, so one shard to a process is quickest.

Load. `StandIn(settle=0, history=5000, keep_files=False)` returns as soon as the bot has answered
and runs in bounded memory. `d.usage()` gives the bot's CPU seconds and resident memory.

The guard. `redirect/sitecustomize.py` runs before the bot and before each Python child of it. It
allows no IP connection except to 127.0.0.1 on the stand-in's port and on `ports`, and it alone
supplies DISCORD_TOKEN. A program that would not load it is not started.
"""

from .driver import StandIn
from .limits import TOKEN
from .permissions import (
    ADMIN,
    ATTACH,
    EMBED,
    HISTORY,
    MANAGE_MESSAGES,
    MANAGE_ROLES,
    MANAGE_SERVER,
    MANAGE_THREADS,
    SEND,
    SEND_IN_THREADS,
    START_THREADS,
    USUAL,
    VIEW,
)
from .records import (
    BOT_POSITION,
    PATIENCE_SECONDS,
    File,
    Message,
    Misuse,
    Offline,
    Post,
    Reply,
    Role,
    Server,
    Thread,
    User,
)
from .rest import ANSWER_LOST, HANG_UP
from .usage import Usage, usage_of

__all__ = [
    "ADMIN",
    "ANSWER_LOST",
    "ATTACH",
    "BOT_POSITION",
    "EMBED",
    "HANG_UP",
    "HISTORY",
    "MANAGE_MESSAGES",
    "MANAGE_ROLES",
    "MANAGE_SERVER",
    "MANAGE_THREADS",
    "PATIENCE_SECONDS",
    "SEND",
    "SEND_IN_THREADS",
    "START_THREADS",
    "TOKEN",
    "USUAL",
    "VIEW",
    "File",
    "Message",
    "Misuse",
    "Offline",
    "Post",
    "Reply",
    "Role",
    "Server",
    "StandIn",
    "Thread",
    "Usage",
    "User",
    "usage_of",
]
