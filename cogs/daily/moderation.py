"""A moderator's buttons: striking results, excluding members, and the standings as a file."""

from bot.i18n import gettext
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.refusals import MayNotStrike
from bot.modes.daily.standings_file import standings_csv
from cogs.daily.channels import moderated_server
from cogs.daily.presses import Download, Exclude, ListExcluded, ListResults, MoveResult
from cogs.daily.strike_messages import excluded_reply, strike_reply
from cogs.ui.cog import FeatureCog
from cogs.ui.reply import Attachment, Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on


class ModerationCog(FeatureCog[DailyFeature]):
    """What lies behind a leaderboard's Moderate button."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [
            on(ListResults, self._list_results),
            on(MoveResult, self._move_result),
            on(Exclude, self._exclude),
            on(ListExcluded, self._list_excluded),
            on(Download, self._download),
        ]

    async def _list_results(self, responder: Responder, press: ListResults, done: str = "") -> None:
        wanted = (_require_moderator(responder), press.day, press.struck, press.page)
        await responder.edit(strike_reply(await self.feature.moderation.results(*wanted), done))

    async def _move_result(self, responder: Responder, press: MoveResult) -> None:
        strike = not press.struck
        await self.feature.moderation.set_struck(
            _require_moderator(responder), press.visit_id, strike
        )
        done = (
            gettext("That result is removed.")
            if strike
            else gettext("That result is ranked again.")
        )
        await self._list_results(responder, press, done)

    async def _exclude(self, responder: Responder, press: Exclude) -> None:
        await self._set_excluded(responder, press.visit_id, True)
        done = gettext("That member is out of all rankings and races here, past and future.")
        await self._list_results(responder, press, done)

    async def _list_excluded(self, responder: Responder, press: ListExcluded) -> None:
        if press.putting_back:
            await self._set_excluded(responder, press.putting_back, False)
        members = await self.feature.moderation.excluded(_require_moderator(responder))
        done = gettext("That member is ranked again.") if press.putting_back else ""
        await responder.edit(excluded_reply(members, press.day, press.page, done))

    async def _set_excluded(self, responder: Responder, visit_id: int, excluded: bool) -> None:
        server_id = _require_moderator(responder)
        player_id = await self.feature.moderation.player_of(server_id, visit_id)
        await self.service.servers.exclude(server_id, player_id, excluded)

    async def _download(self, responder: Responder, press: Download) -> None:
        server_id, leaderboards = _require_moderator(responder), self.feature.leaderboards
        no_files = Reply(gettext("I cannot send a file here without Attach Files."))
        if not responder.can_attach:
            await responder.send(no_files)
            return
        board = await leaderboards.page(responder.caller, press.period, day=press.day)
        data = standings_csv(await leaderboards.whole(board, server_id))
        about = gettext("The standings. A private player has only a place.")
        file = Attachment(f"standings-{board.key.replace(' ', '-')}.csv", data, about)
        await responder.send(Reply(about, attachment=file, in_text=lambda: no_files))


def _require_moderator(responder: Responder) -> int:
    """Return the id of the server, if the caller moderates it."""
    server_id = moderated_server(responder)
    if server_id is None:
        raise MayNotStrike
    return server_id
