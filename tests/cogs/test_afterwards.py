import io

from PIL import Image

from bot.engine.export import read_game
from bot.render.text import alt_text
from tests.players import STUCK


async def stuck(club):
    await club.slash("new", deal="100024")
    return (await club.slash("move", move=STUCK)).response


async def test_a_review_steps_through_both_lines_and_offers_another_try(club):
    review = (await club.press(await stuck(club), "Review")).response
    assert review.ephemeral
    await club.press(review, "Show the answer")
    assert "in row 4 loses the game" in review.content
    turning_point = review.attachments[0].description
    for label, told in (
        ("◀", "The game: 1 of 3 cards moved"),
        ("+10", "The game: 3 of 3 cards moved"),
        ("Solver's line", "solver's line: 2 of"),
        ("▶", "solver's line: 3 of"),
        ("Turning point", "The game: 2 of 3 cards moved"),
    ):
        await club.press(review, label)
        assert told in review.content
    await club.press(review, "Try again from here")
    assert alt_text((await club.stored()).position) == turning_point
    (table,) = club.public()
    assert "assisted" in table.content


async def test_replays_of_the_game_and_of_the_solvers_line(club):
    await stuck(club)
    frames = []
    for line in ("my game", "the solver's line"):
        (attachment,) = (await club.slash("replay", line=line)).response.attachments
        frames.append(Image.open(io.BytesIO(await attachment.read())).n_frames)
    assert 3 < frames[0] < frames[1]


async def test_a_plan_is_written_edited_and_played_once(club):
    await club.slash("new", deal="100024", plan=True)
    table = (await club.slash("move", move="3f 81")).response
    assert "1. 3f; 81" in table.content
    assert await club.ann.autocomplete(club.channel, "move", "move", "") == []
    await club.ann.submit_modal(await club.press(table, "Edit"), {"moves": "3 f\n4 f\n8 1"})
    played = await club.press(table, "Play it")
    assert "stopped after 2 moves. Move 3" in table.content
    assert "The plan scores 2 cards home" in table.content
    assert played.followups[0].attachments[0].filename == "replay.gif"


async def test_stats_are_a_picture_with_alt_text_for_any_player(club):
    await club.slash("new", deal="4")
    await club.win()
    stats = (await club.slash("stats", club.bob, player=club.ann)).response
    assert stats.content == "**ann**"
    assert "1 game, 1 win (100%)" in stats.attachments[0].description


async def test_history_pages_reviews_and_exports(club):
    await stuck(club)
    for number in range(1, 7):
        await club.slash("new", deal=str(number))
        await club.slash("resign")
    history = (await club.slash("history")).response
    await club.press(history, "Next")
    assert "deal 100024" in history.content
    assert "in row 4 lost the game" in (await club.press(history, "Review 7")).response.content
    (export,) = (await club.press(history, "Export 7")).response.attachments
    number, game = read_game((await export.read()).decode())
    assert (number, game.move_count) == (100024, 3)


async def test_a_finished_game_deals_its_cards_to_anyone_and_the_results_stand_together(club):
    first = await stuck(club)
    await club.slash("new")
    await club.take_deal(first, club.bob)
    told = (await club.win(club.bob)).response.content
    assert "On this deal: bob: won in" in told
    assert "ann: 2 home" in told
    assert "On this deal: ann: 2 home · bob: won in" in first.content
