"""Ways for a test to play through the service."""

from bot.engine.choices import key_of
from bot.engine.plays import Play
from bot.engine.position import write_moves
from bot.model.players import Caller
from bot.service.dealer import DealRequest
from bot.solver.search import solve

SERVER, OTHER_SERVER = 1000, 2000
ANN, BOB, CY = (Caller(id, name, SERVER) for id, name in ((11, "Ann"), (12, "Bob"), (13, "Cy")))
LOSING = "3 f, 4 f, 2 7, 5 1"
"""On deal 100024 the last of these moves loses the game, though cards can still go home."""
STUCK = "3 f, 4 f, 6 4"
"""On deal 100024 these moves leave no useful one."""


def winning_line(position):
    moves = solve(position, 30).moves
    assert moves
    return moves


async def begin(service, caller, number, **order):
    return await service.dealer.new(caller, DealRequest(deal=number, **order))


def plays_of(table):
    """A table's choices, without the shortcuts."""
    return [choice for choice in table.choices if isinstance(choice, Play)]


async def choose(service, caller, table, choice):
    """Press the button that a table has for a choice."""
    return await service.moves.choose(caller, key_of(choice), table.version)


async def history(service, caller):
    return list((await service.stats.history(caller.id, size=1000)).games.values())


async def win(service, caller):
    """Win the game in play from where it stands, with no help that the game knows of."""
    table = await service.moves.look(caller)
    return await service.moves.play(caller, write_moves(winning_line(table.position)))


async def win_daily(service, caller):
    await service.dailies.play(caller)
    return await win(service, caller)
