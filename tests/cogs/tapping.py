"""Moving cards by the buttons under a table."""

from bot.engine.goals import shortest_way
from bot.engine.play_words import choice_label
from bot.engine.plays import plays_from


def label_of(position, move):
    """The label of a single move's button, on which any empty row stands for the first."""
    base = None if move.target.kind == "home" else position.outer(move.target)
    return next(
        choice_label(play)
        for play in plays_from(position, move.card)
        if (play.target.kind, play.onto) == (move.target.kind, base)
    )


async def tap(club, table, move, who=None):
    await club.press(table, label_of((await club.stored(who)).position, move), who)


async def tap_to_goal(club, table, goal, who=None):
    while not (stored := await club.stored(who)).record.status.over:
        await tap(club, table, shortest_way(stored.position, goal, goal.moves)[0], who)
