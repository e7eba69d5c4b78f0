"""Who can see each answer in each mode, whether it comes at once or after a deferral."""

import pytest

from bot.engine.position import write_moves
from cogs.ui import responder
from tests.cogs.club import buttons
from tests.players import STUCK, winning_line

DEAL = "100024"


@pytest.fixture(autouse=True, params=["at once", "deferred"])
def pace(request, club, monkeypatch):
    async def render(replay, title):
        return b"GIF89a"

    monkeypatch.setattr(club.service.renderer, "render", render)
    monkeypatch.setattr(responder, "_DEFER_AFTER", 0 if request.param == "deferred" else 60)


@pytest.fixture(params=["public", "private"])
async def public(request, club):
    await club.slash("settings", private=request.param == "private")
    return request.param == "public"


def answer(result):
    return result.followups[-1] if result.followups else result.response


def on_show(club):
    return {message.id: message.content for message in club.public()}


async def privately(club, action, told=""):
    """Return an answer, having checked that the channel has seen nothing of it."""
    before = on_show(club)
    message = answer(await action)
    assert message.ephemeral
    assert told in message.content
    assert on_show(club) == before
    return message


async def table(club, action, public):
    """Return a new table, having checked that the channel shows it and no other, or nothing."""
    message = answer(await action)
    assert (message.attachments[0].filename, message.ephemeral) == ("table.png", not public)
    assert list(on_show(club)) == [message.id] * public
    return message


def replays(club):
    return [m for m in club.public() if m.attachments and m.attachments[0].filename == "replay.gif"]


async def test_the_tables_of_a_solo_game(club, public):
    await table(club, club.slash("new", deal=DEAL), public)
    await table(club, club.slash("move", move="3 f"), public)
    question = await privately(club, club.slash("hint"), "assisted")
    await table(club, club.press(question, "Take the hint"), public)
    for command in ("table", "undo", "redo", "hint", "resume", "resign", "retry"):
        message = await table(club, club.slash(command), public)
    for label in ("More…", "Back", "A♦ home", "Undo", "Redo", "Hint"):
        await club.press(message, label)
        assert list(on_show(club)) == [message.id] * public
    await club.ann.submit_modal(await open_box(club, message, "Type"), {"moves": "2 7"})
    assert "5♠ onto 6♣" in message.content
    assert list(on_show(club)) == [message.id] * public


async def open_box(club, message, label):
    """No modal can follow a deferral, so this press is never deferred."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(responder, "_DEFER_AFTER", 60)
        return await club.press(message, label)


async def test_refusals_and_questions_are_private_and_what_follows_is_as_the_table(club, public):
    await privately(club, club.slash("table"), "no game yet")
    message = await table(club, club.slash("new", deal=DEAL), public)
    await privately(club, club.slash("move", move="1 4"), "needs a seven")
    await privately(club, club.slash("review"), "finished game")
    box = await open_box(club, message, "Type")
    await privately(club, club.ann.submit_modal(box, {"moves": "8 1"}), "You wrote")
    if public:
        await privately(club, club.press(message, "A♦ home", club.bob), "This is ann's game")
    readings = await privately(club, club.slash("move", move="5s"))
    await club.press(readings, "2 7")
    assert ["5♠ onto 6♣" in text for text in on_show(club).values()] == [True] * public
    question = await privately(club, club.slash("new", deal="7"), "Give it up?")
    await club.press(question, "Give it up")
    assert ["Deal 7" in text for text in on_show(club).values()] == [True] * public


async def test_a_players_own_matters_are_private_even_beside_a_public_table(club):
    await club.slash("new", deal=DEAL)
    finished = answer(await club.slash("move", move=STUCK))
    for command in ("stats", "settings", "help", "forget", "leaderboard", "review"):
        await privately(club, club.slash(command))
    await privately(club, club.slash("setup", club.admin))
    history = await privately(club, club.slash("history"))
    await privately(club, club.press(history, "Export 1"))
    await privately(club, club.press(history, "Review 1"), "lost the game here")
    review = await privately(club, club.press(finished, "Review"), "lost the game here")
    before = on_show(club)
    await club.press(review, "Show the answer")
    await club.press(review, "Solver's line")
    assert on_show(club) == before
    replay = await privately(club, club.press(review, "Replay"), "The solver's line")
    assert replay.attachments[0].filename == "replay.gif"


@pytest.mark.parametrize("way", ["button", "my game", "the solver's line"])
async def test_a_replay_is_as_public_as_its_table_and_only_once(club, public, way):
    await club.slash("new", deal=DEAL)
    finished = answer(await club.slash("move", move=STUCK))
    await club.press(finished, "More…")

    def ask():
        return club.press(finished, "Replay") if way == "button" else club.slash("replay", line=way)

    first = answer(await ask())
    assert (first.attachments[0].filename, first.ephemeral) == ("replay.gif", not public)
    assert (await privately(club, ask())).attachments[0].filename == "replay.gif"
    assert (len(replays(club)), len(club.public())) == (public, 2 * public)


async def test_each_channel_gets_a_replay_once_and_a_longer_game_is_another(club):
    other = club.guild.create_text_channel("other")
    await club.slash("new", deal=DEAL)
    for move in ("3 f", "2 7"):
        await club.slash("move", move=move)
        for where in (club.channel, other) * 2:
            await club.slash("replay", where=where)
    assert (len(replays(club)), len(club.public(other))) == (2, 2)


async def test_a_replay_that_is_refused_leaves_nothing_public_and_can_be_had_later(club, clock):
    await club.slash("new", deal=DEAL)
    finished = answer(await club.slash("move", move=STUCK))
    await club.press(finished, "More…")
    with club.env.time_context():
        club.service.reviews.limiter.charge(club.ann.id, 40)
    await privately(club, club.slash("replay"), "Try again in")
    await privately(club, club.press(finished, "Replay"), "Try again in")
    clock.advance(seconds=120)
    await club.slash("replay")
    assert len(replays(club)) == 1


async def test_a_plan_and_the_replay_of_its_run(club, public):
    await table(club, club.slash("new", deal=DEAL, plan=True), public)
    message = await table(club, club.slash("move", move="3 f, 4 f"), public)
    await privately(club, club.slash("hint"), "plan")
    await privately(club, club.slash("review"), "once it has been played")
    replay = answer(await club.press(message, "Play it"))
    assert (replay.attachments[0].filename, replay.ephemeral) == ("replay.gif", not public)
    assert list(on_show(club)) == [message.id, replay.id] * public
    await privately(club, club.press(message, "Review"))
    await privately(club, club.slash("undo"), "played once")


async def test_a_daily_is_private_before_and_after_its_day_closes(club, clock):
    message = await table(club, club.slash("daily"), public=False)
    question = await privately(club, club.press(message, "Hint"), "After a hint")
    await club.press(question, "Take the hint")
    line = winning_line((await club.stored()).position)
    won = await table(club, club.slash("move", move=write_moves(line)), public=False)
    await privately(club, club.press(won, "Leaderboard"))
    for command in ("review", "replay"):
        await privately(club, club.slash(command), "locked until the day closes")

    clock.advance(days=1)
    won = await table(club, club.slash("table"), public=False)
    for action in (club.slash("replay"), club.slash("replay", line="the solver's line")):
        assert (await privately(club, action)).attachments[0].filename == "replay.gif"
    await privately(club, club.press_behind_more(won, "Review"), "Won in")
    assert (await privately(club, club.press(won, "Replay"))).attachments
    await club.press(won, "Back")

    shared = answer(await club.press(won, "Share"))
    assert list(on_show(club)) == [shared.id]
    for label in buttons(shared):
        await privately(club, club.press(shared, label, club.bob))


async def test_a_table_that_stayed_public_shows_no_more_once_its_player_is_private(club, clock):
    await club.slash("new", deal=DEAL)
    finished = answer(await club.slash("move", move=STUCK))
    await club.press(finished, "More…")
    await club.slash("new", deal="7")
    clock.advance(days=3)  # a more recent one would be taken down
    await club.slash("settings", private=True)
    assert list(on_show(club)) == [finished.id]
    await privately(club, club.press(finished, "Replay"))
    await privately(club, club.press(finished, "Play this deal"), f"Deal {DEAL}")
