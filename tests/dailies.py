"""Ways for a test to play a daily part of the way, and to read its rankings."""

from bot.engine.position import write_moves
from bot.modes.daily.store import dailies
from bot.modes.daily.values import Period
from tests.players import ANN, winning_line


def line_to(position, cards):
    """The beginning of a win, up to the move that brings so many cards home."""
    line = winning_line(position)
    return next(line[:n] for n in range(999) if position.after(*line[:n]).cards_home == cards)


async def reach(service, caller, cards):
    """Play today's daily, without auto-play, until so many cards are home."""
    await service.players.prefer(caller, autoplay=False)
    table = await service.dailies.play(caller)
    return await service.moves.play(caller, write_moves(line_to(table.position, cards)))


async def standings(service, period=Period.TODAY):
    board = await service.leaderboards.page(ANN, period)
    return [(standing.name, standing.score.achieved) for standing in board.standings]


async def game_of(service, caller, day):
    async with service.database.read() as db:
        return await dailies.game_of(db, caller.server_id, day, caller.id)
