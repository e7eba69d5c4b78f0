"""A newcomer's way in: help, settings, lessons, levels and the coach."""

import re
from itertools import chain

import pytest

from bot.engine.goals import shortest_way
from bot.engine.position import write_moves
from bot.model.games import Origin
from bot.modes.learn.lesson_mode import LESSON_BY_KEY
from bot.modes.learn.syllabus import ALL_LESSONS, LESSONS
from tests.coaching import coach_on_a_known_deal
from tests.cogs.club import buttons, labels
from tests.cogs.tapping import tap, tap_to_goal
from tests.players import LOSING, winning_line
from tests.solver_clock import stop_solver_clock
from tests.solving import wrong_move


@pytest.fixture(autouse=True)
def untimed(monkeypatch):
    stop_solver_clock(monkeypatch)


async def test_from_help_through_every_lesson_to_a_gentle_game_by_buttons_alone(club):
    table = (await club.press((await club.slash("help")).response, "Learn")).response
    for number, lesson in enumerate(LESSONS, 1):
        assert f"Lesson {number} of 9 · {lesson.title}" in table.content
        await tap_to_goal(club, table, lesson.goal)
        assert "Solved!" in table.content
        assert club.public() == []
        onward = await club.press(table, "Next lesson" if number < 9 else "Play a gentle game")
    assert club.public() == []
    assert "**Learn**" not in onward.response.content
    await club.press_behind_more(onward.response, "Show the channel")
    (game,) = club.public()
    assert "-# gentle" in game.content


async def test_a_wrong_move_is_shown_its_consequence_and_the_lesson_is_tried_again(club):
    lesson = LESSONS[6]
    table = (await club.slash("learn", lesson=lesson.key)).response
    await tap(club, table, wrong_move(lesson.start, lesson.goal))
    assert "J♠ onto Q♥" in table.content
    assert "Now Q♥ is covered" in table.content
    await club.press(table, "Try again")
    await tap(club, table, shortest_way(lesson.start, lesson.goal, 3)[0])
    assert "home in 2 moves" in (await club.slash("learn")).response.content


async def test_a_button_to_a_lesson_that_is_gone_says_what_to_type(club, monkeypatch):
    await club.slash("learn")
    done = (await club.slash("move", move=write_moves(LESSONS[0].solution))).response
    monkeypatch.delitem(LESSON_BY_KEY, LESSONS[1].key)
    assert "Use /learn" in (await club.press(done, "Next lesson")).response.content


async def test_the_choices_are_the_lessons_by_number_and_title(club):
    (option,) = club.env.bot.tree.get_command("learn").parameters
    assert [(choice.value, choice.name) for choice in option.choices] == [
        (lesson.key, f"{number}. {lesson.title}") for number, lesson in enumerate(LESSONS, 1)
    ] + [(ALL_LESSONS[-1].key, ALL_LESSONS[-1].title)]


async def test_the_last_lessons_game_leaves_the_level_alone_even_over_another_game(club):
    await club.slash("learn", lesson=LESSONS[-1].key)
    done = (await club.slash("move", move=write_moves(LESSONS[-1].solution))).response
    await club.slash("new", difficulty="hard")
    await club.slash("move", move=str(winning_line((await club.stored()).position)[0]))
    await club.press((await club.press(done, "Play a gentle game")).response, "Give it up")
    assert (await club.stored()).record.origin is Origin.GENTLE
    assert "-# hard" in (await club.slash("new")).response.content


async def test_only_a_first_game_offers_the_lessons_and_it_stays_on_the_table(club):
    first = (await club.slash("new")).response
    lesson = await club.press(first, "Learn")
    assert (lesson.ephemeral, "Lesson 1 of 9" in lesson.response.content) == (True, True)
    assert [message.id for message in club.public()] == [first.id]
    assert "Learn" not in buttons((await club.slash("new")).response)


async def test_a_chosen_level_is_kept_by_the_button_until_it_follows_again(club):
    await club.slash("new", deal="100024")
    await club.slash("move", move="3 f")
    asked = await club.slash("new", variant="citadel", difficulty="medium")
    await club.press(asked.response, "Give it up")
    for _ in range(3):
        table = (await club.press((await club.slash("resign")).response, "New game")).response
        assert ("Citadel" in table.content, "-# medium" in table.content) == (True, True)
    table = (await club.slash("new", difficulty="follow my results")).response
    assert "You move down to easy." in table.content


async def test_the_coachs_warning_is_taken_back_with_one_tap(club, monkeypatch):
    coach_on_a_known_deal(monkeypatch)
    await club.slash("new")
    table = (await club.slash("move", move=LOSING)).response
    assert "Coach: 5♣ onto 6♥ in row 1 loses the game." in table.content
    await club.press(table, "Take it back")
    assert "3 moves · gentle · assisted" in table.content
    await club.press((await club.slash("settings")).response, "Coach: on at a new level")
    assert "Coach" not in (await club.slash("redo")).response.content


async def test_each_move_of_a_hints_plan_is_one_tap(club):
    await club.slash("new", deal="100024")
    await club.slash("move", move="3 f")
    table = await club.hint()
    plan, told = table.content.partition("The plan is to ")[2].partition(":")[0], []
    while (hinted := labels(table)[0][0]).startswith("✓"):
        told.append(table.content)
        await club.press(table, hinted.removeprefix("✓ "))
    *early, last = told
    assert early
    assert all(f"The plan is to {plan}:" in each for each in early)
    assert (plan, "It frees A♣." in last) == ("free A♣ in row 7", True)


async def test_a_wins_review_has_a_button_for_each_costly_stretch(club):
    await club.slash("new", deal="100024")
    await club.slash("move", move="3 f, 2 1" + ", 1 7, 7 1" * 20)
    review = (await club.press((await club.win()).response, "Review")).response
    costliest = labels(review)[1][0]
    assert f"spent here: {costliest.removeprefix('+')}" in review.content
    await club.press(review, "+10")
    await club.press(review, costliest)
    assert "A shorter win begins with" in review.content


async def test_help_is_a_short_screen_with_the_rest_behind_buttons(club):
    screen = (await club.slash("help")).response
    begin, pages = labels(screen)
    assert (begin, len(screen.content) < 400) == (["Daily", "Learn", "New game"], True)
    named = re.findall(r"/(\w+)", screen.content)
    assert named == ["daily", "new", "puzzle", "race", "settings"]
    assert set(named) <= {command.name for command in club.env.bot.tree.get_commands()}
    told = {}
    for page in pages:
        await club.press(screen, page)
        told[page] = screen.content
        assert screen.content.startswith(f"**{page}**")
    assert "Par is the shortest win known" in told["Rules"]
    assert "/forget" in told["Privacy"]
    assert "level, lessons and puzzle rating" in told["Privacy"]
    assert "Daily #1 · " in (await club.press(screen, "Daily")).response.content
    assert "-# gentle" in (await club.press(screen, "New game")).response.content


async def test_each_setting_is_a_button_that_switches_it(club):
    screen = (await club.slash("settings")).response
    assert screen.ephemeral
    *switches, _languages = labels(screen)
    for label in chain(*switches):
        name, _, state = label.partition(": ")
        for now in (True, False) if state == "off" else (False, True):
            await club.press(screen, f"{name}:")
            assert f"{name}: {'on' if now else 'off'}" in buttons(screen)
            assert f"{name} is **{'on' if now else 'off'}**" in screen.content
    assert "Coach: on" in buttons((await club.slash("settings")).response)


async def test_the_coachs_switch_comes_round_to_its_first_state_again(club):
    settings, states = (await club.slash("settings")).response, []
    for _ in range(3):
        await club.press(settings, "Coach")
        states += [label for row in labels(settings) for label in row if "Coach" in label]
    assert states == ["Coach: off", "Coach: on", "Coach: on at a new level"]
