"""What a player does at the table."""

from dataclasses import dataclass, replace

from bot.engine.choices import key_of
from bot.engine.errors import Refusal
from bot.engine.notation import read_moves
from bot.engine.plays import Play
from bot.model.events import Blunder, Event, OutOfDate, Played, Redone, Rewound
from bot.model.games import GameVersion, Status
from bot.model.outbox import SentMessage
from bot.model.players import ONLOOKER, OWN_SLOT, Caller
from bot.model.views import Action, TableView
from bot.service.coach import Coach
from bot.service.errors import NeedsConsent, NoOwnGame
from bot.service.feature import Features
from bot.service.last_reports import LastReports
from bot.service.mode import Mode
from bot.service.refusals import NothingToRetry
from bot.service.repository import Change, GameRepository
from bot.store import seats
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Suggestions:
    """What autocomplete can offer for a move that is being typed."""

    meant: tuple[Play, ...]
    """What the text typed so far would play; nothing if it would be refused."""
    plays: tuple[Play, ...]


@dataclass(frozen=True)
class Moves:
    """Showing a game, moving in it, and taking moves back.

    Each call acts on the game in play or, given `seen`, on that version of a game.
    """

    games: GameRepository
    database: Database
    coach: Coach
    features: Features
    reports: LastReports

    async def look(self, caller: Caller, game_id: int | None = None) -> TableView:
        mode = await self.games.get(caller, game_id)
        await self.games.note_seen(caller, mode)
        return await self.games.view(mode)

    async def as_shown(self, game_id: int, sent: SentMessage) -> TableView:
        """Return a game as anyone sees it in the place where that message stands."""
        onlooker = replace(ONLOOKER, channel_id=sent.place_id)
        async with self.database.read() as db:
            mode = await self.games.load(db, game_id, onlooker)
        return await self.games.view(mode)

    async def is_current(self, version: GameVersion) -> bool:
        async with self.database.read() as db:
            return (await self.games.load(db, version.game_id, ONLOOKER)).record.version == version

    async def unhide(self, caller: Caller, game_id: int) -> TableView:
        """Make a game public that was begun on a private page."""
        async with self.database.write(game_id) as db:
            await seats.unhide(db, game_id, caller.id)
        return await self.look(caller, game_id)

    async def own_game_id(self, caller: Caller) -> int | None:
        async with self.database.read() as db:
            return await seats.in_slot(db, caller.id, OWN_SLOT)

    async def resume(self, caller: Caller, game_id: int | None = None) -> TableView:
        """Put a game that was set aside in play again: by default, the player's own."""
        game_id = game_id or await self.own_game_id(caller)
        if game_id is None:
            raise NoOwnGame
        return await self.games.view(await self.games.turn_to(caller, game_id))

    async def look_again(self, caller: Caller, seen: GameVersion) -> TableView:
        """Return a game with any hint or warning that still stands."""
        return await self.coach.recall(await self.look(caller, seen.game_id))

    async def play(self, caller: Caller, text: str, seen: GameVersion | None = None) -> TableView:
        return await self._change(caller, seen, lambda mode: mode.play(text), Action.MOVE)

    async def choose(self, caller: Caller, key: str, seen: GameVersion) -> TableView:
        """Play one of a table's choices.

        In a player's own game it may follow hard on their last, if it is a choice there too.
        """
        view = await self._once(caller, seen, lambda mode: mode.choose(key), Action.MOVE, key)
        after_a_move = isinstance(view.event, Played) and not isinstance(view.advice, Blunder)
        if view.too_soon and after_a_move and key in map(key_of, view.choices):
            return await self.choose(caller, key, view.version)
        return view

    async def undo(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        return await self._once(caller, seen, lambda mode: mode.undo(), Action.UNDO)

    async def redo(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.UNDO)
            game = mode.record.game.redo()
            return mode.played(game), game.last_turn and Redone(game.last_turn)

        return await self._once(caller, seen, change, Action.UNDO)

    async def retry(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.RETRY)
            if not mode.record.game.done and mode.record.status.takes_moves:
                raise NothingToRetry
            return mode.taken_back(mode.record.game.retry()), Rewound()

        return await self._once(caller, seen, change, Action.RETRY)

    async def rewind(self, caller: Caller, move_count: int, seen: GameVersion) -> TableView:
        """Go back to the position after that many moves."""

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.UNDO)
            return mode.taken_back(mode.record.game.rewind(move_count)), Rewound()

        return await self._once(caller, seen, change, Action.MOVE)

    async def resign(
        self, caller: Caller, seen: GameVersion | None = None, *, agreed: bool = False
    ) -> TableView:
        """Give the game up. Raises `NeedsConsent` where that is final."""

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.RESIGN)
            if not agreed and (question := mode.warning(Action.RESIGN)):
                raise NeedsConsent(question, mode.record)
            return mode.ended(Status.RESIGNED), None

        return await self._once(caller, seen, change, Action.RESIGN)

    async def suggest(self, caller: Caller, typed: str) -> Suggestions:
        """Return the legal plays in the game in play, and what this text would do there."""
        try:
            mode = await self.games.get(caller)
            mode.require(Action.MOVE)
        except Refusal:
            return Suggestions((), ())
        position = mode.record.game.position
        try:
            reading = read_moves(position, typed)
            meant = () if mode.bars(reading.position) else reading.plays
        except Refusal:
            meant = ()
        return Suggestions(meant, tuple(each for each in mode.choices() if isinstance(each, Play)))

    async def _once(
        self,
        caller: Caller,
        seen: GameVersion | None,
        change: Change,
        action: Action,
        key: str = "",
    ) -> TableView:
        """Make a change, unless the caller's last has overtaken it: then keep that one's report."""
        view = await self._change(caller, seen, change, action, key)
        if not (seen and view.event == OutOfDate()):
            return view
        if last := self.reports.overtaking(caller.id, seen, view.version):
            double = last.request == (key or action.name)
            if double or self.games.modes[view.record.mode].one_player:
                return replace(last.view, too_soon=not double)
        return view

    async def _change(
        self,
        caller: Caller,
        seen: GameVersion | None,
        change: Change,
        action: Action,
        key: str = "",
    ) -> TableView:
        view = await self.games.change(caller, seen, change, action)
        if isinstance(view.event, Played | Redone):
            view = await self.coach.advise(await self.features.overrule(view))
        if view.event != OutOfDate():
            self.reports.keep(caller.id, view, key or action.name)
        return view
