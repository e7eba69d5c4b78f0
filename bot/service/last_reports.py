"""Each player's last change, for a press that comes before its answer has been seen."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from bot.model.games import GameVersion
from bot.model.views import TableView

QUICK_SECONDS = 5


class Report(NamedTuple):
    """The answer to a player's last change."""

    view: TableView
    request: str
    """What was asked for: the key of a choice, or the name of an action."""
    since: GameVersion
    """The game as it was before this change, and those that came in quick succession before it."""


class LastReports:
    """Keeps each player's last report for a few seconds."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._by_player: OrderedDict[int, Report] = OrderedDict()

    def keep(self, player_id: int, view: TableView, request: str) -> None:
        before = view.version._replace(revision=view.version.revision - 1)
        last = self.overtaking(player_id, before, before)
        self._by_player[player_id] = Report(view, request, last.since if last else before)
        self._by_player.move_to_end(player_id)
        while self._by_player and not self._is_fresh(next(iter(self._by_player.values()))):
            self._by_player.popitem(last=False)

    def overtaking(self, player_id: int, seen: GameVersion, present: GameVersion) -> Report | None:
        """Return the last report, if only the player's own quick changes lie between the two."""
        last = self._by_player.get(player_id)
        if last and self._is_fresh(last) and last.since <= seen <= last.view.version == present:
            return last
        return None

    def _is_fresh(self, report: Report) -> bool:
        return self._now() <= report.view.now + QUICK_SECONDS
