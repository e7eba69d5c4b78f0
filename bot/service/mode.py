"""What every mode decides about its games, and the usual answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self

from bot.engine.choices import Choice, distinct_plays, key_of, reading_of
from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.notation import Reading, read_moves
from bot.engine.position import Position
from bot.engine.shortcuts import Shortcut, shortcuts
from bot.model.events import Event, Played, Undone
from bot.model.games import GameRecord, Status
from bot.model.history import Listing
from bot.model.players import Caller, Seat, Slot
from bot.model.views import Action, Details, TableView
from bot.service.refusals import AlreadyResigned, AlreadyWon, GameClosed, NotOnOffer
from bot.store.database import Connection


@dataclass(frozen=True)
class Mode(ABC, Generic[Details]):
    """One game, for the player in one seat, under the rules of its way of playing.

    A subclass says who may move, who may see, when the game is over, what help is allowed and how
    it is scored. Instances are immutable: each change returns a new one, for the caller to save.
    """

    name: ClassVar[str]
    """What `GameRecord.mode` holds. It is stored, so it never changes."""
    slot: ClassVar[Slot | None] = None
    """Where a player keeps a game of this mode, if it replaces the one before."""
    can_be_stuck: ClassVar[bool] = True
    """Whether the game ends when no card can ever reach home."""
    one_player: ClassVar[bool] = True
    """Whether its moves and its result are one player's own."""
    names_players: ClassVar[bool] = False
    """Whether a channel is told who plays, so that a private player must agree to that first."""
    keeps_par: ClassVar[bool] = False
    """Whether its games are held to their deal's first par, which no shorter win replaces."""
    counts_apart: ClassVar[bool] = False
    """Whether its games are in `Statistics.apart`, and in no other figure or level."""

    record: GameRecord
    seat: Seat
    now: int

    # Who may do what

    def objection(self, action: Action) -> Refusal | None:
        """Return the reason why the player may not do this now, or None if they may."""
        if action in (Action.LOOK_BACK, Action.COPY_DEAL):
            return None
        if closed := self.closed():
            return closed
        if self.record.status is Status.RESIGNED and action is not Action.RETRY:
            return AlreadyResigned()
        if self.record.status is Status.WON and action not in (Action.UNDO, Action.RETRY):
            return AlreadyWon()
        return None

    def closed(self) -> Refusal | None:
        """Return the reason why the game can never be played on, not even by a retry."""
        if self.seat.slot != self.slot:
            return GameClosed()
        return None

    def warning(self, action: Action) -> Refusal | None:
        """Return the question that the player must agree to before doing this, if there is one."""
        return None

    def require(self, action: Action) -> None:
        """Raise the objection to an action, if there is one."""
        if objection := self.objection(action):
            raise objection

    def is_final(self, action: Action) -> bool:
        """Whether the action leaves a mark that nothing takes back."""
        return action not in (Action.MOVE, Action.LOOK_BACK)

    def with_guest(self, seat: Seat) -> Self | None:
        """Return the game from a new seat for a player who has none, if anyone may sit down."""
        return None

    @property
    def private(self) -> bool:
        """Whether only the player may see the table."""
        return self.seat.preferences.private or self.seat.hidden

    @property
    def needs_name(self) -> bool:
        """Whether a private player must agree to be named before they play on."""
        return False

    @property
    def autoplay(self) -> bool:
        """Whether safe cards go home by themselves after a turn."""
        return self.seat.preferences.autoplay

    @property
    def coached(self) -> bool:
        """Whether the player is told as soon as a move loses the game."""
        return False

    @property
    def second_try_counts(self) -> bool:
        """Whether trying again after a review goes on with this game, and starts no new one."""
        return False

    def listing(self) -> Listing | None:
        """Return how the game stands in its player's history, or None if it is not there."""
        return Listing(self.record.ended_at) if self.record.ended_at else None

    def choices(self) -> tuple[Choice, ...]:
        """Return all that the player may do in one go."""
        if self.objection(Action.MOVE):
            return ()
        position, runs = self.record.game.position, not self.objection(Action.MOVE_RUN)
        plays = (play for play in distinct_plays(position) if runs or len(play.cards) == 1)
        if self.objection(Action.SHORTCUT):
            return tuple(plays)
        return *shortcuts(position, autoplay=self.autoplay), *plays

    def bars(self, position: Position) -> bool:
        """Whether no play may lead to this position."""
        return False

    # Playing

    def play(self, text: str) -> tuple[Self, Event | None]:
        """Play typed moves."""
        self.require(Action.MOVE)
        return self.take_turn(read_moves(self.record.game.position, text, autoplay=self.autoplay))

    def choose(self, key: str) -> tuple[Self, Event | None]:
        """Play the choice that `key_of` names so."""
        self.require(Action.MOVE)
        choice = next((each for each in self.choices() if key_of(each) == key), None)
        if choice is None:
            raise NotOnOffer
        after, event = self.take_turn(reading_of(self.record.game.position, choice))
        if isinstance(event, Played) and isinstance(choice, Shortcut):
            return after, replace(event, shortcut=choice)
        return after, event

    def take_turn(self, reading: Reading) -> tuple[Self, Event | None]:
        """Play legal moves as one turn."""
        game = self.record.game.play(reading.moves, autoplay=self.autoplay, author=self.seat.number)
        return self.played(game), game.last_turn and Played(reading.plays, game.last_turn.automatic)

    def undo(self) -> tuple[Self, Event | None]:
        self.require(Action.UNDO)
        game = self.record.game.undo()
        return self.taken_back(game), game.next_turn and Undone(game.next_turn)

    def played(self, game: Game) -> Self:
        return replace(self, record=self.record.played(game, self.now, assisted=self.seat.helped))

    def taken_back(self, game: Game) -> Self:
        return replace(self, record=self.record.taken_back(game))

    def ended(self, status: Status) -> Self:
        return replace(self, record=self.record.ended(status, self.now, assisted=self.seat.helped))

    def helped(self) -> Self:
        return replace(self, seat=replace(self.seat, helped=True))

    def updated(self, **fields: Any) -> Self:
        """Return the game with fields of its record changed, other than its status."""
        return replace(self, record=replace(self.record, **fields))

    # Showing

    @abstractmethod
    def details(self) -> Details:
        """Return what this mode's wording and layout need beyond the record."""

    def view(self, event: Event | None = None) -> TableView[Details]:
        allowed = frozenset(action for action in Action if self.objection(action) is None)
        shown = (self.record, self.seat, self.now, self.private, allowed, self.details())
        return TableView(*shown, event=event, coached=self.coached, choices=self.choices())

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        """Load what is shown only when the game is over, or its result has just improved."""
        return self

    # Storing

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        """Make the instance for a stored game, loading whatever the mode keeps beside it."""
        return cls(record, seat, now)

    async def save(self, db: Connection, before: Self | None) -> Self | None:
        """Store whatever the mode keeps beside the game. `before` is None for a new game.

        Returns the game as it then is, if storing it has changed what there is to show.
        """
        return None

    @classmethod
    async def typed_target(
        cls, db: Connection, game_id: int, caller: Caller, now: int
    ) -> int | None:
        """Return the id of any game that a typed command means, while this one is in play.

        It is asked unless the caller last saw another game in their channel, which is still open.
        """
        return game_id
