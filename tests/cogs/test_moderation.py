"""What a moderator can do from a leaderboard."""

import discord
import pytest

from bot.model.games import Result
from bot.model.players import Caller
from bot.modes.daily.moderation import StrikeList
from bot.modes.daily.ranking_values import Evidence, Score, Standing
from cogs.daily.strike_messages import strike_reply
from cogs.ui.reply import LONGEST_CONTENT
from tests.cogs.club import buttons
from tests.dailies import enter
from tests.store.samples import DAILY

pytestmark = pytest.mark.usefixtures("no_drawing")


def caller(club, member):
    return Caller(member.id, member.name, club.guild.id)


@pytest.fixture
def mod(club):
    tidying = discord.Permissions(manage_messages=True)
    return club.join("mod", roles=[club.guild.create_role("Mods", permissions=tidying)])


async def test_a_member_is_taken_out_in_one_step_told_once_and_put_back(club, mod):
    await enter(club.service, {caller(club, club.ann): 52, caller(club, club.bob): 4})
    board = (await club.slash("leaderboard", club.bob)).response
    assert not {"Moderate…", "CSV file"} & set(buttons(board))
    await club.press(board, "Show the channel", club.bob)
    screen = (await club.slash("leaderboard", mod)).response
    await club.press(screen, "Moderate", mod)
    await club.press(screen, "ann", mod)
    assert "ann" not in screen.content + club.public()[0].content

    (told,) = (await club.slash("daily")).followups
    assert told.ephemeral
    assert "out of this server's rankings" in told.content
    assert not (await club.slash("daily")).followups

    await club.press(screen, "Members out (1)", mod)
    await club.press(screen, "ann", mod)
    assert "🥇 ann · **52**" in club.public()[0].content
    await club.press(screen, "Back", mod)
    assert "Members out (0)" in buttons(screen)


async def test_any_period_can_be_had_as_a_file_even_one_before_the_first_daily(club, mod):
    await club.service.players.prefer(caller(club, club.bob), private=True)
    crowd = {Caller(n, f"player{n}", club.guild.id): 20 - n for n in range(1, 12)}
    await enter(club.service, {caller(club, club.bob): 30, **crowd})
    for period, count in (("today", 12), ("all time", 12), ("last week", 0)):
        board = (await club.slash("leaderboard", mod, period=period)).response
        assert ("CSV file" in buttons(board)) == bool(count)
        if count:
            sent = (await club.press(board, "CSV file", mod)).response
            _, *rows = (await sent.message.attachments[0].read()).decode().splitlines()
            assert (sent.ephemeral, len(rows)) == (True, count)
            assert rows[:2] == ['1,"","","",""', '2,"player1",19,1,0']
        await club.press(board, "Moderate", mod)
        assert "Remove player1" in buttons(board)


async def test_a_recap_loses_its_picture_with_its_last_player(club, clock):
    await enter(club.service, {caller(club, club.ann): 9})
    clock.advance(days=7)
    await club.slash("setup", club.admin, channel=club.channel, hour=0)
    assert "ann" in club.public()[0].attachments[0].description
    await club.service.servers.exclude(club.guild.id, club.ann.id, True)
    await club.wait(1)
    recap, _ = club.public()
    assert (recap.content.endswith("No results."), recap.attachments) == (True, [])


def test_the_fullest_list_gives_the_facts_and_fits_a_message():
    best = Standing(
        100, 1, "*" * 32, Score(51, 1, 1999), 1, None, 1, False, Result(51, 1999, False)
    )
    facts = dict.fromkeys(range(10), Evidence(36_000, 36_001, 120))
    shown = StrikeList(DAILY.day, False, 9, 20, dict.fromkeys(facts, best), 0, facts, 0, None, None)
    text = strike_reply(shown, "That member is out of all rankings and races here.").text
    assert "puzzles in 10:00:00 · deal in 10:00:01 · 120 moves typed at once" in text
    assert len(text) <= LONGEST_CONTENT


async def test_a_shared_result_loses_its_streak_while_its_player_is_out(club):
    await club.slash("daily")
    shared = (await club.press((await club.win()).response, "Share")).response
    for out in (True, False):
        await club.service.servers.exclude(club.guild.id, club.ann.id, out)
        await club.deliver()
        assert ("🔥1" in shared.content, "not on the leaderboard" in shared.content) == (
            not out,
            out,
        )


async def test_showing_a_leaderboard_again_replaces_the_last_of_that_period(club):
    await enter(club.service, {caller(club, club.ann): 9})
    for period in ("today", "week", "today"):
        await club.press((await club.slash("leaderboard", period=period)).response, "Show the")
    assert ["This week" in each.content for each in club.public()] == [True, False]
