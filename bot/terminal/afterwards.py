"""The terminal's commands for finished games."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.engine.errors import Refusal, quoted
from bot.files import write_picture
from bot.model.players import Caller
from bot.model.reviews import Review
from bot.presentation.review import (
    MARKS_AS_ASSISTED,
    first_step,
    replay_words,
    step_scene,
    step_words,
    verdict,
)
from bot.presentation.stats import history_line, statistics_lines
from bot.service import Service
from bot.terminal.screen import Screen

_WHOLE_HISTORY = 10**9


class Afterwards:
    """Reviews, replays, exports and lists finished games, and remembers the review in hand."""

    def __init__(self, service: Service, player: Caller, screen: Screen) -> None:
        self._service, self._player, self._screen = service, player, screen
        self._print = screen.print
        self._review: Review | None = None
        self._step, self._along_solver = 0, False

    def commands(self) -> dict[str, Callable[[str], Awaitable[None]]]:
        return {
            "next": partial(self._take_steps, 1),
            "back": partial(self._take_steps, -1),
            "line": self._change_line,
            "replay": self._replay,
            "export": self._export,
            "history": self._history,
            "stats": self._stats,
        }

    def reviewed(self) -> Review:
        if self._review is None:
            raise Refusal("That is for a review. Type review first.")
        return self._review

    async def review(self, which: str, agreed: bool = False) -> None:
        game_id = await self._game_id(which)
        review = await self._service.reviews.review(self._player, game_id, agreed=agreed)
        self._review = review
        self._show(first_step(review), along_solver=False)
        self._print(verdict(review))
        self._print(MARKS_AS_ASSISTED)
        self._print("Type next or back to step, line for the solver's line, again to try again.")

    async def _take_steps(self, direction: int, how_many: str) -> None:
        steps = _read_count(how_many) if how_many else 1
        self._show(self._step + direction * steps, self._along_solver)

    async def _change_line(self, _: str) -> None:
        if not self.reviewed().solver_moves:
            raise Refusal("The solver has no line to show for that game.")
        self._show(self.reviewed().fork, not self._along_solver)

    def _show(self, step: int, along_solver: bool) -> None:
        review = self.reviewed()
        self._step = step = min(max(step, 0), len(review.line(along_solver)))
        self._along_solver = along_solver
        scene = step_scene(
            review, step, along_solver, self._service.features.wording(review.view).title()
        )
        self._screen.print_scene(scene, review.view.seat.preferences)
        self._print(step_words(review, step, along_solver))

    async def _replay(self, given: str) -> None:
        path, _, which = given.partition(" ")
        if not path.casefold().endswith(".gif"):
            raise Refusal("Name the file to write: replay game.gif")
        reviews = self._service.reviews
        replay = await reviews.replay(self._player, await self._game_id(which))
        write_picture(
            path,
            await reviews.animate(
                replay, self._service.features.wording(replay.view).title(), self._player
            ),
        )
        self._print(f"{replay_words(replay)} Written to {path}.")

    async def _export(self, which: str) -> None:
        self._print(await self._service.reviews.export(self._player, await self._game_id(which)))

    async def _history(self, _: str) -> None:
        past = await self._service.stats.history(self._player.id, size=_WHOLE_HISTORY)
        numbered = [f"{number}. {history_line(game)}" for number, game in past.games.items()]
        self._print("\n".join(reversed(numbered)) or "You have not finished a game yet.")

    async def _stats(self, _: str) -> None:
        self._print("\n".join(statistics_lines(await self._service.stats.statistics(self._player))))

    async def _game_id(self, which: str) -> int | None:
        if not which:
            return None
        number = _read_count(which)
        past = await self._service.stats.history(self._player.id, number - 1, size=1)
        if number not in past.games:
            raise Refusal(f"Your history has no game {number}.")
        return past.games[number].id


def _read_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(f"{quoted(text)} is not a number.")
    return int(text)
