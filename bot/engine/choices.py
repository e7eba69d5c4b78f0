"""All that a player can do in one go: each play that changes the table, and the shortcuts."""

from bot.engine.notation import Reading
from bot.engine.plays import Play, all_plays, play_of
from bot.engine.position import Position
from bot.engine.shortcuts import Shortcut, ShortcutKind

Choice = Play | Shortcut
FINISH_KEY = "finish"


def distinct_plays(position: Position) -> list[Play]:
    """Return every play but those that only take a card from being alone in one row to another."""
    return [
        play
        for play in all_plays(position)
        if play.onto
        or not play.source.kind == play.target.kind == "row"
        or play.cards != position.cards_at(play.source)
    ]


def key_of(choice: Choice) -> str:
    """Return a name that another position has too, if the same cards can do the same there."""
    if isinstance(choice, Play):
        target = choice.onto.code if choice.onto else choice.target.kind
        return f"{choice.cards[0].code}{choice.cards[-1].code}>{target}"
    if choice.kind is ShortcutKind.FINISH:
        return FINISH_KEY
    tops = {move.card.suit: move.card.code for move in choice.moves}
    return f"{choice.kind.name.lower()}>{''.join(tops[suit] for suit in sorted(tops))}"


def reading_of(position: Position, choice: Choice) -> Reading:
    """Return what a choice plays in the position that offered it."""
    reading = Reading(position)
    if isinstance(choice, Play):
        return reading.then(choice)
    for move in choice.moves:
        reading = reading.then(play_of(reading.position, move))
    return reading
