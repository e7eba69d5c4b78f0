"""What a table offers besides its moves, and what is asked before an answer is given."""

from cogs.ui.buttons import GREEN
from tests.cogs.club import buttons, labels
from tests.players import STUCK


async def test_more_reaches_retry_and_give_up_and_leads_back(club):
    table = (await club.slash("new", deal="100024")).response
    await club.press(table, "A♦ home")
    live = labels(table)
    await club.press(table, "More…")
    assert labels(table) == [["Retry", "Give up", "Back"]]
    await club.press(table, "Back")
    assert labels(table) == live
    await club.press_behind_more(table, "Retry")
    assert "Back to the deal." in table.content
    await club.press_behind_more(table, "Give up")
    assert "Resigned" in table.content


async def test_a_finished_table_has_few_buttons_and_leads_with_one_green_one(club):
    def leader(table):
        (row,) = labels(table)
        assert len(row) <= 4
        assert [label for label in row if buttons(table)[label]["style"] == GREEN.value] == row[:1]
        return row[0]

    await club.slash("new", deal="100024")
    assert leader((await club.slash("move", move=STUCK)).response) == "Undo"
    await club.slash("undo")
    assert leader((await club.win()).response) == "New game"
    for command, first in (("new", "New game"), ("puzzle", "Try again"), ("daily", "Puzzles")):
        await club.slash(command)
        assert leader((await club.slash("resign")).response) == first


async def test_only_the_first_hint_of_all_asks(club):
    table = (await club.slash("new", deal="100024")).response
    question = (await club.press(table, "Hint")).response
    assert (question.ephemeral, "assisted" in question.content) == (True, True)
    await club.press(question, "No thanks")
    assert not (await club.stored()).seat.helped
    await club.press((await club.press(table, "Hint")).response, "Take the hint")
    assert ["Hint: " in message.content for message in club.public()] == [True]
    await club.slash("new", deal="4")
    assert "Hint: " in (await club.slash("hint")).response.content


async def test_a_lost_games_review_asks_for_the_saving_move_before_it_tells(club):
    await club.slash("new", deal="100024")
    await club.slash("move", move="3 f, 4 f, 2 7, 5 1")
    await club.slash("resign")
    review = (await club.slash("review")).response
    assert "5♣ onto 6♥ in row 1 lost the game here. Find a move" in review.content
    *tries, last = buttons(review)
    assert (last, "5♣ on 6♥" in tries) == ("Show the answer", False)
    await club.press(review, "Show the answer")
    assert "5♣ onto 6♥ in row 1 loses the game." in review.content
    assert "keeps the win." in review.content
    outcomes = set()
    for label in tries:
        review = (await club.slash("review")).response
        await club.press(review, label)
        found = "Yes! " in review.content
        assert ("loses too. Try another." in review.content) != found
        assert ("Show the answer" in buttons(review)) != found
        outcomes.add(found)
    assert outcomes == {True, False}


async def test_statistics_are_told_once_and_whole_either_way(club):
    await club.slash("new")
    await club.win()
    drawn = (await club.slash("stats")).response
    await club.slash("settings", text_table=True)
    written = (await club.slash("stats")).response
    assert (drawn.content, written.attachments) == ("**ann**", [])
    assert written.content == f"**ann**\n{drawn.attachments[0].description}"
    assert "1 of 3 wins to easy" in written.content


async def test_a_scoreboard_names_its_racers_once(club):
    board = (await club.slash("race")).response
    await club.press(board, "Join", club.bob)
    await club.wait(5)
    assert ("bob" in board.content, board.attachments[0].description.count("bob")) == (False, 1)
