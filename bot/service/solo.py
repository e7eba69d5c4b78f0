"""Solo mode: a player's own game, with undo, hints and as many tries as they like."""

from typing import Self

from bot.model.games import Origin
from bot.model.outbox import Kind, Topic
from bot.model.players import OWN_SLOT
from bot.presentation.table import Wording
from bot.service.feature import Feature, worded
from bot.service.mode import Mode
from bot.store import outbox
from bot.store.database import Connection


class SoloMode(Mode[None]):
    """A game that one player keeps until they deal another."""

    name = "solo"
    slot = OWN_SLOT

    @property
    def coached(self) -> bool:
        usual = self.record.coached or self.record.origin is Origin.GENTLE
        chosen = self.seat.preferences.coach
        return usual if chosen is None else chosen

    @property
    def second_try_counts(self) -> bool:
        return True

    def details(self) -> None:
        return None

    async def save(self, db: Connection, before: Self | None) -> None:
        """Put a finish beside the result on the table whose deal was taken up."""
        record = self.record
        if record.rival_id and record.status.over and before and before.record != record:
            await outbox.refresh(db, Topic(Kind.TABLE, record.rival_id))


class SoloFeature(Feature):
    """A player's own games, which every other feature can lead back to."""

    modes = worded(SoloMode, Wording)
