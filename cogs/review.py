"""After the game: /review and /replay."""

from enum import StrEnum

from discord import app_commands

from bot.engine.choices import key_of
from bot.i18n import N_, gettext
from bot.model.findings import Verdict
from bot.model.steps import REVIEW, Advised
from bot.model.views import TableView
from bot.presentation.review import first_step
from bot.render.labels import legibly
from bot.service.errors import NeedsConsent
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.cog import Cog, choices, slash_command
from cogs.ui.presses import OfGame, Replay, Review
from cogs.ui.replays import require_files, send_replay
from cogs.ui.responder import Responder
from cogs.ui.review_message import ReplayLine, Step, TryMove, challenge_reply, review_reply
from cogs.ui.router import Route, on

_MY_GAME = "my game"
_LINES = {_MY_GAME: N_("my game"), "the solver's line": N_("the solver's line")}


class _Look(StrEnum):
    """A way to look back on a game. Buttons hold these values."""

    REVIEW = "review"
    REPLAY = "replay"
    SOLVERS_LINE = "line"


class OldReview(Advised):
    message = N_("That game has changed since this review.")
    steps = (REVIEW,)


class LookAnyway(OfGame, verb="review!", command="review"):
    """Yes, to a look that makes a game under way assisted."""

    look: _Look


class ReviewCog(Cog):
    """The commands and buttons that review a finished game, step through it and replay it."""

    def routes(self) -> list[Route]:
        return [
            on(Review, lambda responder, press: self._look(responder, press.game_id, _Look.REVIEW)),
            on(Replay, lambda responder, press: self._look(responder, press.game_id, _Look.REPLAY)),
            on(LookAnyway, self._look_anyway),
            on(TryMove, self._try_move),
            on(Step, self._step),
            on(ReplayLine, self._replay_line),
        ]

    @slash_command(N_("Find the move that decided your last game"))
    async def review(self, responder: Responder) -> None:
        await self._look(responder, None, _Look.REVIEW)

    @slash_command(N_("Watch your game so far, or the solver's way through one that has ended"))
    @app_commands.describe(line=N_("Your game unless you say"))
    @app_commands.choices(line=choices(_LINES))
    async def replay(self, responder: Responder, line: str = _MY_GAME) -> None:
        await self._look(responder, None, _Look.REPLAY if line == _MY_GAME else _Look.SOLVERS_LINE)

    async def _look_anyway(self, responder: Responder, press: LookAnyway) -> None:
        await self._look(responder, press.game_id, press.look, agreed=True)

    async def _look(
        self, responder: Responder, game_id: int | None, look: _Look, agreed: bool = False
    ) -> None:
        reviews, caller = self.service.reviews, responder.caller
        if look is not _Look.REVIEW:
            require_files(responder)
        try:
            if look is _Look.REPLAY:
                replay = await reviews.replay(caller, game_id, agreed=agreed)
            elif look is _Look.SOLVERS_LINE:
                replay = await reviews.solvers_line(caller, game_id, agreed=agreed)
            else:
                review = await reviews.review(caller, game_id, agreed=agreed)
                title, can_attach = self._title(review.view), responder.can_attach
                if review.lost:
                    reply = challenge_reply(review, title, can_attach)
                else:
                    reply = review_reply(review, title, first_step(review), False, can_attach)
                await (responder.edit if agreed else responder.send)(reply)
                return
        except NeedsConsent as asked:
            anyway = LookAnyway(asked.seen.game_id, look)
            yes = gettext("Review it") if look is _Look.REVIEW else gettext("Watch it")
            await responder.send(errors.question(asked, yes, anyway.id, gettext("No thanks")))
        else:
            await send_replay(self.service, responder, replay)

    @legibly()
    def _title(self, view: TableView) -> str:
        return self.service.features.wording(view).title()

    async def _try_move(self, responder: Responder, press: TryMove) -> None:
        reviews, can_attach = self.service.reviews, responder.can_attach
        review = await reviews.reopen(responder.caller, press.game_id)
        play = next((each for each in review.alternatives if key_of(each) == press.key), None)
        if play is None:  # the game has been lost another way, and reviewed again, since
            raise OldReview
        guess, title = await reviews.guess(responder.caller, review, play), self._title(review.view)
        if guess.verdict is Verdict.WINNABLE:
            await responder.edit(review_reply(review, title, review.fork, False, can_attach, play))
        else:
            await responder.edit(challenge_reply(review, title, can_attach, guess))

    async def _step(self, responder: Responder, press: Step) -> None:
        review = await self.service.reviews.reopen(responder.caller, press.game_id)
        title = self._title(review.view)
        await responder.edit(
            review_reply(review, title, press.move_count, press.solver, responder.can_attach)
        )

    async def _replay_line(self, responder: Responder, press: ReplayLine) -> None:
        review = await self.service.reviews.reopen(responder.caller, press.game_id)
        await send_replay(self.service, responder, review.replay(solver=press.solver))


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(ReviewCog(bot))
