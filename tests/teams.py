"""Turns for a shared table, where each is one move with auto-play after it."""

from math import inf

from bot.engine.game import Game
from bot.engine.plays import all_plays, plays_from
from bot.engine.position import HOME
from bot.model.findings import Verdict
from bot.solver.proof import decide
from bot.solver.search import kernel
from bot.solver.workspace import Workspace
from tests.e2e.winning import DEALT, LINE

OPENING, HARMLESS, FATAL, AFTER_FATAL = "3 f", "2 7", "5 1", "4 3"
"""On the deal of `TURNS`, in this order, the third loses and the fourth is legal after it."""


def winning_turns(start, line):
    """Yield the plays of a win, each with the position after it and its auto-play."""
    game, planned = Game.from_history(start), start
    for move in line:
        wanted = (move.target == HOME, None if move.target == HOME else planned.outer(move.target))
        planned = planned.after(move)
        if game.position.place_of(move.card) != HOME:
            # Cards are followed by name, since a button offers only the first empty row.
            plays = plays_from(game.position, move.card)
            play = next(play for play in plays if (play.target == HOME, play.onto) == wanted)
            game = game.play(play.moves(game.position), autoplay=True)
            yield play, game.position


TURNS = list(winning_turns(DEALT.position, LINE))


def losing_play(position):
    """A play that a small search proves to lose. Its memory bounds that search, and no clock."""
    small = Workspace(kernel(), megabytes=2)
    for play in all_plays(position):
        if decide(small, position.after(*play.moves(position)), inf).verdict is Verdict.UNWINNABLE:
            return play
    return None
