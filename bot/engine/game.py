"""A game: its start position, its turns, and the position that they lead to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import CARD_BY_CODE
from bot.engine.errors import Illegal
from bot.engine.notation import MOST_MOVES, require_room
from bot.engine.position import CELLS, HOME, ROWS, Move, Position
from bot.engine.rules import automatic_moves
from bot.i18n import N_

# A history is text, so that a late move costs no more than an early one: nothing but its last
# turn is ever parsed in play. It is also the stored format. `AD3f5S27+AH4f;` is one turn: two
# moves by the player and one by auto-play, each as card, source and target. Where several play,
# `@2` before the semicolon is the turn's author.
_LETTERS = dict(zip((*ROWS, *CELLS, HOME), "12345678ABCDEFGHf", strict=True))
_PLACES = {letter: place for place, letter in _LETTERS.items()}
_MOVE_WIDTH = 4
_AUTHOR = re.compile(r"@\d+")


def pack_moves(moves: Iterable[Move]) -> str:
    return "".join(card.code + _LETTERS[source] + _LETTERS[to] for card, source, to in moves)


def unpack_moves(history: str) -> tuple[Move, ...]:
    text = _moves_only(history)
    return tuple(
        Move(CARD_BY_CODE[text[at : at + 2]], _PLACES[text[at + 2]], _PLACES[text[at + 3]])
        for at in range(0, len(text), _MOVE_WIDTH)
    )


def _count_moves(history: str) -> int:
    return len(_moves_only(history)) // _MOVE_WIDTH


def _moves_only(history: str) -> str:
    return _AUTHOR.sub("", history).replace("+", "").replace(";", "")


class Turn(NamedTuple):
    """One command's moves and the automatic ones after them: what one undo takes back."""

    chosen: tuple[Move, ...]
    automatic: tuple[Move, ...] = ()
    author: int = 0
    """The number of the seat that played it."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.chosen + self.automatic

    def pack(self) -> str:
        author = f"@{self.author}" if self.author else ""
        return f"{pack_moves(self.chosen)}+{pack_moves(self.automatic)}{author};"

    @staticmethod
    def unpack(text: str) -> "Turn":
        moves, _, author = text.removesuffix(";").partition("@")
        chosen, automatic = map(unpack_moves, moves.split("+"))
        return Turn(chosen, automatic, int(author or 0))


@dataclass(frozen=True, slots=True)
class Game:
    """The cards of a game: where they began, where they lie, and the turns in between."""

    start: Position
    position: Position
    done: str = ""
    """The turns played, packed, oldest first."""
    undone: str = ""
    """The turns that redo would bring back, packed, next first."""

    @staticmethod
    def from_history(start: Position, done: str = "") -> "Game":
        return Game(start, start.after(*unpack_moves(done)), done)

    @property
    def moves(self) -> tuple[Move, ...]:
        return unpack_moves(self.done)

    @property
    def turns(self) -> list[Turn]:
        return [Turn.unpack(packed) for packed in self.done.split(";")[:-1]]

    @property
    def move_count(self) -> int:
        return _count_moves(self.done)

    @property
    def moves_to_last_home(self) -> int:
        """How many moves it took to bring the present count of cards home."""
        return _count_moves(self.done[: self.done.rfind(_LETTERS[HOME]) + 1])

    @property
    def last_turn(self) -> Turn | None:
        return Turn.unpack(self.done[self._last_turn_at() :]) if self.done else None

    @property
    def next_turn(self) -> Turn | None:
        return Turn.unpack(self.undone.partition(";")[0]) if self.undone else None

    def play(self, moves: tuple[Move, ...], *, autoplay: bool, author: int = 0) -> "Game":
        """Play legal moves as one turn, and then whatever auto-play sends home."""
        count = self.move_count + len(moves)
        require_room(count)
        position = self.position.after(*moves)
        automatic = automatic_moves(position)[: MOST_MOVES - count] if autoplay else ()
        turn = Turn(moves, automatic, author)
        return Game(self.start, position.after(*automatic), self.done + turn.pack())

    def undo(self) -> "Game":
        turn = self.last_turn
        if turn is None:
            raise Illegal(N_("There is no move to undo."))
        done = self.done[: self._last_turn_at()]
        return Game(self.start, self.position.before(*turn.moves), done, turn.pack() + self.undone)

    def redo(self) -> "Game":
        turn = self.next_turn
        if turn is None:
            raise Illegal(N_("There is no move to redo."))
        undone = self.undone.partition(";")[2]
        return Game(self.start, self.position.after(*turn.moves), self.done + turn.pack(), undone)

    def retry(self) -> "Game":
        """Go back to the start. Redo can bring the old line back, until a new move is made."""
        return Game(self.start, self.start, "", self.done + self.undone)

    def rewind(self, move_count: int) -> "Game":
        """Go back to the position after that many moves, even if it lies inside a turn."""
        done, undone = [], []
        for packed in (self.done + self.undone).split(";")[:-1]:
            chosen, automatic, author = turn = Turn.unpack(packed)
            kept = max(move_count, 0)
            move_count -= len(turn.moves)
            spill = max(kept - len(chosen), 0)
            done.append(Turn(chosen[:kept], automatic[:spill], author))
            undone.append(Turn(chosen[kept:], automatic[spill:], author))
        game = Game.from_history(self.start, "".join(turn.pack() for turn in done if turn.moves))
        return replace(game, undone="".join(turn.pack() for turn in undone if turn.moves))

    def turn_start(self, move_number: int) -> int:
        """Return how many moves came before the turn that holds this one. Moves count from 1."""
        ends = accumulate(map(_count_moves, self.done.split(";")), initial=0)
        return max(end for end in ends if end < move_number)

    def _last_turn_at(self) -> int:
        return self.done.rfind(";", 0, -1) + 1
