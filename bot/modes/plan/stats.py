"""Plan-ahead mode's part of a player's statistics."""

from dataclasses import dataclass

from bot.i18n import gettext, ngettext
from bot.model.stats import Tally
from bot.presentation.stats import tally_figures
from bot.presentation.words import joined
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.panels import ONE_LINE, Panel, one_line, share_won


@dataclass(frozen=True)
class PlanStats(Panel):
    """A player's record in plan-ahead games."""

    tally: Tally
    most_home: int

    def lines(self) -> list[str]:
        return [
            ngettext(
                "Plan-ahead: won {wins} of {games} ({rate}), at best {count} card home.",
                "Plan-ahead: won {wins} of {games} ({rate}), at best {count} cards home.",
                self.most_home,
                **tally_figures(self.tally),
            )
        ]

    @property
    def height(self) -> int:
        return ONE_LINE if self.tally.games else 0

    def paint(self, canvas: Canvas, box: Box) -> None:
        # Translators: the most cards that a plan brought home.
        best = ngettext("best {count} home", "best {count} home", self.most_home)
        record = joined(share_won(self.tally.wins, self.tally.games), best)
        one_line(canvas, box, gettext("Planned ahead"), record)
