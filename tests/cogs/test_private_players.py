"""What others learn of a private player, of a private page's game, and of a forgotten player."""

from pathlib import Path

import pytest

from bot.engine.position import write_moves
from bot.modes.learn.syllabus import LESSONS
from tests.cogs.club import buttons, readable
from tests.cogs.test_puzzles import challenge, solve
from tests.cogs.test_visibility import answer
from tests.fresh_deals import always_deal
from tests.players import LOSING, STUCK

DEAL = "100024"
LAST_LESSON = LESSONS[-1].key


async def finish(club, who=None):
    await club.slash("new", who, deal=DEAL)
    return (await club.slash("move", who, move=STUCK)).response


async def test_a_private_players_statistics_are_refused_as_a_strangers_are(club):
    await finish(club)
    earlier = (await club.slash("stats", club.bob, player=club.ann)).response
    await club.slash("settings", private=True)

    hers = (await club.slash("stats", club.bob, player=club.ann)).response
    strangers = (await club.slash("stats", club.bob, player=club.admin)).response
    shown = (await club.press(earlier, "Show", club.bob)).response

    assert "plays in private" in hers.content
    assert hers.content == strangers.content == shown.content
    assert (hers.attachments, buttons(hers), club.public()) == ([], {}, [])
    assert "1 game" in readable((await club.slash("stats", player=club.ann)).response)


async def test_a_private_player_is_asked_before_her_statistics_are_shown(club):
    await club.slash("settings", private=True)
    stats = (await club.slash("stats")).response
    await club.press((await club.press(stats, "Show")).response, "Stay private")
    assert club.public() == []
    await club.press((await club.press(stats, "Show")).response, "Show my name")
    (shown,) = club.public()
    assert shown.content.startswith("**ann**")


@pytest.mark.parametrize("way", ["going private", "/forget"])
async def test_what_the_channel_was_shown_of_a_player_goes_with_her(club, way):
    first = await finish(club)
    await club.take_deal(first, club.bob)
    rivals = (await club.slash("resign", club.bob)).response
    await club.slash("replay")
    stats = (await club.slash("stats", club.bob, player=club.ann)).response
    await club.press(stats, "Show", club.bob)
    await club.slash("new")
    assert ["ann" in message.content for message in club.public()] == [True] * 5

    if way == "/forget":
        await club.press((await club.slash("forget")).response, "Delete everything")
    else:
        await club.slash("settings", private=True)

    assert [message.id for message in club.public()] == [rivals.id]
    assert "ann" not in rivals.content
    assert "2 home" not in rivals.content


async def test_a_rivals_finish_does_not_rewrite_a_private_players_old_table(club, clock):
    table = await finish(club)
    await club.slash("new")
    clock.advance(days=3)
    await club.slash("settings", private=True)
    before = table.content
    await club.take_deal(table, club.bob)
    assert "ann" not in (await club.slash("resign", club.bob)).response.content
    assert table.content == before


async def test_a_challenge_names_its_players_only_while_they_are_public(club):
    _, notice = await challenge(club)
    await club.press(notice, "Try it", club.bob)
    await solve(club, club.bob)
    await club.slash("settings", club.bob, private=True)
    assert notice.content.endswith("Solved by ann, 1 other player.")
    await club.slash("settings", private=True)
    assert notice.content.startswith("A challenge to the channel")
    assert notice.content.endswith("Solved by 2 players.")
    await club.slash("settings", club.bob, private=False)
    assert notice.content.endswith("Solved by bob, 1 other player.")


async def test_a_private_challenger_is_asked_and_her_consent_ends_with_the_setting(club):
    await club.slash("settings", private=True)
    _, question = await challenge(club)
    assert (question.ephemeral, club.public()) == (True, [])
    (notice,) = (await club.press(question, "Show my name")).followups
    assert [message.id for message in club.public()] == [notice.id]
    await club.press(notice, "Try it")
    await club.press(notice, "Try it", club.bob)
    assert notice.content.startswith("**ann** challenges")
    for private in (False, True):
        await club.slash("settings", private=private)
    assert "ann" not in notice.content.replace("channel", "")


async def test_forget_leaves_no_name_in_the_file_or_its_journal(club, sqlite_location):
    zed = club.join("zedekiah", nick="Zanzibar Jones")
    await finish(club, zed)
    await club.press(answer(await club.slash("race", zed, opponent=club.bob)), "Join", zed)
    for command in ("daily", "together", "puzzle"):
        await club.slash(command, zed)
    notice = (await club.press(await solve(club, zed), "Challenge", zed)).response
    await club.press(notice, "Try it")

    def on_disk():
        path = Path(sqlite_location)
        stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
        return [name for name in (b"zedekiah", b"Zanzibar") if name in stored]

    assert on_disk() == [b"zedekiah", b"Zanzibar"]
    await club.press((await club.slash("forget", zed)).response, "Delete everything", zed)
    assert on_disk() == []
    await club.wait(60)  # a scoreboard is not edited twice in quick succession
    for message in club.public():
        assert "Zanzibar" not in message.content
        assert not [file for file in message.attachments if "Zanzibar" in file.description]


@pytest.mark.parametrize("page", ["help", "puzzle", "learn"])
async def test_a_game_begun_on_a_private_page_stays_private_until_it_is_shown(club, page):
    if page == "learn":
        await club.slash("learn", lesson=LAST_LESSON)
        solution = (await club.stored()).details.lesson.solution
        message = (await club.slash("move", move=write_moves(solution))).response
    else:
        message = (await club.slash(page)).response
    if page == "puzzle":
        await club.press(message, "Give up")
    await club.press(message, "Play a gentle game" if page == "learn" else "New game")

    assert ((await club.hint()).ephemeral, club.public()) == (True, [])
    for command in ("resign", "retry", "table"):
        table = (await club.slash(command)).response
        assert (table.ephemeral, club.public()) == (True, [])

    (shown,) = (await club.press_behind_more(table, "Show the channel")).followups
    assert [message.id for message in club.public()] == [shown.id]
    assert "Show the channel" not in await club.all_labels(shown)
    assert not (await club.slash("table")).ephemeral


async def test_a_hidden_games_blunders_replay_and_result_stay_off_the_channel(club):
    first = await finish(club, club.bob)
    await club.slash("settings", coach=True)
    review = (await club.press(first, "Review")).response
    await club.press(review, "Show the answer")
    await club.press(review, "Try again")
    await club.slash("retry")
    assert "Take it back" in buttons((await club.slash("move", move=LOSING)).response)
    await club.slash("resign")
    assert (await club.slash("replay")).response.attachments
    assert [message.id for message in club.public()] == [first.id]


async def test_a_private_question_or_refusal_does_not_hide_the_game_that_follows(club):
    table = (await club.press((await club.slash("table")).response, "New game")).response
    offer = (await club.press(table, "Hint", club.bob)).response
    await club.press(offer, "Play this deal", club.bob)
    assert len(club.public()) == 2


async def test_new_game_on_a_private_page_does_not_settle_for_an_untouched_public_one(club):
    await club.slash("new")
    await club.press((await club.slash("help")).response, "New game")
    assert club.public() == []


async def test_a_question_on_a_private_page_leads_to_a_private_game(club):
    await club.slash("new", deal=DEAL)
    await club.slash("move", move="3 f")
    question = (await club.press((await club.slash("help")).response, "New game")).response
    await club.press(question, "Give it up")
    assert ("Show the channel" in await club.all_labels(question), club.public()) == (True, [])


async def test_a_game_begun_on_a_page_in_a_dm_has_nobody_to_hide_from(club):
    page = (await club.ann.user.slash("help")).response
    table = (await club.press(page, "New game", club.ann.user)).response
    assert "Hint" in buttons(table)
    await club.press(table, "More…", club.ann.user)
    assert list(buttons(table)) == ["Give up", "Back"]


async def test_a_private_table_stays_when_its_player_goes_private_and_goes_with_forget(club):
    table = (await club.slash("puzzle")).response

    def on_show():
        return table.id in [message.id for message in club.channel.history(viewer=club.ann)]

    await club.slash("settings", private=True)
    assert on_show()
    await club.press((await club.slash("forget")).response, "Delete everything")
    assert not on_show()


async def test_a_private_player_is_offered_no_way_to_show_her_table(club):
    await club.slash("settings", private=True)
    table = (await club.press((await club.slash("help")).response, "New game")).response
    assert "Show the channel" not in await club.all_labels(table)


@pytest.mark.parametrize(
    ("nick", "drawn"),
    [("山田", "山田"), ("김민수", "taro"), ("محمد", "taro"), ("张伟2", "taro"), ("Zoë", "Zoë")],
)
async def test_statistics_draw_the_username_for_a_name_that_the_font_lacks(
    club, monkeypatch, nick, drawn
):
    names = []
    cog = club.env.bot.extensions["cogs.stats"]
    monkeypatch.setattr(cog, "draw_stats", lambda stats: names.append(stats.name) or b"PNG")
    taro = club.join("taro", nick=nick)
    await club.slash("settings", taro, autoplay=False)
    assert nick in (await club.slash("stats", taro)).response.content
    await club.press((await club.slash("stats", player=taro)).response, "Show")
    assert names == [drawn] * 3
    assert nick in club.public()[0].content


async def test_anothers_statistics_go_to_the_channel_without_the_askers_record(club, monkeypatch):
    always_deal(monkeypatch, int(DEAL))
    board = (await club.slash("race")).response
    for racer in (club.ann, club.bob):
        await club.press(board, "Join", racer)
    await club.slash("move", move="3 f")
    await club.wait(15 * 60)
    stats = (await club.slash("stats", club.bob, player=club.ann)).response
    assert "against them" in stats.content
    await club.press(stats, "Show", club.bob)
    last = club.public()[-1]
    shown = last.content + last.attachments[0].description
    assert ("Races won: 1 of 1" in shown, "against them" in shown) == (True, False)
