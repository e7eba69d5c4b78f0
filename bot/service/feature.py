"""How a way of playing plugs in: all that the rest of Alleys knows of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from bot.engine.variants import Variant
from bot.i18n import gettext
from bot.model.analysis import DealKind
from bot.model.history import PastGame
from bot.model.outbox import Shards
from bot.model.players import Caller, Preferences
from bot.model.stats import Section, Statistics
from bot.model.views import Shown, TableView
from bot.presentation.stats import history_line
from bot.presentation.table import Wording
from bot.service.analyzer import DealAnalyzer
from bot.service.fresh_deals import FreshDeals
from bot.service.levels import DealPicker
from bot.service.mode import Mode
from bot.service.repository import GameRepository
from bot.solver.pool import Solver
from bot.store.database import Connection, Database

if TYPE_CHECKING:  # the dealer is built on the features
    from bot.service.dealer import DealRequest


@dataclass(frozen=True)
class Shared:
    """What every feature is built from."""

    database: Database
    now: Callable[[], int]
    solver: Solver
    analyzer: DealAnalyzer
    games: GameRepository
    picker: DealPicker
    fresh_deals: FreshDeals


Modes = dict[type[Mode], type[Wording[Any]]]


def worded(mode: type[Mode[Shown]], wording: type[Wording[Shown]]) -> Modes:
    """Pair a mode with a wording that reads its details. Join several pairs with `|`."""
    return {mode: wording}


class Feature:
    """A way of playing: its modes with their words, its own calls, and its part in shared ones.

    Every method does nothing unless it is overridden. One that is given a connection runs inside
    the transaction of the call that it is part of.
    """

    modes: ClassVar[Modes]

    def __init__(self, shared: Shared) -> None:
        self.shared = shared

    async def overrule(self, view: TableView) -> TableView:
        """Return the view that stands after a turn or a hint in one of this feature's games."""
        return view

    async def go_on(self, caller: Caller, view: TableView) -> "TableView | DealRequest | None":
        """Obey the terminal's `go` at one of this feature's tables.

        Returns the table to show, or a game to deal, or None if the table leads nowhere.
        """
        return None

    async def lesson_for(
        self, db: Connection, player_id: int, variant: Variant, newcomer: bool
    ) -> str | None:
        """Return the key of any lesson to offer with one of a player's first games of a variant."""
        return None

    async def section(
        self, db: Connection, stats: Statistics, player: Caller, asker_id: int
    ) -> Section | None:
        """Return this feature's part of a player's statistics, if it has one."""
        return None

    async def deals_needed(self, db: Connection, shards: Shards) -> Counter[DealKind]:
        """Return the fresh deals that are to be drawn ahead for these shards."""
        return Counter()

    async def preferences_chosen(
        self, db: Connection, caller: Caller, chosen: Preferences, named: Iterable[str]
    ) -> None:
        """Act on a player's settings, of which they have just set those that are `named`."""

    async def is_misnamed(self, db: Connection, caller: Caller) -> bool:
        """Whether this feature keeps another name for the caller, apart from their seats'."""
        return False

    async def rename(self, db: Connection, caller: Caller) -> None:
        """Store the caller's present name in place of that one."""

    async def unname(self, db: Connection, player_id: int, since: int) -> None:
        """End a player's consents to be named, and have what names them since then redone."""

    async def forget(self, db: Connection, player_id: int, since: int) -> None:
        """Do what forgetting a player needs beyond `unname`, before their rows are deleted."""

    async def exclusion_changed(
        self, db: Connection, server_id: int, player_id: int, excluded: bool
    ) -> None:
        """Take a member out of a server's rankings, or put them back. It is already stored."""

    async def drop_server(self, db: Connection, server_id: int) -> None:
        """Do what a server's removal needs, before its own row is deleted."""

    async def tidy(self, db: Connection, before: int) -> None:
        """Delete what has been of no use since that time."""

    async def close(self) -> None:
        """End any work in the background."""


F = TypeVar("F", bound=Feature)


class Features:
    """The features that are plugged in. Asking for one that is not raises `KeyError`."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self._by_class: dict[type[Feature], Any] = {type(each): each for each in features}
        self._by_mode: dict[str, tuple[Feature, type[Wording[Any]]]] = {
            mode.name: (feature, wording)
            for feature in self
            for mode, wording in feature.modes.items()
        }

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._by_class.values())

    def __getitem__(self, kind: type[F]) -> F:
        feature: F = self._by_class[kind]
        return feature

    def wording(self, view: TableView) -> Wording:
        """Return the words and the scene for a table, as its mode has them."""
        _, wording = self._by_mode[view.record.mode]
        return wording(view)

    def history_line(self, game: PastGame) -> str:
        _, wording = self._by_mode[game.mode]
        return history_line(game, wording.history_label and gettext(wording.history_label))

    async def overrule(self, view: TableView) -> TableView:
        feature, _ = self._by_mode[view.record.mode]
        return await feature.overrule(view)

    async def go_on(self, caller: Caller, view: TableView) -> "TableView | DealRequest | None":
        feature, _ = self._by_mode[view.record.mode]
        return await feature.go_on(caller, view)
