import io
from itertools import pairwise

import pytest
from PIL import Image

from bot.engine.position import write_moves
from bot.model.races import Race, Racer, Scoreboard
from cogs.ui import race_messages
from cogs.ui.reply import LONGEST_CONTENT
from tests.cogs.club import buttons
from tests.e2e.winning import DEAL, DEALT, LINE
from tests.fresh_deals import always_deal
from tests.players import STUCK


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    always_deal(monkeypatch, int(DEAL))


def readable(message):
    described = [file.description for file in message.attachments]
    return "\n".join([message.content, *described, *buttons(message)])


async def test_no_answer_has_the_deals_number_and_no_public_one_a_card(club):
    board = (await club.slash("race")).response
    answers = [(await club.press(board, "Join")).response]
    commands = ("table", "hint", "review", "replay", "history", "stats")
    said = []
    for move in ("9 9", STUCK, "resign", "retry", write_moves(LINE)):
        if move == "retry":
            await club.slash("settings", autoplay=False)
        answers.append((await club.slash("move", move=move)).response)
        assert not {"Review", "Replay", "Play this deal", "Hint"} & set(buttons(answers[-1]))
        said.append(readable(answers[-1]))
        for command in commands:
            answer = (await club.slash(command)).response
            assert answer.ephemeral
            said.append(readable(answer))
    assert "You won" in "".join(said)
    await club.wait(5)
    assert [message.id for message in club.public()] == [board.id]
    assert "52 home" in board.content
    assert not set("♠♥♦♣") & set(readable(board))
    assert DEAL not in "".join([*said, readable(board)])

    (result,) = (await club.press(board, "Close race")).followups
    assert f"Deal {DEAL}" in result.content
    mine = (await club.press(result, "My game")).response
    assert {"Review", "Replay", "Play this deal"} <= set(buttons(mine))


async def test_the_scoreboard_is_edited_only_for_news_and_three_seconds_apart(club, monkeypatch):
    editor, edits = club.env.bot.editor, []
    redraw = editor.redraw

    async def noted(message, reply):
        edits.append(club.service.now())  # on simcord's clock, which the test moves
        return await redraw(message, reply)

    monkeypatch.setattr(editor, "redraw", noted)
    board = (await club.slash("race")).response
    for number in range(8):
        await club.press(board, "Join", club.join(f"racer{number}"))
        await club.wait(1)
    await club.press(board, "Join")
    await club.wait(10)
    assert board.content.count("0 home") == 9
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
    caplog.set_level("DEBUG", "cogs.ui.message_editor")
    board = (await club.slash("race")).response
    await club.press(board, "Join")
    await board.message.delete()
    for move in ("3 f", "resign"):
        await club.slash("move", move=move)
        await club.wait(10)
    assert caplog.text.count("was not redrawn") == 1


async def test_a_scoreboard_that_a_crash_left_unrecorded_is_found_by_a_join(club):
    board = (await club.slash("race")).response
    async with club.service.database.write(0) as db:
        await db.run("DELETE FROM notices")
    await club.press(board, "Join")
    await club.wait(5)
    assert "ann · 0 home" in board.content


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
    assert "This race is over" in board.content
    assert (await club.press(board, "Result")).response.ephemeral
    assert "Join" in buttons((await club.ann.click(result, label="Rematch")).response)
    again = await club.bob.click(result, label="Rematch")
    assert "started already" in again.response.content
    stats = (await club.slash("stats", player=club.bob)).response.content
    assert "Races won: 1 of 1." in stats
    assert "0 ahead, 1 behind" in stats


async def test_nobody_races_against_themselves(club):
    assert "Name another" in (await club.slash("race", opponent=club.ann)).response.content
    assert club.public() == []


@pytest.mark.parametrize("count", [0, 3, 50])
def test_a_scoreboard_fits_a_message_whatever_the_names(count):
    race = Race(1, 0, 0, 1, DEALT.start.variant, "gentle", int(DEAL), 1440, 0)
    names = ("_" * 32, "田中太郎", "@everyone", "محمد")
    racers = [Racer(n + 1, names[n % 4], 52 - n, 86399, True, n, False) for n in range(count)]
    reply = race_messages.scoreboard_reply(Scoreboard(race, tuple(racers)), True, False)
    assert len(reply.text) <= LONGEST_CONTENT
    assert "@everyone" not in reply.text
    assert ("52 home in 23:59:59" in reply.text) == bool(count)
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
