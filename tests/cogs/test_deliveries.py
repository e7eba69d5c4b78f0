"""Posts and reminders through Discord's refusals, and what is left of a server that has gone."""

import sqlite3
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.model.outbox import Shards
from bot.model.players import Caller
from bot.modes.daily.post_faults import Cause, PostFault
from bot.modes.daily.reminders import Reminders
from bot.modes.daily.server_setup import ServerSetup
from bot.modes.daily.store.reminders import Membership
from bot.modes.race.values import RaceKind
from bot.service.outbox import Outbox
from bot.service.servers import KEPT_AFTER_REMOVAL
from bot.store import outbox
from bot.store.database import Unavailable
from cogs.ui import loops
from cogs.ui import outbox as dispatching
from tests.cogs.test_dispatcher import refusal
from tests.dailies import reach
from tests.standin import PATIENCE_SECONDS

EVENING = 1_772_578_800  # 23:00 UTC on a Tuesday, when a reminder waits no longer for a habit
SENDING = ("POST", "/channels/*/messages")


@pytest.fixture
async def club(club, clock, monkeypatch):
    """The bot's clock stands at the hour for reminders, and `sent` has its unasked messages."""
    bot, club.sent, club.opened = club.env.bot, [], []
    post, create_dm = bot.editor.post, bot.create_dm

    async def noted_post(server_id, channel_id, reply, nonce):
        sent = await post(server_id, channel_id, reply, nonce)
        club.sent.append(channel_id)
        return sent

    async def noted_opening(user):
        club.opened.append(club.service.now() - EVENING)
        return await create_dm(user)

    clock.advance(seconds=EVENING - club.service.now())
    monkeypatch.setattr(dispatching, "_STALLED_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(bot.editor, "post", noted_post)
    monkeypatch.setattr(bot, "create_dm", noted_opening)
    monkeypatch.setattr(bot.pacer, "_gap", 0)
    return club


async def later(club, clock, seconds):
    clock.advance(seconds=seconds)
    await club.deliver()


async def ask_for_post(club):
    await club.service.setup.set_up(club.guild.id, channel_id=club.channel.id, post=True)


async def ask_for_reminders(club, *members):
    for member in members or [club.ann]:
        await club.service.players.prefer(Caller(member.id, "A", club.guild.id), remind=True)


async def daily_result(club):
    await club.slash("daily")
    return (await club.slash("resign")).response


@pytest.mark.parametrize("ask", [ask_for_post, ask_for_reminders])
@pytest.mark.parametrize(("status", "sent"), [(500, [0, 1, 1]), (400, [0, 0, 0])])
async def test_only_a_lasting_refusal_costs_a_day(club, clock, ask, status, sent):
    club.env.inject_error(*SENDING, status=status)
    await ask(club)
    for count in sent:
        await later(club, clock, 60)
        assert len(club.sent) == count
    await club.next_day()
    assert len(club.sent) == sent[-1] + 1


@pytest.mark.parametrize(
    ("ask", "owner", "write"),
    [
        (ask_for_post, ServerSetup, "mark_posted"),
        (ask_for_reminders, Reminders, "mark_sent"),
        (ask_for_post, Outbox, "settle"),
    ],
)
async def test_a_full_disk_doubles_nothing(club, clock, monkeypatch, caplog, ask, owner, write):
    faults, stored = [Unavailable("The disk is full.")] * 3, getattr(owner, write)

    async def failing(*arguments):
        if faults:
            raise faults.pop()
        await stored(*arguments)

    monkeypatch.setattr(owner, write, failing)
    monkeypatch.setattr(loops, "_SECONDS_BETWEEN_WRITES", 0)
    await ask(club)
    for _ in range(2):
        await later(club, clock, 600)
    assert len(club.sent) == 1
    assert caplog.text.count("has yet to be noted") == 3


async def test_a_post_is_edited_only_for_news_and_at_most_once_a_minute(club, clock, monkeypatch):
    edits, edit = [], club.env.bot.editor.edit
    monkeypatch.setattr(club.env.bot.editor, "edit", lambda *a: edits.append(a) or edit(*a))
    await ask_for_post(club)
    for _ in range(2):
        await later(club, clock, 61)
    assert edits == []
    for who in (club.ann, club.bob):
        await club.slash("daily", who)
        await club.slash("resign", who)
    await later(club, clock, 60)
    assert "**Today** · 1 player" in club.public()[0].content
    await later(club, clock, 1)
    assert "**Today** · 2 players" in club.public()[0].content


@pytest.mark.parametrize(("status", "code", "times"), [(404, 10008, 1), (403, 50001, 2)])
async def test_a_post_that_is_gone_is_left_and_a_barred_one_is_tried_once_for_each_news(
    club, clock, monkeypatch, status, code, times
):
    tries = []

    async def refused(*_):
        tries.append(code)
        raise refusal(status, code)

    await ask_for_post(club)
    await club.deliver()
    monkeypatch.setattr(club.env.bot.editor, "edit", refused)
    for who in (club.ann, club.bob):
        await club.slash("daily", who)
        await club.slash("resign", who)
        await later(club, clock, 61)
    assert tries == [code] * times


async def test_a_result_that_comes_while_the_post_is_being_sent_is_added(club, clock, monkeypatch):
    post, ann = club.env.bot.editor.post, Caller(club.ann.id, "ann", club.guild.id)

    async def overtaken(*arguments):
        await reach(club.service, ann, 4)
        return await post(*arguments)

    monkeypatch.setattr(club.env.bot.editor, "post", overtaken)
    await ask_for_post(club)
    for _ in range(2):
        await later(club, clock, 61)
    assert "**Today** · 1 player" in club.public()[0].content


async def test_where_uploads_are_barred_the_post_has_the_text_table_and_keeps_it(club, clock):
    club.env.inject_error(*SENDING, status=403, code=400001)
    await ask_for_post(club)
    await club.slash("daily")
    await club.slash("resign")
    await later(club, clock, 61)
    (post,) = club.public()
    assert "```" in post.content
    assert "**Today** · 1 player" in post.content
    assert not post.attachments


async def test_nothing_is_sent_for_a_server_without_the_bots_user(club, clock, monkeypatch):
    with monkeypatch.context() as absent:
        absent.setattr(club.env.bot, "get_guild", lambda _: None)
        await ask_for_post(club)
        await ask_for_reminders(club)
        await club.deliver()
    assert club.sent == []
    await club.service.setup.resume_posts(club.guild.id)
    await club.deliver()
    assert club.sent == [club.channel.id]
    await later(club, clock, 600)
    assert len(club.sent) == 2


async def test_40_reminders_open_slowly_back_off_and_keep_their_channels(club, clock):
    await ask_for_reminders(club, *(club.join(f"member{n}") for n in range(40)))
    club.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    for _ in range(200):
        await club.deliver()
        clock.advance(seconds=2)
    gaps = [second - first for first, second in pairwise(club.opened)]
    assert len(club.sent) == len(set(club.sent)) == 40
    assert (gaps[0] >= 60, gaps[1] >= 120, min(gaps) >= 3) == (True, True, True)

    await club.next_day()
    assert (len(club.sent), len(club.opened)) == (80, 42)


async def test_a_channel_that_discord_no_longer_knows_is_opened_again(club):
    await ask_for_reminders(club)
    await club.service.reminders.save_dm_channel(club.ann.id, 404)
    await club.deliver()
    assert len(club.opened) == len(club.sent) == 1


@pytest.mark.parametrize(
    ("by_another_process", "options"), [(False, {}), (True, {}), (False, {"remind": True})]
)
async def test_a_refused_reminder_is_told_of_once_at_the_next_command(
    club, clock, by_another_process, options
):
    async def told(who, **options):
        answer = await club.slash("settings", who, **options)
        return [m.ephemeral for m in answer.followups if "would not deliver" in m.content]

    club.env.inject_error(*SENDING, status=403, code=50007)
    await club.slash("settings", remind=True)
    assert not (await club.service.players.preferences(Caller(club.ann.id, ""))).remind
    if by_another_process:
        club.env.bot.get_cog("RemindersCog")._checked.add(club.ann.id)
        clock.advance(seconds=600)
    assert await told(club.bob) == []
    assert await told(club.ann, **options) == [True]
    clock.advance(seconds=600)
    assert await told(club.ann) == []


async def test_a_new_channel_that_is_unknown_is_not_opened_over_and_over(club, clock):
    club.env.inject_error(*SENDING, status=404, code=10003)
    await ask_for_reminders(club)
    for _ in range(2):
        await later(club, clock, 60)
    assert len(club.opened) == 1


async def test_a_refusal_that_another_process_has_told_of_is_not_told_again(club):
    await club.service.reminders.mark_refused(club.ann.id)
    await club.service.reminders.refusal_told(club.ann.id)
    assert not (await club.slash("help")).followups


async def test_a_stop_after_forget_stores_nobody(club, sqlite_location):
    promise = (await club.press_behind_more(await daily_result(club), "Remind me")).response
    await club.service.players.forget(Caller(club.ann.id, "ann"))
    await club.press(promise, "Stop reminders")
    assert "players" not in holding(sqlite_location, [club.ann.id])


async def test_no_reminder_is_promised_without_the_bots_user(club, monkeypatch):
    result = await daily_result(club)
    absent = SimpleNamespace(get_guild=lambda _: None)
    monkeypatch.setattr(club.env.bot.get_cog("RemindersCog"), "bot", absent)
    answer = await club.press_behind_more(result, "Remind me")
    assert "cannot remind you" in answer.response.content


async def test_only_an_admin_is_told_that_posts_have_stopped(club):
    await club.service.setup.stop_posts(club.guild.id, PostFault(Cause.DELETED, club.channel.id))
    assert not (await club.slash("help")).followups
    assert "has stopped" in (await club.slash("help", club.admin)).followups[0].content


async def test_the_offer_of_a_post_is_no_use_to_one_who_is_no_longer_an_admin(club):
    (offer,) = (await club.slash("daily", club.admin)).followups
    club.env.backend.guilds[club.guild.id].members[club.admin.id].role_ids.clear()
    answer = await club.press(offer, "Post it here", club.admin)
    assert "needs Manage Server" in answer.response.content


async def test_a_token_that_discord_has_ended_early_gives_way_to_the_channel(club, clock):
    await club.slash("race")
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    before = club.public()[0].attachments[0].description
    async with club.service.database.read() as db:
        (race_id,) = await outbox.pending(db, RaceKind.RESULT)
    await club.service.races.join(Caller(club.bob.id, "Roberta", club.guild.id), race_id)
    for _ in range(2):
        await later(club, clock, 10)
    assert club.public()[0].attachments[0].description != before


def holding(location, ids):
    """Return the tables that have any of these ids in any column."""
    with closing(sqlite3.connect(location)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        rows = {name: str(db.execute(f"SELECT * FROM {name}").fetchall()) for name in names}
    return {name for name, text in rows.items() if any(str(id) in text for id in ids)}


async def only_a_shared_table(club):
    await club.slash("together", deal="100024")
    await club.slash("move", move="3 f")


async def only_a_race(club):
    await club.press((await club.slash("race")).response, "Join", club.bob)


async def everything(club):
    await club.slash("setup", club.admin, channel=club.channel, hour=0)
    await club.slash("settings", remind=True)
    await club.slash("daily")
    await club.win()
    for command in ("leaderboard", "stats", "puzzle", "new"):
        await club.slash(command)
    await only_a_race(club)
    await only_a_shared_table(club)
    await ask_for_reminders(club, club.bob)
    await club.service.reminders.prepare(Membership(club.bob.id, club.guild.id))  # left unsent
    game = await club.stored()
    await club.service.messages.claim_replay(game.record.id, club.channel.id, "", club.guild.id)


@pytest.mark.parametrize("use", [only_a_shared_table, only_a_race, everything])
async def test_no_row_names_a_server_or_its_channel_a_week_after(club, clock, sqlite_location, use):
    await use(club)
    ids = (club.guild.id, club.channel.id)
    await club.service.servers.mark_removed(club.guild.id)
    assert "servers" in holding(sqlite_location, ids)
    clock.advance(seconds=KEPT_AFTER_REMOVAL)
    await club.service.servers.tidy(Shards(), {})
    assert holding(sqlite_location, ids) == set()
