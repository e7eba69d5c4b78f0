"""A crowded server's leaderboard and post."""

import re
from dataclasses import replace

import pytest

from bot.engine.position import write_moves
from bot.model.players import Caller
from tests.cogs.club import labels
from tests.cogs.test_word_budgets import count_words
from tests.dailies import line_to

pytestmark = pytest.mark.usefixtures("no_drawing")


async def rank(club, cards_by_caller):
    """Have each reach so many cards on today's deal, past the cogs, which is quicker."""
    service, line = club.service, None
    for caller, cards in cards_by_caller.items():
        await service.players.prefer(caller, autoplay=False)
        start = (await service.dailies.play(caller)).position
        line = line or line_to(start, max(cards_by_caller.values()))
        moves = next(n for n in range(999) if start.after(*line[:n]).cards_home == cards)
        await service.moves.play(caller, write_moves(line[:moves]))


def crowd(club, size):
    return [Caller(number, f"player{number}", club.guild.id) for number in range(1, size + 1)]


async def test_a_leaderboard_of_thirty_shows_the_top_and_the_players_neighbours(club):
    players = crowd(club, 30)
    players[19] = replace(players[19], id=club.ann.id, name="ann")
    await rank(club, {player: 30 - at for at, player in enumerate(players)})
    await club.service.players.prefer(players[20], private=True)

    board = (await club.slash("leaderboard")).response
    rows = [row.split(" · ")[0] for row in board.content.splitlines()[1:-1]]
    assert [row.split()[1] for row in rows[:10]] == [player.name for player in players[:10]]
    assert rows[10:] == ["…", r"19\. player19", r"20\. **ann** (you)", r"21\. *a private player*"]
    assert "*a private player*\n" in board.content
    assert labels(board)[1:] == [["Next page", "Show the channel"]]

    await club.press(board, "Week")
    assert board.content.startswith("**Daily leaderboard · This week**")
    assert r"20\. **ann** (you) · **11** · 1 day" in board.content
    await club.press(board, "Yesterday")
    assert "No results." in board.content


@pytest.mark.parametrize("private", [0, 7])
async def test_the_fullest_post_is_short_and_puts_today_first(club, clock, private):
    clock.advance(days=3)  # to a Sunday
    players = crowd(club, 7)
    await rank(club, dict.fromkeys(players, 2))
    for player in players[:private]:
        await club.service.players.prefer(player, private=True)
    clock.advance(days=1)
    await rank(club, dict.fromkeys(players[1:], 1))
    await club.slash("setup", club.admin, channel=club.channel, hour=0)
    await club.wait(20)

    recap, post = club.public()
    names = ["*a private player*"] * 5 if private else [each.name for each in players[:5]]
    assert recap.content.endswith(f"{', '.join(names)} and 2 more")
    text = post.content
    assert (text.count("🥇"), text.count("*private*")) == (8, 8 if private else 0)
    assert re.search(r"(?s)Today.*Yesterday.*and 2 more", text)
    assert count_words(re.sub(r"player\d", "", text)) <= 60, text
    ways_in = [button.label for button in post.components[0].children]
    assert ways_in == ["Puzzles", "Deal", "Learn", "Leaderboard"]
