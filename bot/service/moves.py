"""What a player does at the table."""

from dataclasses import dataclass, replace

from bot.engine.errors import Refusal
from bot.engine.notation import Reading, read_moves
from bot.engine.plays import Play, plays_from, why_stuck
from bot.engine.position import HOME, Place
from bot.engine.rules import is_safe
from bot.model.events import Event, Played, Redone, Rewound, Selected
from bot.model.games import GameVersion, Status
from bot.model.outbox import SentMessage
from bot.model.players import ONLOOKER, OWN_SLOT, Caller
from bot.model.views import Action, TableView
from bot.service.coach import Coach
from bot.service.errors import NeedsConsent, NoOwnGame
from bot.service.feature import Features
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

    async def play(self, caller: Caller, text: str, seen: GameVersion | None = None) -> TableView:
        return await self._take_turn(caller, seen, lambda mode: mode.play(text))

    async def tap(self, caller: Caller, source: Place, seen: GameVersion) -> TableView:
        """Play a card that is safe at home or has one destination. Select one that has several."""

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.MOVE)
            position = mode.record.game.position
            runs = mode.objection(Action.MOVE_RUN) is None
            plays = [play for play in plays_from(position, source) if runs or len(play.cards) == 1]
            plays = [play for play in plays if play not in mode.barred] or plays[:1]
            safe = [p for p in plays if p.target == HOME and is_safe(position, p.cards[0])]
            match safe or plays:
                case []:
                    raise why_stuck(position, source)
                case [play]:
                    return mode.take_turn(Reading(position).then(play))
            return mode, Selected(source, tuple(plays))

        return await self._take_turn(caller, seen, change)

    async def put_down(self, caller: Caller, seen: GameVersion) -> TableView:
        """Let go of the selected card."""
        return await self.games.change(caller, seen, lambda mode: (mode, None))

    async def undo(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        return await self.games.change(caller, seen, lambda mode: mode.undo(), Action.UNDO)

    async def redo(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.UNDO)
            game = mode.record.game.redo()
            return mode.played(game), game.last_turn and Redone(game.last_turn)

        return await self._take_turn(caller, seen, change, Action.UNDO)

    async def retry(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.RETRY)
            if not mode.record.game.done and mode.record.status.takes_moves:
                raise NothingToRetry
            return mode.taken_back(mode.record.game.retry()), Rewound()

        return await self.games.change(caller, seen, change, Action.RETRY)

    async def rewind(self, caller: Caller, move_count: int, seen: GameVersion) -> TableView:
        """Go back to the position after that many moves."""

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.UNDO)
            return mode.taken_back(mode.record.game.rewind(move_count)), Rewound()

        return await self.games.change(caller, seen, change)

    async def resign(
        self, caller: Caller, seen: GameVersion | None = None, *, agreed: bool = False
    ) -> TableView:
        """Give the game up. Raises `NeedsConsent` where that is final."""

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            mode.require(Action.RESIGN)
            if not agreed and (question := mode.warning(Action.RESIGN)):
                raise NeedsConsent(question, mode.record)
            return mode.ended(Status.RESIGNED), None

        return await self.games.change(caller, seen, change, Action.RESIGN)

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
        return Suggestions(meant, tuple(mode.view().plays))

    async def _take_turn(
        self, caller: Caller, seen: GameVersion | None, change: Change, action: Action = Action.MOVE
    ) -> TableView:
        view = await self.games.change(caller, seen, change, action)
        if isinstance(view.event, Played | Redone):
            return await self.coach.advise(await self.features.overrule(view))
        return view
