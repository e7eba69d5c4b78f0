"""After the game: its review, its replay and its export."""

from dataclasses import dataclass, replace

from bot.engine.export import write_game
from bot.engine.game import Game
from bot.engine.plays import Play
from bot.engine.position import Move, rest_of_win
from bot.model.findings import TurningPoint, Verdict
from bot.model.games import GameRecord
from bot.model.players import Caller
from bot.model.reviews import Guess, Replay, Review, detours_over_par
from bot.model.views import Action, TableView
from bot.service.analyzer import DealAnalyzer
from bot.service.mode import Mode
from bot.service.rate_limiter import RateLimiter
from bot.service.refusals import NoMovesYet, NotFinished, NothingToReplay
from bot.service.replay_renderer import ReplayRenderer
from bot.service.repository import GameRepository
from bot.service.spoilers import mark_helped, require_consent
from bot.solver.explain import what_was_lost
from bot.solver.pool import Solver
from bot.store import analyses, deals, players, results
from bot.store.analyses import StoredReview
from bot.store.database import Database

_REVIEW_COST, _REPLAY_COST = 3, 5


@dataclass(frozen=True)
class Reviews:
    """Looks back on a game. Without a `game_id`, each call is about the player's latest."""

    games: GameRepository
    database: Database
    analyzer: DealAnalyzer
    solver: Solver
    limiter: RateLimiter
    renderer: ReplayRenderer

    async def review(
        self, caller: Caller, game_id: int | None = None, *, agreed: bool = False
    ) -> Review:
        """Find where a finished game was lost. From then on, the player is helped on its deal.

        Raises `NeedsConsent` if the player has a game under way on that deal.
        """
        review = await self._review(caller, game_id, agreed)
        await self._mark_helped(caller, review.view.record)
        return review

    async def solvers_line(
        self, caller: Caller, game_id: int | None = None, *, agreed: bool = False
    ) -> Replay:
        """Return the line that a review would show, for `animate`. It asks as a review does."""
        return (await self._review(caller, game_id, agreed)).replay(solver=True)

    async def _review(self, caller: Caller, game_id: int | None, agreed: bool) -> Review:
        mode = await self._choose(caller, game_id, finished=True)
        record = mode.record
        async with self.database.read() as db:
            await require_consent(db, self.games, caller, record, agreed)
        async with self.database.read() as db:
            reviewed = await analyses.load_review(db, record.id)
        # A game that has been taken up again since keeps the review of the line that ended.
        taken_up = not (record.won or record.status.over)
        if not (
            reviewed
            and (taken_up or (reviewed.final and reviewed.history == record.main_line.done))
        ):
            reviewed = await self._search(caller, record)
        async with self.database.write(caller.id) as db:
            await analyses.save_review(db, record.id, reviewed)
        return await self._assemble(caller, mode, reviewed)

    async def _search(self, caller: Caller, record: GameRecord) -> StoredReview:
        self.limiter.charge(caller.id, _REVIEW_COST)
        game, warm = record.main_line, self.solver.warm
        if game.position.won:
            point = TurningPoint(game.move_count, None)
            analysis = await self.analyzer.analysis(record, caller.id)
            if analysis is None:
                return StoredReview(game.done, point)
            detours = await self.solver.detours(game.start, game.moves, analysis.line)
            return StoredReview(game.done, point, detours, final=warm)
        point = await self.solver.turning_point(game.start, game.moves)
        settled = point.exact or point.first_lost == 0 or point.last_winnable == game.move_count
        return StoredReview(game.done, point, final=warm and settled)

    async def reopen(self, caller: Caller, game_id: int) -> Review:
        """Return the review as it was last shown, for stepping through it."""
        mode = await self.games.watch(caller, game_id)
        mode.require(Action.LOOK_BACK)
        async with self.database.read() as db:
            reviewed = await analyses.load_review(db, game_id)
            helped = await deals.was_helped(db, caller.id, mode.record)
        if reviewed is None or not helped:  # then it was made for someone else
            return await self.review(caller, game_id)
        return await self._assemble(caller, mode, reviewed)

    async def guess(self, caller: Caller, review: Review, play: Play) -> Guess:
        """Return what a play would have left, in place of the one that lost a reviewed game."""
        self.limiter.charge(caller.id, 1)
        position = review.position_at(review.fork)
        after = position.after(*play.moves(position))
        if rest_of_win(after, review.point.line):
            return Guess(play, Verdict.WINNABLE)
        return Guess(play, (await self.solver.solve(after)).verdict)

    async def replay(
        self, caller: Caller, game_id: int | None = None, *, agreed: bool = False
    ) -> Replay:
        """Return a game's moves, for `animate`. To see another player's is help with that deal."""
        mode = await self._choose(caller, game_id, finished=False)
        if not (moves := mode.record.main_line.moves):
            raise NothingToReplay
        if helps := mode.seat.player_id != caller.id:
            async with self.database.read() as db:
                await require_consent(db, self.games, caller, mode.record, agreed)
        return Replay(await self._view(caller, mode), False, moves, helps)

    async def animate(self, replay: Replay, title: str, caller: Caller) -> bytes:
        """Return a replay as a GIF. Call `note_watched` once that has reached the player."""
        self.renderer.require_room()
        self.limiter.charge(caller.id, _REPLAY_COST)
        return await self.renderer.render(replay, title)

    async def note_watched(self, replay: Replay, caller: Caller) -> None:
        """Count a replay that has been delivered as help with its deal, if it is that."""
        if replay.helps:
            await self._mark_helped(caller, replay.view.record)

    async def _mark_helped(self, caller: Caller, shown: GameRecord) -> None:
        async with self.database.write(caller.id) as db:
            await mark_helped(db, caller, shown)

    async def export(self, caller: Caller, game_id: int | None = None) -> str:
        await self.games.get(caller, game_id)  # an export is for the game's own player
        record = (await self._choose(caller, game_id, finished=False)).record
        assert record.deal is not None, "only a numbered deal can be looked back on"
        return write_game(record.variant, record.deal, record.main_line.moves)

    async def _view(self, caller: Caller, mode: Mode) -> TableView:
        """Return the game's view. A watcher's is private, and drawn as they like it."""
        if mode.seat.player_id == caller.id:
            return mode.view()
        async with self.database.read() as db:
            seat = replace(mode.seat, preferences=await players.preferences(db, caller.id))
        return replace(mode.view(), seat=seat, private=True)

    async def _choose(self, caller: Caller, game_id: int | None, finished: bool) -> Mode:
        """Return the game in play if it will do, and otherwise the last one that ended."""
        mode = await self.games.checked_for_stuck(await self.games.watch(caller, game_id))
        record = mode.record
        has_ended = record.status.over or record.ended_at is not None
        # A locked game that has only been glanced at is not the one that is meant.
        if game_id or (record.result and record.deal):
            mode.require(Action.LOOK_BACK)
        if (has_ended or (record.result and not finished)) and not mode.objection(Action.LOOK_BACK):
            return mode
        async with self.database.read() as db:
            past = [] if game_id else await results.latest(db, caller.id, mode.now, most=1)
        if past:
            return await self._choose(caller, past[0].id, finished)
        mode.require(Action.LOOK_BACK)
        if finished:
            raise NotFinished
        raise NoMovesYet

    async def _assemble(self, caller: Caller, mode: Mode, reviewed: StoredReview) -> Review:
        game, point = Game.from_history(mode.record.game.start, reviewed.history), reviewed.point
        # A deal that the turning point could not decide would only keep the player waiting again.
        undecided = point.last_winnable is None and point.first_lost != 0
        analyzer = self.analyzer
        analyse = analyzer.analysis_soon if undecided else analyzer.analysis
        analysis = await analyse(mode.record, caller.id)
        if wins := _wins(game, reviewed):
            await analyzer.offer_win(mode.record, min(wins, key=len))
            analysis = await analyzer.stored(mode.record)
        detours = reviewed.detours
        if analysis and game.position.won:
            detours = detours_over_par(game.moves, detours, analysis.line)
        costliest = sorted(detours, key=lambda detour: -detour.extra)
        review = Review(
            await self._view(caller, mode), game, point, analysis, None, tuple(costliest)
        )
        if not point.exact:
            return review
        position, played = review.position_at(review.fork), game.moves[review.fork]
        return replace(review, lost=what_was_lost(position, played, point.line))


def _wins(game: Game, reviewed: StoredReview) -> list[tuple[Move, ...]]:
    """Return each win that a review found, from the deal on."""
    forks = [(detour.first, detour.line) for detour in reviewed.detours]
    if reviewed.point.line:
        forks.append((reviewed.point.last_winnable or 0, reviewed.point.line))
    return [game.moves[:made] + line for made, line in forks]
