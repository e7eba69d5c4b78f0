"""What a server's host sets up: the champion's role, the recap, exclusions and a tidy channel."""

import pytest

from bot.model.findings import Difficulty
from bot.modes.daily.values import DailyKind
from tests.dailies import give_shipped_puzzles
from tests.e2e.channel import public
from tests.e2e.club import Club, FileClock
from tests.standin import ADMIN, BOT_POSITION, MANAGE_MESSAGES, MANAGE_ROLES, START_THREADS, USUAL
from tests.whole import Service

RECAP, POST = "The week of", "Solitaire with every card face up"


@pytest.fixture
async def club(idle_host, warm_solver, monkeypatch):
    """A server at noon on a Sunday, with "admin" above every role, and no bot running yet."""
    host, clock = idle_host, FileClock(idle_host.folder / "clock")
    give_shipped_puzzles(monkeypatch)
    admins = await host.add_role("Admins", position=BOT_POSITION + 5, permissions=ADMIN)
    admins.holders.add(host.user("admin").id)
    await host.set_bot_permissions(USUAL | MANAGE_ROLES | START_THREADS)
    async with Service.open(host.location, solver=warm_solver, clock=clock.read) as service:
        await service.setup.set_up(int(host.guild_id), level=Difficulty.EASY)
        yield Club(host, service, clock, monkeypatch)
        await host.stop()
    assert not host.errors


async def choose(host, who, message, name):
    """Pick the option of a menu that is labelled with a member's name."""
    (option,) = [k for k, c in message.controls.items() if "menu" in c and name in c["label"]]
    return await host.press(who, message, option)


async def moderating(host, who):
    board = (await host.slash(who, "leaderboard")).message
    await host.tap(who, board, "Moderate")
    return board


async def test_the_champions_role_moves_across_a_restart_a_strike_and_a_deleted_role(club):
    host, mod = club.host, club.host.user("mod", permissions=MANAGE_MESSAGES)
    crown = await host.add_role("Champion")
    crown.holders.add(host.user("cy").id)  # given by hand
    await club.play(ann=9, bob=4, cy=9)
    await club.start()
    panel = (await host.slash("admin", "setup", channel=host.channel_id)).message
    await host.tap("admin", panel, "Champion's role")
    await host.pick("admin", panel, crown)
    assert f"Champion's role: <@&{crown.id}>" in panel.content

    club.clock.advance(days=1)  # a tie shares the first week
    await club.held_by(crown, "ann", "cy")
    await host.until(lambda: club.posted(RECAP))
    await club.play(ann=4, bob=12, dee=9)
    await host.stop()

    club.clock.advance(days=8)  # the second turned yesterday, with the bot down
    await host.start()
    await club.held_by(crown, "bob", "cy")
    await club.delivered(DailyKind.NEXT_POST)
    first, second = club.posted(RECAP)
    assert set(first.content.partition("Champions: ")[2].split(", ")) == {"ann", "cy"}
    assert "Champion: bob" in second.content
    assert "Best newcomer · dee" in second.files[0].description

    await club.play(ann=9, dee=4)
    results = await moderating(host, mod)
    await host.tap(mod, results, "Earlier day")
    await host.edit_role(crown, position=BOT_POSITION + 1)
    await host.tap(mod, results, "Remove bob")
    await host.until(lambda: "changed: too high" in host.log)
    await host.edit_role(crown, position=1)
    await club.held_by(crown, "dee", "cy")
    await host.until(lambda: "Champion: dee" in second.content)
    assert "bob" not in second.text

    await host.delete_role(crown)
    await club.has_no_champions_role()
    club.clock.advance(days=6)  # the third has no role to give
    await host.until(lambda: len(club.posted(RECAP)) == 3)
    told = await host.slash("admin", "help")
    await host.until(lambda: "The role has been deleted" in told.text)
    laurel = await host.add_role("Laurel")
    host.inject(403, "PUT /guilds", code=50013)  # as where two-factor authentication is required
    await host.slash("admin", "setup", champion_role=laurel)
    await host.until(lambda: "changed: refused" in host.log)
    laurel.holders.add(host.user("ann").id)  # so the admin gives it by hand, and it stays
    await host.slash("admin", "setup", champion_role=host.server.all_roles[host.guild_id])
    await club.held_by(laurel, "ann")
    wreath = await host.add_role("Wreath")
    await host.slash("ann", "settings", private=True)
    await host.slash("admin", "setup", champion_role=wreath)
    await club.held_by(wreath)  # in private, she is asked first
    table = await host.slash("ann", "daily")
    await host.until(lambda: table.followups)
    await host.tap("ann", table.followups[0], "Take the role")
    await club.held_by(wreath, "ann")
    await club.delivered(DailyKind.NEXT_POST)

    assert len(club.posted(RECAP)) == 3
    assert not any(f"members/{host.user('cy').id}/roles" in call for call in host.requests)
    assert not any(post.message.pinged for post in host.posts)


async def test_an_excluded_member_plays_on_unseen_and_is_put_back(club):
    host, mod = club.host, club.host.user("mod", permissions=MANAGE_MESSAGES)
    for _ in range(2):
        club.clock.advance(days=1)
        await club.play(ann=4, cheat=52)
    await club.start()
    shown = (await host.slash("ann", "leaderboard", period="all time")).message
    await host.tap("ann", shown, "Show the channel")
    await host.until(lambda: public(host))
    (board,) = public(host)
    before = board.content
    assert "🔥" in next(line for line in before.splitlines() if "cheat" in line)

    results = await moderating(host, mod)
    assert "moves typed at once" in results.content
    await choose(host, mod, results, "cheat")
    await host.until(lambda: "cheat" not in board.content)

    club.clock.advance(days=1)
    await club.play(ann=4, cheat=52)
    table = await host.slash("cheat", "daily")
    await host.until(lambda: table.followups)
    assert table.followups[0].ephemeral
    assert "taken you out of this server's rankings" in table.followups[0].content
    await host.tap("cheat", table.message, "Share")
    share = public(host)[-1]
    assert "not on the leaderboard" in share.content
    stats = await host.slash("ann", "stats", player=host.user("cheat"))
    for seen in (share.content, stats.text):
        assert not any(sign in seen for sign in ("🔥", "#1 ", "streak")), seen
    for period in ("today", "yesterday", "week", "all time"):
        ranking = (await host.slash("ann", "leaderboard", period=period)).text
        assert ("ann" in ranking, "cheat" in ranking) == (True, False)
    exported = await host.tap(mod, results, "CSV")
    assert [name in exported.message.files[0].data for name in (b"ann", b"cheat")] == [True, False]

    await host.tap(mod, results, "Members out (1)")
    await choose(host, mod, results, "cheat")
    await host.until(lambda: "cheat" in board.content)
    assert "cheat" in (await host.slash("ann", "leaderboard")).text.splitlines()[1]

    await host.slash("solo", "new")  # who has never opened a daily
    assert "\nsolo" in (await host.pick(mod, results, host.user("solo"))).text
    table = await host.slash("solo", "table")
    await host.until(lambda: table.followups)
    assert "taken you out" in table.followups[0].content


async def test_the_ping_the_thread_and_the_leaderboard_keep_to_the_games_channel(club):
    host = club.host
    players, games = await host.add_role("Players", mentionable=True), await host.add_channel()
    await club.play(ann=52, bob=52, cy=52)
    await club.start()
    tidy = {"ping_role": players, "thread": True, "stay_in_channel": True}
    await host.slash("admin", "setup", channel=games, **tidy)
    await host.until(lambda: host.posts)
    (post,) = club.posted(POST)

    with host.outage():
        await host.stop()
        await host.start()
        assert "Try again soon" in (await host.tap("ann", post, "Ping me")).text
    await host.tap("ann", post, "Ping me")
    for name in ("ann", "bob"):
        await host.tap(name, (await host.slash(name, "daily")).message, "Share")
    await club.held_by(players, "ann")
    await host.until(lambda: len(public(host, post.id)) == 2)
    assert host.threads[post.id].parent_id == games
    await host.tap("ann", post, "Ping me")
    await club.held_by(players)

    assert (await host.slash("ann", "new")).message.ephemeral
    for command in ("together", "race"):
        assert f"that is for <#{games}>" in (await host.slash("ann", command)).text
    assert not (await host.slash(host.user("cy", channel_id=post.id), "new")).message.ephemeral

    boards = []
    for name in ("ann", "bob"):
        member = host.user(name, channel_id=games)
        board = (await host.slash(member, "leaderboard")).message
        shown = await host.tap(member, board, "Show the channel")
        await host.until(lambda shown=shown: shown.followups)
        boards += shown.followups
    await host.until(lambda: public(host, games) == [post, boards[1]])

    await host.archive_thread(post.id)
    await choose(host, "admin", await moderating(host, "admin"), "ann")
    await host.until(lambda: any("not on the" in m.content for m in public(host, post.id)))
    assert host.errors.pop().startswith("50083")  # which is how the bot learns of the archiving

    host.inject(403, f"POST /channels/{post.id}", code=160005)  # the thread has been locked
    await host.tap("cy", (await host.slash("cy", "daily")).message, "Share")
    await host.until(lambda: public(host, games)[-1].content.endswith("cy"))
    assert not public(host)
    assert [(m, m.pinged) for m in host.messages.values() if m.pinged] == [(post, {players.id})]
