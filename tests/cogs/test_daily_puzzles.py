"""A day's puzzles in Discord, the ways between them and its deal, and the share of both."""

import re

import pytest

from bot.engine.position import write_moves
from bot.model.players import Caller
from bot.render.text import text_table
from tests.cogs.club import buttons, labels, readable
from tests.cogs.tapping import tap_to_goal
from tests.cogs.test_puzzles import in_play, solve
from tests.solving import missing_line

pytestmark = pytest.mark.usefixtures("no_drawing", "puzzles_found_once")


async def solve_all(club, **options):
    for _ in range(3):
        await club.slash("daily", part="puzzles", **options)
        table = await solve(club)
    return table


async def test_three_puzzles_by_buttons_and_a_share_that_follows_the_day(club):
    table = (await club.slash("daily", part="puzzles")).response
    for number in (1, 2):
        assert f"Daily #1 · Puzzle {number}/3" in table.content
        await tap_to_goal(club, table, (await in_play(club)).goal)
        assert "Solved, for 16 points!" in table.content
        await club.press(table, "Next puzzle")
    last = await in_play(club)
    missed = await club.slash("move", move=write_moves(missing_line(last.start, last.goal)))
    table = missed.response
    assert (table.ephemeral, club.public()) == (True, [])

    shared = (await club.press(table, "Share")).response
    assert shared.content == "Alleys #1 · 32/100 · 🔥1\n🟩🟩🟥\nann"
    await club.press(table, "Try again")
    await tap_to_goal(club, table, last.goal)
    assert shared.content == "Alleys #1 · 40/100 · 🔥1\n🟩🟩🟨\nann"

    await club.press(table, "Deal")
    won = (await club.win()).response
    assert "Share" in labels(won)[0]
    first, second, caption, *grid, signature = shared.content.splitlines()
    assert (first, second, signature) == ("Alleys #1 · 92/100 · 🔥1", "🟩🟩🟨", "ann")
    assert [row[-1] for row in grid] == ["🟩"] * 4
    assert set("".join(grid)) <= set("⬜🟨🟩")
    assert re.fullmatch(r"Deal: won in \d+ moves", caption)
    assert (labels(shared), shared.attachments) == ([["Puzzles", "Deal", "Leaderboard"]], [])

    copy = (await club.press_behind_more(won, "Copy as text")).response
    assert (copy.ephemeral, f"{copy.content}\nann") == (True, shared.content)
    assert [message.id for message in club.public()] == [shared.id]


@pytest.mark.parametrize("as_text", [False, True])
async def test_each_part_leads_to_the_other_in_one_tap_live_and_finished(club, as_text):
    async def there_and_back(table):
        for label, mode in (("Puzzles", "daily puzzle"), ("Deal", "daily")):
            await club.press(table, label)
            stored = await club.stored()
            assert stored.record.mode == mode
            assert ("Puzzle " in table.content) == (label == "Puzzles")
            assert (text_table(stored.position) in table.content) == as_text
            assert bool(table.attachments) != as_text

    await club.slash("settings", text_table=as_text)
    await there_and_back((await club.slash("daily")).response)
    won = (await club.win()).response
    shared = (await club.press(won, "Share")).response
    assert shared.content.startswith("Alleys #1 · 52/100 · 🔥1\n⬜⬜⬜\n")
    await club.press(won, "Puzzles")
    await club.press(await solve_all(club), "Deal")
    await there_and_back((await club.slash("daily")).response)
    assert shared.content.startswith("Alleys #1 · 100/100 · 🔥1\n🟩🟩🟩\n")


async def test_the_puzzles_and_their_share_in_a_dm(club):
    ann = club.ann.user
    table = (await ann.slash("daily")).response
    for number in (1, 2, 3):
        assert f"Puzzle {number}/3" in table.content
        assert "Deal" not in buttons(table)
        solution = write_moves((await in_play(club)).solution)
        table = (await ann.slash("move", move=solution)).response
        if number < 3:
            await club.press(table, "Next puzzle", ann)
    assert labels(table) == [["Share", "Copy as text"]]
    assert "in a server" not in table.content
    shared = (await club.press(table, "Share", ann)).response
    assert shared.content == "Alleys #1 · 48/100 · 🔥1\n🟩🟩🟩\nann"
    assert labels(shared) == [["Puzzles"]]


async def test_a_member_who_finishes_in_a_dm_is_told_how_to_count_it(club):
    await club.slash("daily")
    await club.next_day()
    ann = club.ann.user
    for _ in range(3):
        await ann.slash("daily")
        solution = write_moves((await in_play(club)).solution)
        table = (await ann.slash("move", move=solution)).response
    assert "to count this in a server, open /daily there" in table.content
    await club.slash("daily")
    assert "in a server" not in (await ann.slash("daily")).response.content


async def test_a_private_players_puzzles_show_nothing_until_she_agrees(club):
    await club.slash("settings", private=True)
    table = await solve_all(club)
    copy = (await club.press_behind_more(table, "Copy as text")).response
    await club.press(table, "Back")
    assert (copy.ephemeral, copy.content) == (True, "Alleys #1 · 48/100 · 🔥1\n🟩🟩🟩")
    board = (await club.slash("leaderboard", club.bob)).response
    assert "🥇 *a private player*\n" in board.content
    assert not re.search("🟩|48|🔥", board.content)
    question = (await club.press(table, "Share")).response
    assert (question.ephemeral, club.public()) == (True, [])
    await club.press(question, "Show my name")
    assert [message.content for message in club.public()] == [f"{copy.content}\nann"]


async def test_a_past_day_is_suggested_and_both_its_parts_are_played_unranked(club):
    async def suggested(typed):
        choices = await club.ann.autocomplete(club.channel, "daily", "date", typed)
        return [(choice["name"], choice["value"]) for choice in choices]

    await club.slash("daily", club.bob)
    for _ in range(2):
        await club.next_day()
    days = [("Fri 2 Jan · #2", "2026-01-02"), ("Thu 1 Jan · #1", "2026-01-01")]
    assert (await suggested(""), await suggested("thu")) == (days, days[1:])

    deal = (await club.slash("daily", date="2026-01-01")).response
    assert "Daily #1 · Thu 1 Jan" in deal.content
    assert "not on the leaderboard" in deal.content
    assert (await club.stored()).record.deal == (await club.stored(club.bob)).record.deal
    await club.press((await club.win()).response, "Puzzles")
    assert (await club.stored()).details.of.date.day == 1
    table = await solve_all(club, date="1 jan")
    assert ("Daily #1 · Puzzle 3/3" in table.content, "Share" in buttons(table)) == (True, False)
    await club.press(table, "Deal")
    assert "Daily #1 · Thu 1 Jan" in table.content

    assert "ann" not in (await club.slash("leaderboard", period="all time")).response.content
    assert "Caught up: 1 Jan." in readable((await club.slash("stats")).response)
    for typed, why in (("soon", "can't read"), ("#9", "not come yet"), ("2025-12-31", "first")):
        assert why in (await club.slash("daily", date=typed)).response.content


async def test_giving_up_forfeits_only_the_first_try_and_one_press_leads_back(club):
    table = (await club.slash("daily", part="puzzles")).response
    for onward in ("Next puzzle", "Next puzzle", "Back to puzzle 1"):
        await club.press(table, "Give up")
        assert "Another try still scores 8" in table.content
        await (club.press if onward in labels(table)[-1] else club.press_behind_more)(table, onward)
    assert "Puzzle 1/3" in table.content
    assert "worth 8 points" in table.content
    await tap_to_goal(club, table, (await in_play(club)).goal)
    assert "🟨🟥🟥 · 8/100 · 🔥1" in table.content


async def test_a_puzzle_says_what_it_is_worth_before_and_after_an_undo(club):
    await club.slash("daily", part="puzzles")
    first = write_moves((await in_play(club)).solution[:1])
    table = (await club.slash("move", move=first)).response
    assert "worth 16 points" in table.content
    await club.press(table, "Undo")
    assert "worth 8 points" in table.content


async def test_puzzles_finished_after_midnight_keep_the_streak_and_share_what_was_ranked(
    club, clock
):
    await club.slash("daily", part="puzzles")
    await solve(club)
    today = (await club.service.days.today(club.guild.id)).day
    clock.advance(seconds=today.closes_at - club.service.now() + 60)
    assert "Finish yesterday's" in await club.all_labels((await club.slash("daily")).response)
    table = (await club.slash("daily", part="puzzles")).response
    await club.press(table, "Finish yesterday's")
    assert "Daily #1 · Puzzle 2/3" in table.content
    assert "the ranking has closed, but finishing by" in table.content
    await club.press(await solve(club), "Next puzzle")
    shared = (await club.press(await solve(club), "Share")).response
    assert shared.content == "Alleys #1 · 48/100 · 🔥1\n🟩🟩🟩\n16 on the leaderboard\nann"


async def test_puzzles_that_cannot_rank_say_so_before_they_are_played(club):
    assert "leaderboard" not in (await club.slash("daily", part="puzzles")).response.content
    await club.service.players.forget(Caller(club.ann.id, "ann", club.guild.id))
    table = (await club.slash("daily", part="puzzles")).response
    assert "not on the leaderboard" in table.content
