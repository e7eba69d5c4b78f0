"""After the game: /review and /replay."""

from enum import StrEnum

from discord import app_commands

from bot.model.reviews import Review
from bot.presentation.review import first_step
from bot.service.errors import NeedsConsent
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import ButtonId, Verb, button_id
from cogs.ui.cog import Cog, choices, slash_command
from cogs.ui.replays import require_files, send_replay
from cogs.ui.responder import Responder
from cogs.ui.review_message import review_reply
from cogs.ui.router import Handler

_MY_GAME = "my game"
_LINES = (_MY_GAME, "the solver's line")


class _Look(StrEnum):
    """A way to look back on a game. Buttons hold these values."""

    REVIEW = "review"
    REPLAY = "replay"
    SOLVERS_LINE = "line"


class ReviewCog(Cog):
    """The commands and buttons that review a finished game, step through it and replay it."""

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.REVIEW: lambda responder, pressed: self._look(
                responder, pressed.game_id(), _Look.REVIEW
            ),
            Verb.REVIEW_ANYWAY: self._look_anyway,
            Verb.STEP: self._step,
            Verb.REPLAY: lambda responder, pressed: self._look(
                responder, pressed.game_id(), _Look.REPLAY
            ),
            Verb.REPLAY_REVIEW: self._replay_review,
        }

    @slash_command("Find the move that decided your last game")
    async def review(self, responder: Responder) -> None:
        await self._look(responder, None, _Look.REVIEW)

    @slash_command("Watch your game so far, or the solver's way through one that has ended")
    @app_commands.describe(line="Your game unless you say")
    @app_commands.choices(line=choices({line: line for line in _LINES}))
    async def replay(self, responder: Responder, line: str = _MY_GAME) -> None:
        await self._look(responder, None, _Look.REPLAY if line == _MY_GAME else _Look.SOLVERS_LINE)

    async def _look_anyway(self, responder: Responder, pressed: ButtonId) -> None:
        game_id, look = pressed.game_id(), pressed.one_of({look.value: look for look in _Look})
        await self._look(responder, game_id, look, agreed=True)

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
                reply = review_reply(
                    review, self._title(review), first_step(review), False, responder.can_attach
                )
                await (responder.edit if agreed else responder.send)(reply)
                return
        except NeedsConsent as asked:
            anyway = button_id(Verb.REVIEW_ANYWAY, asked.seen.game_id, look)
            yes = "Review it" if look is _Look.REVIEW else "Watch it"
            await responder.send(errors.question(asked, yes, anyway, "No thanks"))
        else:
            await send_replay(self.service, responder, replay)

    def _title(self, review: Review) -> str:
        return self.service.features.wording(review.view).title()

    async def _step(self, responder: Responder, pressed: ButtonId) -> None:
        game_id, step, solver = pressed.game_id(), pressed.number(), pressed.flag()
        review = await self.service.reviews.reopen(responder.caller, game_id)
        await responder.edit(
            review_reply(review, self._title(review), step, solver, responder.can_attach)
        )

    async def _replay_review(self, responder: Responder, pressed: ButtonId) -> None:
        review = await self.service.reviews.reopen(responder.caller, pressed.game_id())
        await send_replay(self.service, responder, review.replay(solver=pressed.flag()))


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(ReviewCog(bot))
