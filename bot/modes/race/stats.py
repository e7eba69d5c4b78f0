"""The races' part of a player's statistics."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.i18n import gettext, number
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.panels import ONE_LINE, Panel, one_line, share_won


class HeadToHead(NamedTuple):
    """In how many races one player came ahead of another, behind them, and level."""

    ahead: int
    behind: int
    level: int


@dataclass(frozen=True)
class RaceStats(Panel):
    """A player's record in races."""

    is_a_record = True

    run: int
    won: int
    asker: HeadToHead | None
    """The record against them of another player, who has asked."""

    def for_channel(self) -> Self:
        return replace(self, asker=None)

    def lines(self) -> list[str]:
        won = gettext("Races won: {won} of {run}.", won=number(self.won), run=number(self.run))
        if not (self.asker and any(self.asker)):
            return [won]
        against = gettext(
            "Your races against them: {ahead} ahead, {behind} behind, {level} level.",
            ahead=number(self.asker.ahead),
            behind=number(self.asker.behind),
            level=number(self.asker.level),
        )
        return [won, against]

    def undrawn(self) -> list[str]:
        return self.lines()[1:]

    @property
    def height(self) -> int:
        return ONE_LINE

    def paint(self, canvas: Canvas, box: Box) -> None:
        one_line(canvas, box, gettext("Races"), share_won(self.won, self.run))
