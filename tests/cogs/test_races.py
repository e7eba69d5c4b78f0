import io
from dataclasses import replace
from itertools import pairwise

import discord
import pytest
from PIL import Image

from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.languages import language
from bot.model.findings import Difficulty
from bot.modes.race.values import LONGEST_MINUTES, USUAL_MINUTES, Race, Racer, Scoreboard
from cogs.race import messages as race_messages
from cogs.race.play import RaceCog
from cogs.race.presses import CloseRace, JoinRace, OwnRaceTable, Rematch, StartRace
from cogs.ui.press import LONGEST_ID, UnknownButton, read_press
from cogs.ui.presses import ByName
from cogs.ui.reply import LONGEST_CONTENT
from tests.cogs.club import buttons, readable
from tests.e2e.winning import DEAL, DEALT, LINE
from tests.fresh_deals import always_deal
from tests.players import STUCK, winning_line


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    always_deal(monkeypatch, int(DEAL))


async def win_the_deal(club):
    return await club.slash("move", move=write_moves(winning_line(DEALT.position)))


async def test_no_answer_has_the_deals_number_and_no_public_one_a_card(club):
    board = (await club.slash("race")).response
    answers = [(await club.press(board, "Join")).response]
    commands = ("table", "hint", "review", "replay", "history", "stats")
    said = []
    for move in ("9 9", STUCK, "resign", "retry", write_moves(LINE)):
        if move == "retry":
            await club.slash("settings", autoplay=False)
        answers.append((await club.slash("move", move=move)).response)
        assert not {"Review", "Replay", "Play this deal", "Hint"} & await club.all_labels(
            answers[-1]
        )
        said.append(readable(answers[-1]))
        for command in commands:
            answer = (await club.slash(command)).response
            assert answer.ephemeral
            said.append(readable(answer))
    assert "You won" in "".join(said)
    await club.wait(5)
    assert [message.id for message in club.public()] == [board.id]
    assert "52 home" in readable(board)
    assert not set("♠♥♦♣") & set(readable(board))
    assert DEAL not in "".join([*said, readable(board)])

    await club.press(board, "Close race")
    _, result = club.public()
    assert f"Deal {DEAL}" in result.content
    mine = (await club.ann.click(result, label="My game")).response
    assert {"Review", "Replay", "Play this deal"} <= await club.all_labels(mine)


async def test_the_scoreboard_is_edited_only_for_news_and_three_seconds_apart(club, monkeypatch):
    editor, edits = club.env.bot.editor, []
    edit = editor.edit

    async def noted(message, reply):
        edits.append(club.service.now())  # on simcord's clock, which the test moves
        return await edit(message, reply)

    monkeypatch.setattr(editor, "edit", noted)
    board = (await club.slash("race")).response
    for number in range(8):
        await club.press(board, "Join", club.join(f"racer{number}"))
        await club.wait(1)
    await club.press(board, "Join")
    await club.wait(10)
    assert readable(board).count("0 home") == 9
    assert min(later - earlier for earlier, later in pairwise(edits)) >= 3
    edits.clear()
    await club.slash("move", move="2 7")
    await club.slash("table")
    await club.wait(10)
    assert len(edits) == 1  # for the aces that went home
    await club.slash("undo")
    await club.wait(10)
    assert len(edits) == 1


async def test_a_scoreboard_that_was_deleted_is_asked_for_once(club, caplog):
    caplog.set_level("INFO", "cogs.ui.outbox")
    board = (await club.slash("race")).response
    await club.press(board, "Join")
    await board.message.delete()
    for move in ("3 f", "resign"):
        await club.slash("move", move=move)
        await club.wait(10)
    assert caplog.text.count("is dropped") == 1
    await club.wait(900)
    (result,) = club.public()
    assert "ann · 2 home" in result.content


async def test_a_scoreboard_that_a_crash_left_unrecorded_is_found_by_a_join(club):
    board = (await club.slash("race")).response
    async with club.service.database.write(0) as db:
        await db.run("DELETE FROM sent_messages")
    await club.press(board, "Join")
    await club.wait(5)
    assert "ann: 0 home" in readable(board)


async def test_a_racer_with_no_useful_move_can_give_up(club):
    await club.press((await club.slash("race")).response, "Join")
    table = (await club.slash("move", move=STUCK)).response
    await club.press(table, "Give up")
    assert "Resigned" in table.content


async def test_the_result_comes_at_the_deadline_with_one_rematch_and_shows_in_stats(club):
    board = (await club.slash("race", minutes=3)).response
    for who in (club.ann, club.bob):
        await club.press(board, "Join", who)
    await club.slash("move", club.bob, move="3 f")
    await club.wait(200)
    _, result = club.public()
    assert "**bob** wins the race" in result.content
    await club.wait(5)  # for the pause between two edits
    assert "This race is over" in board.content
    assert (await club.press(board, "Result")).response.ephemeral
    assert "Join" in buttons((await club.ann.click(result, label="Rematch")).response)
    again = await club.bob.click(result, label="Rematch")
    assert "started already" in again.response.content
    stats = readable((await club.slash("stats", player=club.bob)).response)
    assert "Races won: 1 of 1." in stats
    assert "0 ahead, 1 behind" in stats


async def test_a_challenge_outlasts_a_join_and_a_moderator_calls_it_off(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    mod = club.join("mod", roles=[role])
    board = (await club.slash("race", opponent=club.bob, minutes=1440)).response
    assert "the race ends" in (await club.press(board, "Join")).response.content
    await club.wait(5)
    assert "ann: 0 home" in readable(board)
    assert board.content.startswith(f"<@{club.bob.id}>, ann challenges you.")
    (refusal,) = (await club.press(board, "Close race", club.bob)).followups
    assert ("Only the player" in refusal.content, buttons(refusal)) == (True, {})
    (question,) = (await club.press(board, "Close race", mod)).followups
    await club.press(question, "Call it off", mod)
    await club.wait(5)
    assert ["called this race off" in message.content for message in club.public()] == [True, True]


async def test_a_deleted_scoreboard_is_found_out_when_its_place_is_wanted(club):
    starters = club.ann, club.bob, club.admin
    boards = [(await club.slash("race", who, minutes=1440)).response for who in starters]
    await club.wait(60)
    cy = club.join("cy")
    assert "3 other members" in (await club.slash("race", cy)).response.content
    await boards[0].message.delete()
    assert "Join" in buttons((await club.slash("race", cy)).response)


async def test_a_private_player_starts_and_joins_only_after_a_question(club):
    await club.slash("settings", private=True)
    question = (await club.slash("race", opponent=club.bob, minutes=3)).response
    assert (question.ephemeral, club.public()) == (True, [])
    (board,) = (await club.press(question, "Show my name")).followups
    assert (board.ephemeral, "ann challenges you" in board.content) == (False, True)
    question = (await club.press(board, "Join")).response
    await club.wait(5)
    assert "0 home" not in readable(board)
    (table,) = (await club.press(question, "Show my name")).followups
    await club.wait(5)
    assert (table.ephemeral, "ann: 0 home" in readable(board)) == (True, True)


async def test_a_winner_who_goes_private_leaves_the_result_with_her_replay(club):
    board = (await club.slash("race", minutes=3)).response
    for who in (club.ann, club.bob):
        await club.press(board, "Join", who)
    await club.slash("move", move="3 f")
    await club.wait(200)
    await club.slash("settings", club.bob, private=True)
    assert ("bob" in club.public()[1].content, len(club.public()[1].attachments)) == (False, 1)
    await club.slash("settings", private=True)
    await club.wait(5)
    result = club.public()[1]
    assert ("ann" in result.content + readable(board), result.attachments) == (False, [])


async def test_a_name_that_the_font_cannot_draw_gives_way_to_the_username(club, monkeypatch):
    drawn, draw = [], race_messages.draw_scoreboard

    def noted(title, state, lanes, deals):
        drawn[:] = [lane.name for lane in lanes]
        return draw(title, state, lanes, deals)

    monkeypatch.setattr(race_messages, "draw_scoreboard", noted)
    board = (await club.slash("race")).response
    for number, nick in enumerate(("山田太郎", "김민수", "محمد", "张伟2", "Zoë")):
        await club.press(board, "Join", club.join(f"user{number}", nick=nick))
    await club.wait(5)
    assert drawn == ["山田太郎", "user1", "user2", "user3", "Zoë"]
    assert "张伟2" in readable(board)


async def test_nobody_races_against_themselves_or_a_bot(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    for opponent in (club.ann, robot):
        assert "Name another" in (await club.slash("race", opponent=opponent)).response.content
    assert club.public() == []


@pytest.mark.parametrize(
    "terms", ["easy:2::1:0", "easy:10081::1:0", "any:15::1:0", "easy:3::8:0", "easy:3::1:10081"]
)
def test_no_button_starts_a_race_that_the_command_would_not(terms):
    assert read_press(f"a1:newrace:{DEFAULT_VARIANT.key}:easy:3::1:0").minutes == 3
    with pytest.raises(UnknownButton):
        read_press(f"a1:newrace:{DEFAULT_VARIANT.key}:{terms}")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_longest_race_can_be_asked_for_by_name(variant):
    agreed = ByName(
        StartRace(variant, Difficulty.MEDIUM, LONGEST_MINUTES, 2**63 - 1, 7, LONGEST_MINUTES)
    )
    assert len(agreed.id) <= LONGEST_ID
    assert read_press(agreed.id) == agreed


def test_the_ids_under_old_scoreboards_and_results_are_understood():
    read = [read_press(f"a1:{verb}:7") for verb in ("join", "close", "rematch", "mine")]
    assert read == [JoinRace(7), CloseRace(7), Rematch(7), OwnRaceTable(7)]


def test_the_command_tells_its_usual_length():
    assert f" {USUAL_MINUTES} " in RaceCog.race.get_parameter("minutes").description


async def test_a_stale_result_is_announced_only_when_it_is_asked_for(club, clock):
    board = (await club.slash("race")).response
    clock.advance(days=8)
    await club.deliver()
    assert (len(club.public()), "This race is over" in board.content) == (1, True)
    await club.press(board, "Result")
    assert "Nobody is in this race" in club.public()[1].content


@pytest.mark.parametrize("count", [0, 3, 50])
def test_a_scoreboard_fits_a_message_whatever_the_names(count):
    race = Race(1, 0, 0, 1, DEALT.start.variant, Difficulty.GENTLE, (int(DEAL),), 1440, 2**32)
    race = replace(race, starter_name="@*" * 16, opponent_id=2**63)
    names = ("_" * 32, "田中太郎", "@everyone", "محمد")
    racers = [Racer(n + 1, names[n % 4], "u", 52 - n, 86399, True, n, False) for n in range(count)]
    reply = race_messages.scoreboard_reply(Scoreboard(race, tuple(racers)), True, False)
    assert len(reply.text) <= LONGEST_CONTENT
    assert "@everyone" not in reply.text
    assert ("52 home in 23:59:59" in reply.attachment.alt_text) == bool(count)
    width, height = Image.open(io.BytesIO(reply.attachment.data)).size
    assert height < 1.5 * width


async def test_a_racer_who_is_forgotten_leaves_the_scoreboard(club):
    board = (await club.slash("race")).response
    for who in (club.ann, club.bob):
        await club.press(board, "Join", who)
    await club.wait(5)
    assert "bob" in readable(board)
    await club.press((await club.slash("forget", club.bob)).response, "Delete", club.bob)
    await club.wait(5)
    assert "bob" not in readable(board)


async def test_a_racer_who_types_in_another_channel_is_told_where_a_race_is_played(club):
    await club.press((await club.slash("race")).response, "Join")
    elsewhere = club.guild.create_text_channel("other")
    assert (
        "only in its own channel" in (await club.slash("table", where=elsewhere)).response.content
    )


async def test_a_tournament_leads_from_deal_to_deal_and_ends_in_a_podium(club):
    board = (await club.slash("race", deals=2)).response
    assert "same 2 gentle deals" in board.content
    await club.press(board, "Join", club.bob)
    said = [readable((await club.press(board, "Join")).response)]
    won = (await win_the_deal(club)).response
    assert next(iter(buttons(won))) == "Next deal"
    said += [readable(won), readable((await club.press(won, "Next deal")).response)]
    assert ["1 of 2" in said[1], "2 of 2" in said[2]] == [True, True]
    assert "Next deal" not in buttons((await win_the_deal(club)).response)
    await club.wait(1700)
    assert DEAL not in "".join([*said, readable(board)])
    await club.wait(105)
    _, result = club.public()
    assert "**ann** wins the tournament" in result.content
    assert "ann: 104 home" in result.attachments[0].description
    first = (await club.ann.click(result, label="My game")).response
    second = (await club.press(first, "Next deal")).response
    assert ("2 of 2" in second.content, "Review" in await club.all_labels(second)) == (True, True)

    await club.slash("settings", private=True)
    await club.wait(5)
    result = club.public()[1]
    assert "ann" not in result.content + result.attachments[0].description


async def test_an_announced_race_says_when_and_then_turns_by_itself(club):
    assert "such as" in (await club.slash("race", starts_in="friday")).response.content
    board = (await club.slash("race", starts_in="2 min")).response
    early = (await club.press(board, "Join")).response
    assert (early.ephemeral, early.attachments, "It starts <t:" in early.content) == (
        True,
        [],
        True,
    )
    await club.wait(100)
    assert "It starts" in board.content
    await club.wait(25)
    (anew,) = club.public()
    assert (anew.id != board.id, "It ends" in anew.content, len(anew.attachments)) == (
        True,
        True,
        1,
    )


async def test_an_announced_race_is_posted_anew_in_the_servers_language(club):
    await club.slash("setup", club.admin, language="de")
    board = (await club.slash("race", starts_in="2 min")).response
    await club.wait(125)
    (anew,) = club.public()
    join = language("de").translations.gettext("Join")
    assert (anew.id != board.id, f"**{join}**" in anew.content) == (True, True)


async def test_an_excluded_winner_leaves_the_result_with_her_replay(club):
    board = (await club.slash("race", minutes=3)).response
    for who in (club.bob, club.admin, club.ann):
        await club.press(board, "Join", who)
    await club.slash("move", club.bob, move="3 f")
    await win_the_deal(club)
    await club.wait(200)
    assert len(club.public()[1].attachments) == 1
    await club.service.servers.exclude(club.guild.id, club.ann.id, True)
    await club.wait(5)
    result = club.public()[1]
    assert "**bob** wins" in result.content
    assert ("ann" in result.content + readable(board), result.attachments) == (False, [])


async def test_races_point_to_the_games_channel_where_the_server_keeps_to_it(club):
    await club.press((await club.slash("race")).response, "Close race")
    before = club.public()
    games = club.guild.create_text_channel("games")
    await club.slash("setup", club.admin, channel=games, stay_in_channel=True)
    for answer in (
        await club.slash("race"),
        await club.slash("race", opponent=club.bob),
        await club.ann.click(before[1], label="Rematch"),
    ):
        assert (answer.response.ephemeral, f"<#{games.id}>" in answer.response.content) == (
            True,
        ) * 2
    assert len(club.public()) == len(before)
