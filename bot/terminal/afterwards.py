"""The terminal's commands for finished games."""

from functools import partial

from bot.engine.errors import Refusal, quoted
from bot.engine.notation import read_moves
from bot.engine.plays import Play
from bot.files import write_picture
from bot.i18n import N_, gettext
from bot.model.findings import Verdict
from bot.model.reviews import Review
from bot.presentation.review import (
    MARKS_AS_ASSISTED,
    challenge,
    challenge_scene,
    first_step,
    found_words,
    replay_words,
    step_scene,
    step_words,
    verdict,
)
from bot.presentation.stats import statistics_lines
from bot.render.labels import legibly
from bot.service.errors import NeedsConsent
from bot.terminal.conversation import PLAYER, Conversation
from bot.terminal.extension import Command

_WHOLE_HISTORY = 10**9


class Afterwards:
    """Reviews, replays, exports and lists finished games, and remembers the review in hand."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._service = conversation, conversation.service
        self._print = conversation.screen.print
        self._review: Review | None = None
        self._step, self._along_solver = 0, False

    def commands(self) -> dict[str, Command]:
        return {
            "review": self._open_review,
            "answer": self._answer,
            "again": self._again,
            "next": partial(self._take_steps, 1),
            "back": partial(self._take_steps, -1),
            "line": self._change_line,
            "replay": self._replay,
            "export": self._export,
            "history": self._history,
            "stats": self._stats,
        }

    def _reviewed(self) -> Review:
        if self._review is None:
            # Translators: the second "review" is typed, and stays in English.
            raise Refusal(N_("That is for a review. Type review first."))
        return self._review

    async def _open_review(self, which: str, agreed: bool = False) -> None:
        game_id = await self._game_id(which)
        try:
            review = await self._service.reviews.review(PLAYER, game_id, agreed=agreed)
        except NeedsConsent as asked:
            self._conversation.ask(asked, partial(self._open_review, which, agreed=True))
            return
        self._review, self._step, self._along_solver = review, first_step(review), False
        if review.lost:
            scene = challenge_scene(review, self._title(review))
            self._conversation.screen.print_scene(scene, review.view.seat.preferences)
            # Translators: "answer" is typed, and stays in English.
            self._print(challenge(review), gettext("Type it, or answer."))
            self._conversation.takes_moves = self._guess
        else:
            await self._answer("")
        self._print(gettext(MARKS_AS_ASSISTED))

    async def _guess(self, typed: str) -> None:
        review = self._reviewed()
        play, *others = read_moves(review.position_at(review.fork), typed).plays
        if others:
            raise Refusal(N_("Try one move at a time."))
        guess = await self._service.reviews.guess(PLAYER, review, play)
        if guess.verdict is Verdict.WINNABLE:
            self._print(found_words(play))
            await self._answer("", play)
        else:
            self._print(challenge(review, guess))

    async def _answer(self, _: str, found: Play | None = None) -> None:
        review = self._reviewed()
        self._show(first_step(review), along_solver=False)
        self._print(verdict(review, found))
        self._print(
            # Translators: "next", "back", the first "line" and the first "again" stay in English.
            gettext("Type next or back to step, line for the solver's line, again to try again.")
        )

    async def _again(self, _: str) -> None:
        game_id = self._reviewed().view.record.id
        await self._conversation.start(partial(self._service.dealer.try_again, PLAYER, game_id))

    async def _take_steps(self, direction: int, how_many: str) -> None:
        steps = _read_count(how_many) if how_many else 1
        self._show(self._step + direction * steps, self._along_solver)

    async def _change_line(self, _: str) -> None:
        if not self._reviewed().solver_moves:
            raise Refusal(N_("The solver has no line to show for that game."))
        self._show(self._reviewed().fork, not self._along_solver)

    def _show(self, step: int, along_solver: bool) -> None:
        review = self._reviewed()
        self._step = step = min(max(step, 0), len(review.line(along_solver)))
        self._along_solver = along_solver
        self._conversation.takes_moves = None
        scene = step_scene(review, step, along_solver, self._title(review))
        self._conversation.screen.print_scene(scene, review.view.seat.preferences)
        self._print(step_words(review, step, along_solver))

    def _title(self, review: Review) -> str:
        return self._service.features.wording(review.view).title()

    async def _replay(self, given: str) -> None:
        path, _, which = given.partition(" ")
        if not path.casefold().endswith(".gif"):
            # Translators: "replay" is typed, and stays in English.
            raise Refusal(N_("Name the file to write: replay game.gif"))
        reviews = self._service.reviews
        replay = await reviews.replay(PLAYER, await self._game_id(which))
        with legibly():
            title = self._service.features.wording(replay.view).title()
        write_picture(path, await reviews.animate(replay, title, PLAYER))
        self._print(replay_words(replay), gettext("Written to {path}.", path=path))

    async def _export(self, which: str) -> None:
        self._print(await self._service.reviews.export(PLAYER, await self._game_id(which)))

    async def _history(self, _: str) -> None:
        past = await self._service.stats.history(PLAYER.id, size=_WHOLE_HISTORY)
        line = self._service.features.history_line
        numbered = [f"{number}. {line(game)}" for number, game in past.games.items()]
        self._print("\n".join(reversed(numbered)) or gettext("You have not finished a game yet."))

    async def _stats(self, _: str) -> None:
        self._print("\n".join(statistics_lines(await self._service.stats.statistics(PLAYER))))

    async def _game_id(self, which: str) -> int | None:
        if not which:
            return None
        number = _read_count(which)
        past = await self._service.stats.history(PLAYER.id, number - 1, size=1)
        if number not in past.games:
            raise Refusal(N_("Your history has no game {number}."), number=number)
        return past.games[number].id


def _read_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(N_("{typed} is not a number."), typed=quoted(text))
    return int(text)
