import re
from random import Random

import discord
import pytest

from bot.engine.position import write_moves
from bot.presentation.exercises import goal_words, solution_steps
from bot.render.text import text_table
from tests.cogs.club import buttons, labels
from tests.cogs.tapping import tap_to_goal
from tests.solving import missing_line


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("bot.modes.learn.ratings.random", Random(1))


async def in_play(club, who=None):
    return (await club.stored(who)).details.puzzle


async def solve(club, who=None, where=None):
    solution = (await in_play(club, who)).solution
    return (await club.slash("move", who, where, move=write_moves(solution))).response


async def challenge(club, where=None):
    await club.slash("puzzle", where=where)
    solved = await solve(club, where=where)
    return solved, (await club.press(solved, "Challenge the channel")).response


async def test_puzzles_follow_each_other_in_one_private_message(club):
    result, seen = await club.slash("puzzle", variant="eight-off"), set()
    table = result.response
    for _ in range(3):
        seen.add(puzzle := await in_play(club))
        assert "Puzzle · Eight Off" in table.content
        assert goal_words(puzzle.goal) in table.content
        await tap_to_goal(club, table, puzzle.goal)
        assert "Solved!" in table.content
        await club.press(table, "Next puzzle")
    assert (len(seen), result.ephemeral, club.public()) == (3, True, [])


async def test_a_miss_offers_another_try_and_the_solution_played_out(club):
    await club.slash("puzzle")
    puzzle = await in_play(club)
    missing = write_moves(missing_line(puzzle.start, puzzle.goal))
    table = (await club.slash("move", move=missing)).response
    assert ("Not solved" in table.content, labels(table)[0][:2]) == (
        True,
        ["Try again", "Solution"],
    )
    await club.press(table, "Solution")
    assert table.attachments[0].filename == "solution.gif"
    assert all(step in table.content for step in solution_steps(puzzle.start, puzzle.solution))
    await club.press(table, "Try again")
    await tap_to_goal(club, table, puzzle.goal)
    assert "Solved!" in table.content
    assert re.search(r"first try: rating [\d,]+ \(−\d+\)", table.content)


async def test_giving_up_with_a_text_table_lists_the_solution_and_leads_on(club):
    await club.slash("settings", text_table=True)
    table = (await club.slash("puzzle")).response
    first = await in_play(club)
    assert text_table(first.start) in table.content
    await club.press(table, "Give up")
    assert ("The solution:" in table.content, table.attachments) == (True, [])
    await club.press(table, "Next puzzle")
    assert await in_play(club) != first


async def test_resume_and_puzzle_turn_between_the_two_games(club):
    await club.slash("new", deal="100024")
    await club.slash("puzzle")
    puzzle = await in_play(club)
    await club.slash("resume")
    assert "A♦ home" in (await club.slash("move", move="3 f")).response.content
    await club.slash("puzzle")
    assert await in_play(club) == puzzle


async def test_a_challenge_is_one_public_message_that_lists_its_solvers(club):
    solved, notice = await challenge(club)
    puzzle = await in_play(club)
    assert f"**ann** challenges the channel: {goal_words(puzzle.goal)}" in notice.content
    assert (len(notice.attachments), labels(notice)) == (1, [["Try it"]])
    assert "already" in (await club.press(solved, "Challenge")).response.content
    await club.slash("settings", club.admin, private=True)
    for who in (club.bob, club.admin):
        (table,) = (await club.press(notice, "Try it", who)).followups
        assert table.ephemeral
        await tap_to_goal(club, table, puzzle.goal, who)
    assert notice.content.endswith("Solved by ann, bob, 1 other player.")
    assert [message.id for message in club.public()] == [notice.id]


async def test_a_challenge_counts_a_private_solver_where_it_has_none_to_name(club):
    await club.slash("puzzle")
    missed = (await club.slash("resign")).response
    notice = (await club.press_behind_more(missed, "Challenge the channel")).response
    assert notice.content.endswith("Nobody has solved it yet.")
    await club.slash("settings", club.bob, private=True)
    await club.press(notice, "Try it", club.bob)
    await solve(club, club.bob)
    assert notice.content.endswith("Solved by 1 player.")


async def test_a_challenge_is_text_where_files_cannot_be_attached(club):
    barred = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=barred)
    _, notice = await challenge(club, bare)
    await club.press(notice, "Try it", club.bob)
    await solve(club, club.bob, bare)
    assert text_table((await in_play(club)).start) in notice.content
    assert (notice.attachments, notice.content.endswith("ann, bob.")) == ([], True)


async def test_a_repeat_by_challenge_does_not_pass_an_old_rating_off_as_todays(club):
    _, notice = await challenge(club)
    await club.slash("puzzle")
    await solve(club)
    (table,) = (await club.press(notice, "Try it")).followups
    assert "first try: rating" in table.content
    assert "your rating is" not in table.content


async def test_stats_give_the_puzzle_record_and_can_be_shown_to_the_channel(club):
    await club.slash("puzzle")
    await solve(club)
    stats = await club.slash("stats")
    assert (stats.ephemeral, club.public()) == (True, [])
    await club.press(stats.response, "Show to the channel")
    (shown,) = club.public()
    assert shown.content.startswith("**ann**")
    for told in ("0 games", "Puzzle rating: ", "first attempt: 1 of 1. In a row, at best: 1."):
        assert told in shown.attachments[0].description
    assert (len(shown.attachments), buttons(shown)) == (1, {})


async def test_a_player_who_is_forgotten_leaves_a_challenge_and_the_last_takes_it_along(club):
    _, notice = await challenge(club)
    await club.press(notice, "Try it", club.bob)
    await solve(club, club.bob)
    await club.press((await club.slash("forget")).response, "Delete everything")
    assert notice.content.startswith("A challenge to the channel")
    assert notice.content.endswith("Solved by bob.")
    await club.press((await club.slash("forget", club.bob)).response, "Delete", club.bob)
    assert club.public() == []


@pytest.mark.parametrize("way", ["variant", "challenge"])
async def test_leaving_a_rated_attempt_asks_first(club, way):
    _, notice = await challenge(club)
    await club.slash("puzzle", club.bob, variant="citadel")
    begun = await in_play(club, club.bob)
    await club.slash("move", club.bob, move=str(begun.solution[0]))
    if way == "variant":
        asked = await club.slash("puzzle", club.bob, variant="eight-off")
    else:
        asked = await club.press(notice, "Try it", club.bob)
    assert "counts as a miss" in asked.response.content
    assert await in_play(club, club.bob) == begun
    await club.press(asked.response, "Leave it", club.bob)
    assert await in_play(club, club.bob) != begun
    assert asked.response.ephemeral
    assert asked.response.content.startswith("**Puzzle")
    assert labels(notice) == [["Try it"]]


@pytest.mark.parametrize("ending", ["solved", "given up"])
async def test_a_finished_puzzle_leads_back_to_a_game_that_was_set_aside(club, ending):
    await club.slash("new", deal="100024")
    table = (await club.slash("puzzle")).response
    if ending == "solved":
        table = await solve(club)
    else:
        await club.press(table, "Give up")
    assert "New game" not in await club.all_labels(table)
    await club.press(table, "Back to my game")
    assert (await club.stored()).record.deal == 100024


async def test_resume_with_only_a_daily_set_aside_says_so(club):
    await club.slash("daily")
    await club.slash("puzzle")
    told = (await club.slash("resume")).response.content
    assert "no game of your own" in told
