"""Which position each channel's shared table is showing, and whose turn it is to change that."""

import asyncio
from collections.abc import Container, Mapping
from weakref import WeakValueDictionary

from bot.model.games import GameVersion

_NONE = -1  # before every revision


class ShownVersions:
    """Keeps the answers at a shared table in order. A channel is served by only one process."""

    def __init__(self) -> None:
        self._at_start: dict[int, GameVersion] = {}
        self._confirmed: dict[int, GameVersion] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def assume(self, tables: Mapping[int, GameVersion], in_doubt: Container[int]) -> None:
        """Take each channel to show this version of its table, until this process has drawn it.

        A game whose id is `in_doubt` is taken to show none, so no typed move is played on it.
        """
        self._at_start = {
            channel_id: table._replace(revision=_NONE) if table.game_id in in_doubt else table
            for channel_id, table in tables.items()
        }

    def turn(self, channel_id: int) -> asyncio.Lock:
        """Return the lock to hold while a channel's table is being sent or edited."""
        return self._turns.setdefault(channel_id, asyncio.Lock())

    def confirm(self, channel_id: int, version: GameVersion) -> None:
        """Note that Discord has taken a table. An earlier game's does not hide the present one."""
        self._confirmed[channel_id] = max(version, self.seen_in(channel_id) or version)

    def seen_in(self, channel_id: int) -> GameVersion | None:
        """Return the latest position that a command which arrives now can have been typed for."""
        return self._confirmed.get(channel_id) or self._at_start.get(channel_id)

    def revision(self, channel_id: int, game_id: int) -> int:
        """Return the revision of a game that this process has shown in a channel, or -1."""
        shown = self._confirmed.get(channel_id)
        return shown.revision if shown and shown.game_id == game_id else _NONE
