"""What a daily game remembers of its course, beyond its best line."""

import json
from collections import Counter
from dataclasses import astuple, dataclass, field, replace

from bot.model.games import GameRecord, Result


@dataclass(frozen=True, slots=True)
class Course:
    """A daily's take-backs, and how far it had come when help began. It is its `mode_state`."""

    alone: Result | None = None
    """The best result before any help, once one with help has passed it."""
    take_backs: Counter[int] = field(default_factory=Counter)
    """How often the player went back, by the number of moves that they had made."""
    since_win: Counter[int] = field(default_factory=Counter)
    """The same after a win. They are no part of that win's course, only of a better one's."""

    def taken_back(self, moves: int, won: bool) -> "Course":
        if won:
            return replace(self, since_win=self.since_win + Counter([moves]))
        return replace(self, take_backs=self.take_backs + Counter([moves]))

    def improved(self, alone: Result | None) -> "Course":
        return Course(alone, self.take_backs + self.since_win)

    def pack(self) -> str:
        if self == Course():
            return ""
        counts = [list(counter.items()) for counter in (self.take_backs, self.since_win)]
        return json.dumps([self.alone and astuple(self.alone), *counts], separators=(",", ":"))

    @staticmethod
    def unpack(text: str) -> "Course":
        if not text:
            return Course()
        alone, take_backs, since_win = json.loads(text)
        return Course(alone and Result(*alone), Counter(dict(take_backs)), Counter(dict(since_win)))


def reached_alone(record: GameRecord) -> Result:
    """Return the best that a game reached before any help, which may be the deal as it lay."""
    if record.result and not record.result.assisted:
        return record.result
    as_dealt = Result(record.game.start.cards_home, 0, assisted=False)
    return Course.unpack(record.mode_state).alone or as_dealt
