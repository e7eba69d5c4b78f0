"""What a player does at the table."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.notation import Reading, read_moves
from bot.engine.plays import Play, all_plays, plays_from, why_stuck
from bot.engine.position import Place
from bot.model.games import Ending, GameRecord
from bot.model.players import Caller
from bot.model.tables import News, Played, Redone, Rewound, Seen, Selected, Table, Undone
from bot.service import plans, progress
from bot.service.desk import Desk
from bot.service.errors import NoGame
from bot.store import games


@dataclass(frozen=True, slots=True)
class Suggestions:
    meaning: str
    """What the text typed so far would play, in words; empty if it would be refused."""
    plays: tuple[Play, ...]


@dataclass(frozen=True)
class Moves:
    """Each call acts on the game in play or, given `seen`, on the table that was pressed."""

    desk: Desk

    async def look(self, caller: Caller, game_id: int | None = None) -> Table:
        return await self.desk.table(await self.desk.load(caller, game_id))

    async def turn_to(self, caller: Caller, game_id: int | None = None) -> Table:
        """Put a game that was set aside in play again: by default, the player's own."""
        async with self.desk.database.write(caller.id) as db:
            if game_id is None:
                record = await games.own(db, caller.id)
            else:
                record = await self.desk.find(db, caller, game_id)
            if record is None:
                raise NoGame
            if record.daily or game_id is None:
                record = await games.put_in_play(db, record)
        return await self.desk.table(record)

    async def play(self, caller: Caller, text: str, seen: Seen | None = None) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_unfinished(record, self.desk.now())
            if record.planning:
                return plans.extended(record, text), None
            return self._played(record, read_moves(record.game.position, text))

        return await self.desk.change(caller, seen, change)

    async def tap(self, caller: Caller, source: Place, seen: Seen) -> Table:
        """Play a row or a cell that has one destination, or select one that has several."""

        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_unfinished(record, self.desk.now())
            plans.require_cards_in_hand(record)
            position = record.game.position
            match plays_from(position, source):
                case []:
                    raise Refusal(why_stuck(position, source))
                case [play]:
                    return self._played(record, Reading(position).then(play))
                case plays:
                    return record, Selected(source, tuple(plays))

        return await self.desk.change(caller, seen, change)

    async def put_down(self, caller: Caller, seen: Seen) -> Table:
        """Let go of the selected card."""
        return await self.desk.change(caller, seen, lambda record: (record, None))

    async def undo(self, caller: Caller, seen: Seen | None = None) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_open(record, self.desk.now())
            if record.planning:
                return plans.shortened(record), None
            game = record.game.undo()
            return progress.taken_back(record, game), game.next_turn and Undone(game.next_turn)

        return await self.desk.change(caller, seen, change)

    async def redo(self, caller: Caller, seen: Seen | None = None) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_open(record, self.desk.now())
            game = record.game.redo()
            news = game.last_turn and Redone(game.last_turn)
            return progress.advanced(record, game, self.desk.now()), news

        return await self.desk.change(caller, seen, change)

    async def retry(self, caller: Caller, seen: Seen | None = None) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_open(record, self.desk.now(), resigned_too=True)
            if not (record.game.done or record.closed):
                raise Refusal("The cards lie as they were dealt already.")
            return progress.taken_back(record, record.game.retry()), Rewound()

        return await self.desk.change(caller, seen, change)

    async def rewind(self, caller: Caller, move_count: int, seen: Seen) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_open(record, self.desk.now())
            return progress.taken_back(record, record.game.rewind(move_count)), Rewound()

        return await self.desk.change(caller, seen, change)

    async def resign(self, caller: Caller) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            progress.require_unfinished(record, self.desk.now())
            return progress.ended(record, Ending.RESIGNED, self.desk.now()), None

        return await self.desk.change(caller, None, change)

    async def suggest(self, player_id: int, typed: str) -> Suggestions:
        """The legal plays, for autocomplete. A plan gets no word on what is legal."""
        async with self.desk.database.read() as db:
            record = await games.in_play(db, player_id)
        if record is None or record.planning or record.ending(self.desk.now()):
            return Suggestions("", ())
        position = record.game.position
        try:
            meaning = ", ".join(play.words for play in read_moves(position, typed).plays)
        except Refusal:
            meaning = ""
        return Suggestions(meaning, tuple(all_plays(position)))

    def _played(self, record: GameRecord, reading: Reading) -> tuple[GameRecord, News]:
        game = record.game.play(reading.moves, autoplay=record.preferences.autoplay)
        news = game.last_turn and Played(reading.plays, game.last_turn.automatic)
        return progress.advanced(record, game, self.desk.now()), news
