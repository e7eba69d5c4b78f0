"""Each player's last change, for a press that comes before its answer has been seen."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from bot.model.views import TableView

QUICK_SECONDS = 5


class LastReports:
    """Keeps, for a few seconds, the view that reported each player's last change to a game."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._by_player: OrderedDict[int, TableView] = OrderedDict()

    def keep(self, player_id: int, view: TableView) -> None:
        self._by_player[player_id] = view
        self._by_player.move_to_end(player_id)
        while self._by_player and not self._is_fresh(next(iter(self._by_player.values()))):
            self._by_player.popitem(last=False)

    def repeated(self, player_id: int, view: TableView) -> TableView | None:
        """Return a view with the report of the change that led to it, if they have just made it."""
        last = self._by_player.get(player_id)
        if last and last.version == view.version and self._is_fresh(last):
            return replace(view, event=last.event, advice=last.advice)
        return None

    def _is_fresh(self, view: TableView) -> bool:
        return self._now() <= view.now + QUICK_SECONDS
