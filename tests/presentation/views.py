"""Views of games that are stored nowhere."""

from dataclasses import replace

from bot.engine.notation import read_moves
from bot.model.games import GameRecord, Origin
from bot.model.players import Preferences, Seat
from bot.model.views import Action, TableView
from tests.e2e.winning import DEAL, DEALT


def played(text, game=DEALT):
    return game.play(read_moves(game.position, text).moves, autoplay=False)


def record_of(game, assisted=False):
    """The record of a solo game that has been played so far."""
    record = GameRecord(1, "solo", game.retry(), int(DEAL), Origin.NUMBER, 0)
    return record.played(game, 10, assisted=assisted) if game.done else record


def view_of(game, status=None, helped=False, **view):
    record = record_of(game, helped)
    if status:
        record = record.ended(status, 20, assisted=helped)
    seat = Seat(11, "Ann", Preferences(), helped=helped)
    return replace(TableView(record, seat, 30, False, frozenset(Action), None), **view)
