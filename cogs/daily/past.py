"""The buttons under a post that lead back to the day before."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.modes.daily.feature import DailyFeature
from bot.service.errors import NeedsConsent
from cogs.daily.messages import PLAY, REVIEW, WATCH
from cogs.ui import errors
from cogs.ui.buttons import ButtonId, Verb, button_id
from cogs.ui.cog import FeatureCog
from cogs.ui.replays import require_files, send_replay
from cogs.ui.responder import Responder
from cogs.ui.router import Handler

_WATCH_ANYWAY = "watch!"


class PastDailiesCog(FeatureCog[DailyFeature]):
    """Shows a closed daily's winning game, reviews one's own, and deals it as a game."""

    kind = DailyFeature

    def buttons(self) -> dict[Verb, Handler]:
        return {Verb.PAST_DAILY: self._pressed}

    async def _pressed(self, responder: Responder, pressed: ButtonId) -> None:
        acts: dict[str, Callable[[Responder, int], Awaitable[None]]] = {
            WATCH: self._watch,
            _WATCH_ANYWAY: partial(self._watch, agreed=True),
            REVIEW: self._review,
            PLAY: self._play,
        }
        day = pressed.number()
        await pressed.one_of(acts)(responder, day)

    async def _watch(self, responder: Responder, day: int, agreed: bool = False) -> None:
        require_files(responder)
        try:
            replay = await self.feature.past.winners_game(responder.caller, day, agreed=agreed)
        except NeedsConsent as asked:
            anyway = button_id(Verb.PAST_DAILY, day, _WATCH_ANYWAY)
            await responder.send(errors.question(asked, "Watch it", anyway, "No thanks"))
        else:
            await send_replay(self.service, responder, replay, private=True)

    async def _review(self, responder: Responder, day: int) -> None:
        game_id = await self.feature.past.own_game_id(responder.caller, day)
        await self.bot.router.route(responder, button_id(Verb.REVIEW, game_id))

    async def _play(self, responder: Responder, day: int) -> None:
        daily = await self.feature.past.to_play(responder.caller, day)
        new_game = button_id(Verb.NEW, daily.layout.variant.key, daily.deal, None, False, None)
        await self.bot.router.route(responder, new_game)
