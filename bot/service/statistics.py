"""A player's history and statistics."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.engine.variants import VARIANTS
from bot.model.findings import Verdict
from bot.model.games import Origin
from bot.model.history import HistoryPage
from bot.model.players import ONLOOKER, Caller
from bot.model.stats import Apart, Statistics, Tally
from bot.service.analyzer import DealAnalyzer
from bot.service.feature import Features
from bot.service.refusals import NoPublicStatistics
from bot.service.repository import GameRepository
from bot.store import levels, players, results, totals
from bot.store.database import Database, StoreError
from bot.store.totals import Group, Totals, least

K = TypeVar("K")

_MOST_ANALYSES = 20  # deals to catch up on in one request


@dataclass(frozen=True)
class Stats:
    """Lists a player's finished games, and adds them up."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    analyzer: DealAnalyzer
    features: Features

    async def history(self, player_id: int, page: int = 0, size: int = 5) -> HistoryPage:
        """Return one page of the games that count, or the last page if there are not so many."""
        now = self.now()
        async with self.database.read() as db:
            pages = -(-await results.count_listed(db, player_id, now) // size)
            page = max(min(page, pages - 1), 0)
            past = await results.latest(db, player_id, now, size, page * size)
        return HistoryPage(dict(enumerate(past, page * size + 1)), page, pages)

    async def statistics(self, player: Caller, asker_id: int | None = None) -> Statistics:
        """Return a player's statistics. Another player who asks is refused a private one's."""
        asker_id = asker_id or player.id
        if asker_id != player.id:
            async with self.database.read() as db:
                # One answer for both, which therefore does not tell who plays in private.
                if not await players.is_public(db, player.id):
                    raise NoPublicStatistics
        sums = await self._totals(player.id)
        # A deal is analysed as it is dealt. One that was missed may yet turn out to be no loss.
        if any(group.verdict is None for group in sums.groups):
            await self._catch_up(player.id, asker_id)
            sums = await self._totals(player.id)
        groups = list(sums.groups)
        winnable = [group for group in groups if group.verdict != Verdict.UNWINNABLE]
        counted = [group for group in winnable if not group.apart]
        stats = Statistics(
            name=player.name,
            total=_tally(counted),
            by_variant=_tallies(counted, VARIANTS.values(), lambda group: VARIANTS[group.variant]),
            by_difficulty=_tallies(counted, Origin, lambda group: Origin(group.origin)),
            apart={group.mode: _apart(groups, group.mode) for group in groups if group.apart},
            streak=sums.streak,
            best_against_par=least(group.least_over_par for group in counted),
            fewest_moves=least(group.fewest_moves for group in counted),
            cards_home=sums.cards_home,
            unwinnable=_tally(groups).games - _tally(winnable).games,
        )
        async with self.database.read() as db:
            if level := await levels.load(db, player.id):
                progress = level.progress(await levels.recent_results(db, player.id, level))
                stats = replace(stats, level=level.difficulty, progress=progress)
            sections = [await each.section(db, stats, player, asker_id) for each in self.features]
        return replace(stats, sections=tuple(filter(None, sections)))

    async def _totals(self, player_id: int) -> Totals:
        database, now = self.database, self.now()
        async with database.read() as db:
            due = await totals.subtotal_is_due(db, player_id, now)
        if due:
            with suppress(StoreError):  # a subtotal only saves time
                async with database.write(player_id) as db:
                    await totals.save_subtotal(db, player_id, now)
        async with database.read() as db:
            return await totals.load(db, player_id, now)

    async def _catch_up(self, player_id: int, asker_id: int) -> None:
        async with self.database.read() as db:
            ids = await results.unanalysed(db, player_id, _MOST_ANALYSES)
            records = [(await self.games.load(db, id, ONLOOKER)).record for id in ids]
        if any([await self.analyzer.analysis_soon(record, asker_id) for record in records]):
            async with self.database.write(player_id) as db:
                await results.copy_analyses(db, player_id)


def _tally(groups: list[Group]) -> Tally:
    return Tally(
        games=sum(group.games for group in groups),
        wins=sum(group.wins for group in groups),
        unassisted=sum(group.wins for group in groups if not group.assisted),
        clean=sum(group.wins for group in groups if group.clean),
    )


def _apart(groups: list[Group], mode: str) -> Apart:
    played = [group for group in groups if group.mode == mode]
    winnable = [group for group in played if group.verdict != Verdict.UNWINNABLE]
    return Apart(_tally(winnable), max(group.most_home for group in played))


def _tallies(
    groups: list[Group], keys: Iterable[K], key_of: Callable[[Group], K]
) -> dict[K, Tally]:
    tallies = {key: _tally([g for g in groups if key_of(g) == key]) for key in keys}
    return {key: tally for key, tally in tallies.items() if tally.games}
