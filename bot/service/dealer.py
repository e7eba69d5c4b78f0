"""Starting a player's own game: a new deal, someone else's, or a second try after a review."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.engine.deals import deal
from bot.engine.game import Game
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.events import Dealt, Event, OutOfDate, Rewound
from bot.model.findings import Difficulty
from bot.model.games import GameRecord, Origin
from bot.model.levels import COACHED_GAMES, Level
from bot.model.players import OWN_SLOT, Caller
from bot.model.views import Action, TableView
from bot.service.analyzer import DealAnalyzer
from bot.service.errors import Unfinished
from bot.service.feature import Features
from bot.service.levels import DealPicker
from bot.service.mode import Mode
from bot.service.refusals import NotReviewed
from bot.service.repository import GameRepository
from bot.service.solo import SoloMode
from bot.store import analyses, levels, seats
from bot.store.database import Connection, Database


@dataclass(frozen=True, slots=True)
class DealRequest:
    """The game that a player asks for."""

    variant: Variant | None = None
    deal: int | None = None
    difficulty: Difficulty | None = None
    mode: str = SoloMode.name
    follow: bool = False
    """Whether a level that they chose earlier is to follow their results again."""
    once: bool = False
    """Whether the difficulty is for this game only, and is not to be remembered."""


@dataclass(frozen=True, slots=True)
class _StartSteps:
    """What differs between the ways to start a game. `Dealer._start` does all that they share."""

    begin: Callable[[Connection], Awaitable[Mode]]
    event: Event | None = None
    is_met_by: Callable[[GameRecord], bool] = lambda _: False
    """Whether an untouched game is what was asked for, as after a double press."""
    continues: Callable[[GameRecord], bool] = lambda _: False
    """Whether `begin` goes on with this game, and loses nothing of it."""


@dataclass(frozen=True)
class Dealer:
    """Starts games that take the place of the player's own.

    Each call raises `Unfinished` rather than drop a game whose id is not given as `replacing`.
    """

    games: GameRepository
    database: Database
    now: Callable[[], int]
    analyzer: DealAnalyzer
    picker: DealPicker
    features: Features

    def deals(self, mode: str) -> bool:
        """Whether a `DealRequest` may name this mode."""
        return mode in self.games.modes and self.games.modes[mode].slot == OWN_SLOT

    async def new(
        self,
        caller: Caller,
        request: DealRequest,
        replacing: int | None = None,
        *,
        pressed: bool = False,
    ) -> TableView:
        """Deal a game. If it is asked for by a button, a second press deals no second game.

        What the request leaves open follows the player's level, and what it names is remembered.
        """
        chosen = None if request.once or request.deal is not None else request.difficulty
        async with self.database.read() as db:
            own = await self.games.in_slot(db, caller, OWN_SLOT)
        stored, level, games = await self.picker.level(
            caller.id, request.variant, chosen, request.follow, own.record if own else None
        )
        if request.deal is None:
            difficulty = request.difficulty or level.difficulty
            variant, origin = level.variant, Origin(difficulty)
            number = await self.picker.number(variant, difficulty, caller.id)
        else:  # a number means the same cards to everyone
            variant, origin = request.variant or DEFAULT_VARIANT, Origin.NUMBER
            number = request.deal
        mode, earlier = self.games.modes[request.mode], (stored or Level()).difficulty
        if origin.difficulty is not level.difficulty:  # it moves only when it can be announced
            level = replace(level, difficulty=earlier)
        by_results = origin.difficulty is level.difficulty and not level.chosen
        coached = by_results and games < COACHED_GAMES

        async def begin(db: Connection) -> Mode:
            start = deal(variant, number)
            record, seat = await self.games.prepare(db, caller, mode, start, number, origin)
            since = level.since if level.difficulty is earlier else record.id - 1
            await levels.save(db, caller.id, replace(level, since=since))
            return await self.games.add(
                db, caller, mode(replace(record, coached=coached), seat, self.now())
            )

        def is_met_by(own: GameRecord) -> bool:
            alike = (own.variant, own.origin, own.mode) == (variant, origin, request.mode)
            return pressed and alike and request.deal is None

        view = await self._start(caller, replacing, _StartSteps(begin, Dealt(), is_met_by))
        if view.event != Dealt():
            return view
        moved = level.difficulty is not earlier and not level.chosen
        had_coach = bool(own and own.coached) or (by_results and games == COACHED_GAMES)
        could_stay = mode is SoloMode and view.seat.preferences.coach is None
        coach_left = had_coach and could_stay and not view.coached
        lesson = await self._lesson(view, newcomer=stored is None) if view.seat.guided else None
        return replace(view, event=Dealt(lesson, earlier if moved else None, coach_left))

    async def _lesson(self, view: TableView, newcomer: bool) -> str | None:
        async with self.database.read() as db:
            for feature in self.features:
                key = await feature.lesson_for(
                    db, view.seat.player_id, view.record.variant, newcomer
                )
                if key is not None:
                    return key
        return None

    async def same_deal(
        self, caller: Caller, game_id: int, replacing: int | None = None
    ) -> TableView:
        """Deal the cards of anyone's game, and remember whose result there is to beat."""

        async with self.database.read() as db:
            first = await self.games.load(db, game_id, caller)
        first.require(Action.COPY_DEAL)
        origin = Origin(first.record.origin.difficulty or Origin.NUMBER)
        rival_id = game_id if first.one_player else None

        async def begin(db: Connection) -> Mode:
            await self.games.load(db, game_id, caller)  # it may have been deleted meanwhile
            return await self._copy(db, caller, first.record, origin, rival_id)

        def is_met_by(own: GameRecord) -> bool:
            return (own.game.start, own.rival_id) == (first.record.game.start, rival_id)

        return await self._start(caller, replacing, _StartSteps(begin, is_met_by=is_met_by))

    async def try_again(
        self, caller: Caller, game_id: int, replacing: int | None = None
    ) -> TableView:
        """Take a reviewed game up again at its last winnable position."""
        reviewed = await self.games.watch(caller, game_id)
        reviewed.require(Action.LOOK_BACK)
        same_game = reviewed.second_try_counts and reviewed.seat.player_id == caller.id
        async with self.database.read() as db:
            review = await analyses.load_review(db, game_id)
        if review is None:
            raise NotReviewed
        line = Game.from_history(reviewed.record.game.start, review.history)
        game = line.rewind(0 if line.position.won else review.point.last_winnable or 0)

        async def begin(db: Connection) -> Mode:
            if same_game:
                await db.lock(game_id)
                mode = await self.games.load(db, game_id, caller)
            else:
                mode = await self._copy(db, caller, reviewed.record, Origin.NUMBER)
            return await self.games.save(db, mode, mode.taken_back(game))

        def continues(own: GameRecord) -> bool:
            on_the_line = own.game.moves == line.moves[: own.game.move_count]
            return same_game and own.id == game_id and on_the_line

        return await self._start(
            caller, replacing, _StartSteps(begin, Rewound(), continues=continues)
        )

    async def _copy(
        self,
        db: Connection,
        caller: Caller,
        first: GameRecord,
        origin: Origin,
        rival_id: int | None = None,
    ) -> Mode:
        record, seat = await self.games.prepare(
            db, caller, SoloMode, first.game.start, first.deal, origin
        )
        mode = SoloMode(replace(record, rival_id=rival_id), seat, self.now())
        return await self.games.add(db, caller, mode)

    async def _start(self, caller: Caller, replacing: int | None, start: _StartSteps) -> TableView:
        async with self.database.read() as db:
            own = await self.games.in_slot(db, caller, OWN_SLOT)
        if own:  # a stuck game is finished, and finding that out has no place in a transaction
            await self.games.checked_for_stuck(own)
        event, abandoned = start.event, None
        async with self.database.write(caller.id) as db:
            if own_id := await seats.in_slot(db, caller.id, OWN_SLOT):
                await db.lock(own_id)
            own = await self.games.in_slot(db, caller, OWN_SLOT)
            if own and replacing not in (None, own_id):
                mode, event = own, OutOfDate()
            elif own and _is_untouched(own, caller) and start.is_met_by(own.record):
                mode = own
            else:
                if own and not start.continues(own.record):
                    await self._give_up(db, own, agreed=replacing == own_id)
                    abandoned = None if own.record.status.over else own_id
                mode = await start.begin(db)
                if mode.record.id == abandoned:  # taken up again, so its table is to stay
                    abandoned = None
            mode = await self.games.put_in_play(db, caller, mode)
        self.analyzer.start(mode.record, caller.id)
        return replace(await self.games.view(mode, event), abandoned=abandoned)

    async def _give_up(self, db: Connection, own: Mode, agreed: bool) -> None:
        record = own.record
        if record.begun and not (record.status.over or record.won or agreed):
            raise Unfinished(record)
        await self.games.save(db, own, replace(own, record=record.replaced(own.now)))


def _is_untouched(mode: Mode, caller: Caller) -> bool:
    """Whether a game is as a new one would be, and no more public."""
    exposed = caller.in_private and not mode.private
    return not (mode.record.status.over or mode.record.begun or mode.seat.helped or exposed)
