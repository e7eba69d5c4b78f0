"""A moderator's buttons: striking results, excluding members, and the standings as a file."""

from dataclasses import replace

from bot.i18n import gettext
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.refusals import NotAModerator
from bot.modes.daily.standings_file import standings_csv
from cogs.daily.channels import moderated_server
from cogs.daily.presses import (
    Download,
    Exclude,
    ExcludePicked,
    ListExcluded,
    ListResults,
    MoveResult,
)
from cogs.daily.strike_messages import excluded_reply, strike_reply
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import picked_member
from cogs.ui.cog import FeatureCog
from cogs.ui.reply import Attachment, Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on

_MOST_REMEMBERED = 10_000


class ModerationCog(FeatureCog[DailyFeature]):
    """What lies behind a leaderboard's Moderate button."""

    kind = DailyFeature

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self._no_news: set[tuple[int, int]] = set()
        """Servers and players found to need no word of an exclusion, which spares a query."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.after_answer.append(self._tell_excluded)

    def routes(self) -> list[Route]:
        return [
            on(ListResults, self._list_results),
            on(MoveResult, self._move_result),
            on(Exclude, self._exclude),
            on(ExcludePicked, self._exclude_picked),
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
        server_id = _require_moderator(responder)
        player_id = await self.feature.moderation.player_of(server_id, press.visit_id)
        await self._list_results(responder, press, await self._take_out(server_id, player_id))

    async def _exclude_picked(self, responder: Responder, press: ExcludePicked) -> None:
        server_id = _require_moderator(responder)
        member = replace(picked_member(responder.interaction), server_id=server_id)
        await self.feature.moderation.enrol(member)
        done = await self._take_out(server_id, member.id)
        await self._list_excluded(responder, ListExcluded(press.day, 0), done)

    async def _take_out(self, server_id: int, player_id: int) -> str:
        await self.service.servers.exclude(server_id, player_id, True)
        self._no_news.discard((server_id, player_id))
        return gettext("That member is out of all rankings and races here, past and future.")

    async def _list_excluded(
        self, responder: Responder, press: ListExcluded, done: str = ""
    ) -> None:
        server_id, moderation = _require_moderator(responder), self.feature.moderation
        if press.putting_back:
            if player_id := await moderation.excluded_player(server_id, press.putting_back):
                await self.service.servers.exclude(server_id, player_id, False)
            done = gettext("That member is ranked again.")
        members = await moderation.excluded(server_id)
        await responder.edit(excluded_reply(members, press.day, press.page, done))

    async def _tell_excluded(self, responder: Responder) -> None:
        caller, moderation = responder.caller, self.feature.moderation
        if not caller.server_id or (member := (caller.server_id, caller.id)) in self._no_news:
            return
        if len(self._no_news) > _MOST_REMEMBERED:
            self._no_news.clear()
        self._no_news.add(member)
        if await moderation.is_untold(caller.server_id, caller):
            news = gettext(
                "A moderator has taken you out of this server's rankings. You can still play, and "
                "your results are kept in case you are put back."
            )
            if await responder.try_to_send(Reply(news)):
                await moderation.mark_told(caller.server_id, caller)
            else:
                self._no_news.discard(member)

    async def _download(self, responder: Responder, press: Download) -> None:
        server_id, leaderboards = _require_moderator(responder), self.feature.leaderboards
        no_files = Reply(gettext("I cannot send a file here without Attach Files."))
        if not responder.can_attach:
            await responder.send(no_files)
            return
        board = await leaderboards.page(responder.caller, press.period, day=press.day)
        data = standings_csv(await leaderboards.whole(board, server_id))
        about = gettext("The standings. Those who play in private are not named.")
        file = Attachment(f"standings-{board.key.replace(' ', '-')}.csv", data, about)
        await responder.send(Reply(about, attachment=file, in_text=lambda: no_files))


def _require_moderator(responder: Responder) -> int:
    """Return the id of the server, if the caller moderates it."""
    server_id = moderated_server(responder)
    if server_id is None:
        raise NotAModerator
    return server_id
