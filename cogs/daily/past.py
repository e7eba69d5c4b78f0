"""The buttons under a post that lead back to the day before."""

from bot.i18n import gettext
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.values import Part
from bot.service.errors import NeedsConsent
from cogs.daily.presses import LookBack, OpenPart
from cogs.ui import errors
from cogs.ui.cog import FeatureCog
from cogs.ui.presses import Review
from cogs.ui.replays import require_files, send_replay
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on


class PastDailiesCog(FeatureCog[DailyFeature]):
    """Shows a closed daily's winning game, reviews one's own, and opens it to catch up."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [on(LookBack, self._look_back)]

    async def _look_back(self, responder: Responder, press: LookBack) -> None:
        match press.way:
            case "watch" | "watch!":
                await self._watch(responder, press.day, agreed=press.way == "watch!")
            case "review":
                game_id = await self.feature.past.own_game_id(responder.caller, press.day)
                await self.bot.router.answer(responder, Review(game_id))
            case "play":
                on = await self.feature.past.date_of(responder.caller, press.day)
                await self.bot.router.answer(responder, OpenPart(Part.PUZZLES, on))

    async def _watch(self, responder: Responder, day: int, agreed: bool) -> None:
        require_files(responder)
        try:
            replay = await self.feature.past.winners_game(responder.caller, day, agreed=agreed)
        except NeedsConsent as asked:
            yes, no = gettext("Watch it"), gettext("No thanks")
            await responder.send(errors.question(asked, yes, LookBack(day, "watch!").id, no))
        else:
            await send_replay(self.service, responder, replay, private=True)
