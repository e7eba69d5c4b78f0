"""Catch-up mode: a private, unranked game on the deal of a day that has closed."""

from datetime import date
from typing import Self

from bot.modes.daily.store import visits
from bot.service.mode import Mode
from bot.store.database import Connection


class CatchUpMode(Mode[date]):
    """An ordinary game, whose day's date is its `mode_state`."""

    name = "catch-up"

    @property
    def private(self) -> bool:
        return True

    def details(self) -> date:
        return date.fromisoformat(self.record.mode_state)

    async def save(self, db: Connection, before: Self | None) -> None:
        if self.record.result and before and not before.record.result:
            await visits.mark_deal_caught_up(db, self.record.id)
