"""Moving cards by the buttons under a table."""

import discord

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


async def press_old(club, message, custom_id, who=None):
    """Press a button that another release left under a message, or that a slow screen shows."""
    view = discord.ui.View(timeout=None).add_item(
        discord.ui.Button(label="Old", custom_id=custom_id)
    )
    view.stop()
    with club.env.time_context():
        channel = club.env.bot.get_partial_messageable(club.channel.id)
        await channel.get_partial_message(message.id).edit(view=view)
    return await club.press(message, "Old", who)
