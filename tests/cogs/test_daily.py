import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.engine.position import write_moves
from bot.model.players import Caller
from bot.modes.daily.catch_up import CatchUpMode
from tests.cogs.club import buttons
from tests.dailies import line_to
from tests.players import winning_line


def all_of(result):
    messages = [m for m in (result.response, *result.followups) if m]
    return str([(m.content, m.components, [a.to_dict() for a in m.attachments]) for m in messages])


async def test_nothing_about_a_daily_becomes_public_or_names_its_number(club):
    elsewhere = club.env.create_guild("Elsewhere")
    there, visitor = elsewhere.create_text_channel("there"), elsewhere.add_member(club.ann.user)
    seen = [all_of(await club.slash("daily"))]
    stored = await club.stored()
    seen.append(all_of(await club.slash("move", move=str(winning_line(stored.position)[0]))))
    for who, where in ((club.ann, club.channel), (visitor, there)):
        for command in (
            *("table", "undo", "redo", "hint", "resign", "review", "replay", "history", "stats"),
            *("leaderboard", "retry", "redo"),
        ):
            result = await club.slash(command, who, where)
            assert result.ephemeral, command
            seen.append(all_of(result))
    finished = await club.slash("resign", visitor, there)
    assert (await club.press(finished.response, "Share", visitor)).ephemeral
    assert club.public() == club.public(there) == []
    assert str(stored.record.deal) not in str(seen)


async def test_in_a_dm_the_deal_explains_itself(club):
    refusal = (await club.ann.user.slash("daily", part="deal")).response
    assert "belong to a server" in refusal.content


async def test_resume_turns_back_to_the_players_own_game(club):
    await club.slash("new", deal="100024")
    await club.slash("daily")
    await club.slash("resume")
    await club.slash("move", move="3 f")
    (message,) = club.public()
    assert "A♦ home" in message.content


async def test_a_hint_warns_first(club):
    table = (await club.slash("daily")).response
    warning = (await club.press(table, "Hint")).response
    assert warning.content == (
        "After a hint, more cards earn no points: the deal's score stays at 0. "
        "It costs no streak. Take the hint?"
    )
    await club.press(warning, "Take the hint")
    assert "0 home before help" in warning.content


async def test_one_public_result_which_improving_edits_and_others_can_play_from(club):
    await club.slash("daily")
    line = winning_line((await club.stored()).position)
    await club.slash("move", move=write_moves(line[:40]))
    resigned = (await club.slash("resign")).response
    shared = (await club.press(resigned, "Share")).response
    assert " home in " in shared.content
    await club.press(resigned, "Share")
    await club.wait(20 * 60)
    await club.slash("retry")
    await club.win()
    assert [message.id for message in club.public()] == [shared.id]
    assert "won in " in shared.content
    assert "🔻 1 undo\n" in shared.content
    assert "🔥1\n" in shared.content
    assert (await club.press(shared, "Deal", club.bob)).ephemeral
    assert (await club.stored(club.bob)).record.deal == (await club.stored()).record.deal


async def test_the_leaderboard_shows_names_as_text_and_turns_between_periods(club):
    prankster = club.join("prankster", nick="@everyone **x")
    await club.slash("daily", prankster)
    await club.win(prankster)
    board = (await club.slash("leaderboard")).response
    assert "🥇 @\u200beveryone \\*\\*x · **52** · won in" in board.content
    assert "You have no result here." in board.content
    await club.press(board, "All time")
    assert "**52** · 1 day · 1 win · 🔥1" in board.content


async def test_setup_needs_manage_server_and_completes_zones(club):
    assert "setup" not in club.ann.available_commands(club.channel)
    choices = await club.admin.autocomplete(club.channel, "setup", "timezone", "new y")
    assert choices[0]["value"] == "America/New_York"
    told = await club.slash("setup", club.admin, timezone="paris", variant="citadel")
    for line in ("Time zone: Europe/Paris", "Game: Citadel", "Daily post: off"):
        assert line in told.response.content


async def test_setup_names_the_permissions_that_are_missing(club):
    barred = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.guild.default_role: barred})
    told = (await club.slash("setup", club.admin, channel=bare)).response.content
    assert "**Attach Files**" in told
    assert "Daily post: off" in told


@pytest.fixture
async def posting(club):
    await club.slash("setup", club.admin, channel=club.channel, hour=0, difficulty="easy")
    await club.wait(20)


async def test_the_morning_post_has_todays_table_and_yesterdays_podium(club, posting):
    (first,) = club.public()
    await club.ann.click(first, label="Deal")
    number = str((await club.stored()).record.deal)
    await club.win()
    await club.next_day()
    _, second = club.public()
    assert number not in first.content
    assert f"Deal {number}" in (await club.slash("table")).response.content
    assert "**Yesterday**\n🥇 ann · 52" in second.content
    assert second.attachments


async def test_the_post_the_table_and_the_leaderboard_count_down_to_the_servers_midnight(club):
    await club.slash("setup", club.admin, channel=club.channel, hour=0, timezone="Asia/Kolkata")
    await club.wait(20)
    (post,) = club.public()
    today = post.created_at.astimezone(ZoneInfo("Asia/Kolkata"))
    midnight = datetime.combine(today.date() + timedelta(days=1), time(), today.tzinfo)
    shown = [(await club.slash(command)).response for command in ("daily", "leaderboard")]
    for message in (post, *shown):
        assert f"closes <t:{midnight.timestamp():.0f}:R>" in message.content


async def test_naming_a_barred_channel_leaves_the_post_where_it_works(club, posting):
    barred = discord.PermissionOverwrite(attach_files=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.guild.default_role: barred})
    told = (await club.slash("setup", club.admin, channel=bare)).response.content
    assert f"<#{bare.id}> without: **Attach Files**" in told
    assert f"Channel: <#{club.channel.id}>\nHour of the post: 00:00" in told
    await club.next_day()
    assert (len(club.public()), club.public(bare)) == (2, [])


async def test_a_look_at_the_setup_tells_of_a_deleted_channel(club):
    gone = club.guild.create_text_channel("gone")
    await club.slash("setup", club.admin, channel=gone, hour=0)
    await club.wait(20)
    assert "cannot find" not in (await club.slash("setup", club.admin)).response.content
    await club.env.bot.get_channel(gone.id).delete()
    await club.env.settle()
    assert "cannot find the channel" in (await club.slash("setup", club.admin)).response.content


async def test_the_post_counts_the_ties_that_its_podium_has_no_room_for(club, posting):
    await club.slash("daily")
    line = winning_line((await club.stored()).position)
    for number, moves in enumerate([line] * 12 + [line[:1]]):
        player = club.join(f"player{number}")
        await club.slash("daily", player)
        await club.slash("move", player, move=write_moves(moves))
    await club.next_day()
    digest = club.public()[-1].content
    assert digest.count("🥇") == 5
    assert "\nand 7 more\n" in digest


async def test_a_lost_permission_stops_the_posts_and_the_next_admin_is_told_once(club, posting):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    for _ in range(2):
        await club.next_day()
    assert len(club.public()) == 1
    assert not (await club.slash("help")).followups
    (notice,) = (await club.slash("help", club.admin)).followups
    assert notice.ephemeral
    assert "has stopped" in notice.content
    assert not (await club.slash("help", club.admin)).followups
    await club.slash("setup", club.admin, channel=club.channel)
    await club.next_day()
    assert len(club.public()) > 1


async def test_setup_fixes_a_level_which_the_table_and_the_post_name(club):
    await club.slash("setup", club.admin, channel=club.channel, hour=0, difficulty="gentle")
    assert "Level: gentle" in (await club.slash("setup", club.admin)).response.content
    await club.wait(20)
    table = (await club.slash("daily")).response
    number = str((await club.stored()).record.deal)
    for message in (table, *club.public()):
        assert "Streets and Alleys · gentle" in message.content
        assert number not in message.content + str(message.components)
    await club.next_day()
    assert "Streets and Alleys · gentle" in club.public()[-1].content
    told = await club.slash("setup", club.admin, difficulty="by weekday")
    assert "The change begins with the next" in told.response.content
    assert "gentle on Monday" in told.response.content


async def play_to(club, who, cards):
    await club.slash("settings", who, autoplay=False)
    await club.slash("daily", who)
    line = line_to((await club.stored(who)).position, cards)
    return await club.slash("move", who, move=write_moves(line))


async def test_the_post_follows_the_players_at_most_once_a_minute(club, posting):
    (post,) = club.public()
    await club.slash("settings", club.bob, private=True)
    await play_to(club, club.ann, 4)
    await play_to(club, club.bob, 9)
    await club.wait(30)
    assert "**Today**" not in club.public()[0].content
    await club.wait(45)
    (edited,) = club.public()
    assert "**Today** · 2 players\n🥇 *private*\n🥈 ann · 4\n" in edited.content
    assert "bob" not in edited.content
    assert (edited.id, len(edited.attachments)) == (post.id, 1)
    await club.win()
    await club.wait(15)
    assert "ann · 4\n" in club.public()[0].content
    await club.wait(60)
    assert "ann · 52\n" in club.public()[0].content


@pytest.mark.parametrize(("status", "code", "caught_up"), [(404, 10008, False), (503, 0, True)])
async def test_an_edit_is_tried_again_only_if_it_can_work(club, posting, status, code, caught_up):
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await play_to(club, club.ann, 4)
    await club.wait(75)
    assert "**Today**" not in club.public()[0].content
    if not caught_up:
        await play_to(club, club.bob, 4)
    await club.wait(90)
    assert ("**Today**" in club.public()[0].content) == caught_up


async def test_yesterdays_buttons_watch_the_winner_review_and_deal_again(club, posting):
    await play_to(club, club.ann, 52)
    await play_to(club, club.bob, 4)
    number = (await club.stored()).record.deal
    await club.next_day()
    await club.next_day()
    post = club.public()[1]
    watched = (await club.admin.click(post, label="Watch the winner")).response
    assert watched.ephemeral
    assert watched.content.startswith("**ann**")
    assert [each.filename for each in watched.attachments] == ["replay.gif"]
    assert "did not play" in (await club.admin.click(post, label="Review my game")).response.content
    reviewed = (await club.bob.click(post, label="Review my game")).response
    assert reviewed.ephemeral
    assert reviewed.content.startswith("**Review** · Daily")
    puzzle = (await club.admin.click(post, label="Play yesterday's")).response
    assert "Daily #1 · Puzzle 1/3" in puzzle.content
    await club.press(puzzle, "Deal", club.admin)
    own = await club.stored(club.admin)
    assert (own.record.mode, own.record.deal, own.seat.helped) == (CatchUpMode.name, number, True)


async def test_the_leaderboard_is_shown_to_the_channel_without_private_names(club):
    await club.slash("settings", club.bob, private=True)
    await play_to(club, club.bob, 9)
    await play_to(club, club.ann, 4)
    await club.press((await club.slash("leaderboard")).response, "Show the channel")
    (shown,) = club.public()
    assert "🥇 *a private player*\n🥈 ann · **4** · 4 home" in shown.content


async def test_an_admin_strikes_a_result_and_puts_it_back(club):
    await play_to(club, club.ann, 9)
    await play_to(club, club.bob, 4)
    assert "Moderate…" not in buttons((await club.slash("leaderboard")).response)
    screen = (await club.slash("leaderboard", club.admin)).response
    await club.press(screen, "Moderate", club.admin)
    await club.press(screen, "Remove ann", club.admin)
    seen = (await club.slash("leaderboard")).response.content
    assert "🥇 bob" in seen
    assert "A moderator has taken you off" in seen
    assert "taken off the leaderboard" in (await club.slash("table")).response.content
    await club.press(screen, "Removed results (1)", club.admin)
    await club.press(screen, "Put back ann", club.admin)
    assert "🥇 **ann**" in (await club.slash("leaderboard")).response.content


async def test_the_first_admin_to_play_is_offered_the_post_once(club):
    assert not (await club.slash("daily")).followups
    (offer,) = (await club.slash("daily", club.admin)).followups
    assert not (await club.slash("daily", club.admin)).followups
    assert offer.ephemeral
    await club.press(offer, "Post it here", club.admin)
    assert f"Channel: <#{club.channel.id}>\nHour of the post: 09:00" in offer.content
    assert (await club.service.setup.settings(club.guild.id)).post


async def test_a_shared_result_follows_a_strike_and_its_undoing(club):
    await play_to(club, club.ann, 9)
    shared = (await club.press((await club.slash("resign")).response, "Share")).response
    screen = (await club.slash("leaderboard", club.admin)).response
    await club.press(screen, "Moderate", club.admin)
    await club.press(screen, "Remove ann", club.admin)
    assert "not on the leaderboard" in shared.content
    await club.press(screen, "Removed results (1)", club.admin)
    await club.press(screen, "Put back ann", club.admin)
    assert "not on the leaderboard" not in shared.content


async def test_the_leaderboard_under_yesterdays_post_is_yesterdays(club, posting):
    await play_to(club, club.ann, 9)
    await club.next_day()
    older, newer = [(await club.ann.click(p, label="Leaderboard")).response for p in club.public()]
    assert "Yesterday" in older.content
    assert "9 home" in older.content
    assert "Today" in newer.content


async def test_an_old_post_and_its_leaderboard_keep_their_own_day_and_streaks(club, posting):
    for _ in range(3):
        await play_to(club, club.ann, 52)
        await club.next_day()
    await play_to(club, club.ann, 52)
    await club.wait(75)
    first, *later = club.public()
    boards = [(await club.ann.click(post, label="Leaderboard")).response for post in later]
    assert [re.findall(r"🔥(\d)", each.content) for each in boards] == [["2"], ["3"], ["4"]]
    board = (await club.ann.click(first, label="Leaderboard")).response
    assert board.content.startswith("**Daily leaderboard · Thu 1 Jan**")
    assert re.findall(r"🔥(\d)", board.content) == ["1"]
    assert "server's streak: 1 day" in board.content
    await club.press(board, "Show the channel")
    assert club.public()[-1].content.startswith("**Daily leaderboard · Thu 1 Jan**")


@pytest.mark.parametrize("goes", ["private", "forgotten"])
async def test_a_player_is_taken_off_all_that_the_channel_was_shown(club, posting, goes):
    for period in ("today", "all time", "week"):
        await play_to(club, club.ann, 4)
        won = (await play_to(club, club.bob, 52)).response
        await club.press(won, "Share", club.bob)
        await club.press((await club.slash("leaderboard", period=period)).response, "Show the")
        await club.next_day()
    await club.wait(75)
    assert ["bob" in message.content for message in club.public()] == [True] * 10
    if goes == "private":
        await club.slash("settings", club.bob, private=True)
    else:
        await club.service.players.forget(Caller(club.bob.id, "bob"))
    await club.wait(75)
    left = [message.content for message in club.public()]
    assert len(left) == 7  # his three results have gone
    assert all("ann" in text for text in left)
    assert not [text for text in left if re.search(r"bob|won in|\d wins?|[ *]52\b", text)]


async def test_no_leaderboard_or_strike_list_gives_a_private_player_away(club):
    await club.slash("settings", club.bob, private=True)
    await play_to(club, club.bob, 52)
    seen = [
        all_of(await club.slash("leaderboard", club.admin, period=period))
        for period in ("today", "week", "month", "all time")
    ]
    assert (
        "**bob** (you) · **52** · won"
        in (await club.slash("leaderboard", club.bob)).response.content
    )
    screen = (await club.slash("leaderboard", club.admin)).response
    await club.press(screen, "Moderate", club.admin)
    seen.append(screen.content + str(screen.components))
    await club.press(screen, "Remove private player (line 1)", club.admin)
    await club.press(screen, "Removed results (1)", club.admin)
    seen.append(screen.content + str(screen.components))
    for text in seen:
        assert "*a private player*" in text
        assert not re.search(rf"bob|{club.bob.id}|won in|\*52\*|🔥", text)


async def test_a_private_player_is_asked_before_her_result_is_shared(club):
    await club.slash("settings", private=True)
    question = (await club.press((await play_to(club, club.ann, 52)).response, "Share")).response
    assert (question.ephemeral, club.public()) == (True, [])
    await club.press(question, "Show my name")
    (shared,) = club.public()
    assert shared.content.endswith("\nann")


async def test_a_shared_result_follows_a_streak_that_a_late_win_lengthens(club, clock):
    await play_to(club, club.ann, 4)
    late = await club.stored()
    clock.advance(seconds=late.details.daily.day.closes_at - late.now + 60)
    shared = (await club.press((await play_to(club, club.ann, 52)).response, "Share")).response
    assert "🔥1\n" in shared.content
    await club.press((await club.slash("daily")).response, "Finish yesterday's")
    await club.win()
    assert "🔥2\n" in shared.content


async def test_striking_is_refused_to_one_who_has_lost_manage_server(club):
    await play_to(club, club.ann, 9)
    screen = (await club.slash("leaderboard", club.admin)).response
    await club.press(screen, "Moderate", club.admin)
    club.env.backend.edit_member(club.guild.id, club.admin.id, {"role_ids": []})
    for label in ("Remove ann", "Removed results", "ann", "Members out", "CSV file"):
        refused = (await club.press(screen, label, club.admin)).response
        assert refused.content == "That needs Manage Messages or Manage Server."
    assert "🥇 **ann**" in (await club.slash("leaderboard")).response.content
