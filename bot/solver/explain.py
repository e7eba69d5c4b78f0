"""For hints and reviews: what a good move achieves, and what a losing move did wrong."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.position import HOME, ROWS, Move, Place, Position
from bot.engine.rules import accepts, is_safe
from bot.model.findings import Aim, AimKind, Harm, HarmKind, Purpose, PurposeKind

_LOOKAHEAD = 8
_WITHIN_SIGHT = 5
"""A card that is freed this soon after a row is emptied is the aim, and the row only a means."""


class _Goal(NamedTuple):
    """An aim, and a test of whether it is still to be done in a position."""

    aim: Aim
    is_open: Callable[[Position], bool]


def aim_of(position: Position, line: Sequence[Move]) -> Aim:
    """The plan that the first move of a winning line belongs to.

    Each goal is chosen by the moves that follow it, never by those before. So the rest of the line
    has the same aim, with one move fewer, until that aim is achieved.
    """
    homeward = next((made for made, move in enumerate(line) if move.target == HOME), len(line))
    if homeward == 0:
        return Aim(AimKind.SEND_HOME, line[0].card, 1)
    positions = list(accumulate(line[:homeward], Position.after, initial=position))
    goal = _first_goal(positions, line)
    # A row that is yet to be filled cannot be emptied, so the move that fills it is the aim first.
    while closed := [made for made in range(goal.aim.moves) if not goal.is_open(positions[made])]:
        goal = _placing(positions[closed[-1]], line[closed[-1]], closed[-1] + 1)
    return goal.aim


def _first_goal(positions: Sequence[Position], line: Sequence[Move]) -> _Goal:
    """What the line achieves first. `positions` are those before it sends a card home."""
    count = len(positions) - 1
    wanted = line[count].card if count < len(line) else None
    for made, move in enumerate(line[:count], 1):
        if wanted and positions[made].outer(move.source) == wanted:
            goal = _freeing(wanted, move.source, made)
            break
    else:
        last = line[count - 1]
        goal = (
            _emptying(last.source, count)
            if _empties(positions[count], last)
            else _placing(positions[count - 1], last, count)
        )
    for made, move in enumerate(line[: max(0, goal.aim.moves - _WITHIN_SIGHT - 1)], 1):
        if _empties(positions[made], move):
            return _emptying(move.source, made)
    return goal


def _empties(after: Position, move: Move) -> bool:
    """Whether the move made one more empty row."""
    into_empty_row = move.target in ROWS and len(after.cards_at(move.target)) == 1
    return move.source in ROWS and not after.outer(move.source) and not into_empty_row


def _freeing(card: Card, row: Place, moves: int) -> _Goal:
    aim = Aim(AimKind.FREE, card, moves, row)
    return _Goal(aim, lambda position: card in position.cards_at(row)[:-1])


def _emptying(row: Place, moves: int) -> _Goal:
    aim = Aim(AimKind.EMPTY_ROW, None, moves, row)
    return _Goal(aim, lambda position: bool(position.cards_at(row)))


def _placing(before: Position, move: Move, moves: int) -> _Goal:
    card, _, target = move
    if base := before.outer(target):
        aim = Aim(AimKind.BUILD, card, moves, target, base)
    else:
        kind = AimKind.PARK_IN_ROW if target in ROWS else AimKind.PARK_IN_CELL
        aim = Aim(kind, card, moves, target)
    placed = (*before.cards_at(target), card)
    return _Goal(aim, lambda position: position.cards_at(target)[: len(placed)] != placed)


def purpose(position: Position, line: Sequence[Move]) -> Purpose:
    """What the first move of a winning line does."""
    move, soon = line[0], line[1 : _LOOKAHEAD + 1]
    after = position.after(move)
    uncovered = after.outer(move.source)
    if after.won:
        return Purpose(PurposeKind.WINS)
    if uncovered and accepts(after, HOME, uncovered):
        return Purpose(PurposeKind.FREES, uncovered)
    if uncovered is None and move.source.kind == "row":
        return Purpose(PurposeKind.EMPTIES_ROW, place=move.source)
    use = _next_at(move.source, soon)
    # Where another cell is free already, one more is not what the next card waits for.
    if use and use.target == move.source and (uncovered or all(position.cells)):
        return Purpose(PurposeKind.MAKES_ROOM, use.card)
    if move.target == HOME:
        return _left_behind(uncovered, move.source)
    if goal := _dug_for(after, move.source, line[1:]):
        return Purpose(PurposeKind.DIGS, goal)
    if use and use.source == move.source:
        return Purpose(PurposeKind.LETS_MOVE, uncovered)
    if (guest := _next_at(move.target, soon)) and guest.target == move.target:
        return Purpose(PurposeKind.STARTS_RUN, guest.card)
    return _left_behind(uncovered, move.source)


def _left_behind(uncovered: Card | None, source: Place) -> Purpose:
    if uncovered:
        return Purpose(PurposeKind.UNCOVERS, uncovered)
    return Purpose(PurposeKind.CLEARS_CELL, place=source)


def what_was_lost(position: Position, played: Move, line: Sequence[Move]) -> Harm:
    """What a losing move did. `line` wins from the position before it."""
    card, _, target = played
    if target == HOME:
        if not is_safe(position, card) and (guest := _built_on(position, card, line)):
            return Harm(HarmKind.BASE_SENT_HOME, guest)
        return Harm(HarmKind.HOME_TOO_SOON)
    pile = position.cards_at(target)
    if not pile:
        vacant = [p for p in position.places if p.kind == target.kind and not position.outer(p)]
        if len(vacant) == 1:
            return Harm(HarmKind.FILLED_LAST_ROW if target in ROWS else HarmKind.FILLED_LAST_CELL)
        return Harm(HarmKind.SPENT_ROW if target in ROWS else HarmKind.SPENT_CELL)
    if lower := [under for under in pile if under.rank < card.rank]:
        buried = min(
            lower, key=lambda under: (under.rank - position.foundations[under.suit], under)
        )
        return Harm(HarmKind.BURIED, buried)
    use = _next_at(target, line)
    if use and use.source == target:
        return Harm(HarmKind.COVERED)
    if use and use.card != card:
        return Harm(HarmKind.TOOK_PLACE, use.card)
    return Harm(HarmKind.BUILT)


def _next_at(place: Place, line: Sequence[Move]) -> Move | None:
    """The first move from or to a place."""
    return next((move for move in line if place in (move.source, move.target)), None)


def _dug_for(position: Position, row: Place, line: Sequence[Move]) -> Card | None:
    """The covered card that the line sends home from a row before it adds any card to that row."""
    for move in line:
        if move.target == row:
            break
        if move.source == row and move.target == HOME:
            return move.card if move.card != position.outer(row) else None
    return None


def _built_on(position: Position, base: Card, line: Sequence[Move]) -> Card | None:
    """The first card that the line puts on this one."""
    for move in line:
        if move.target.kind == "row" and position.outer(move.target) == base:
            return move.card
        position = position.after(move)
    return None
