"""The daily in Discord: /daily and its table, and sharing a result."""

from functools import partial

from bot.i18n import N_, gettext, ngettext
from bot.model.outbox import SentMessage, Topic
from bot.model.views import Action
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.values import LATE_SECONDS, Attempt, DailyKind
from bot.presentation.words import joined
from cogs.daily.channels import managed_server
from cogs.daily.messages import leaderboard_button, shared_result
from cogs.daily.presses import PostHere, Remind, ShareResult
from cogs.daily.standing_lines import closing
from cogs.ui.buttons import GREEN, Button
from cogs.ui.cog import FeatureCog, laid_out, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.presses import PlayDaily, Resume
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.table_message import TableMessage
from cogs.ui.text import channel_link, name, time_of_day


class DailyMessage(TableMessage[Attempt]):
    """A daily's table, which says whose daily it is and when it closes, and offers to share it."""

    def heading(self) -> str:
        if self.server_id == self.view.details.daily.server_id:
            return super().heading()
        server = self.view.details.server_name
        if not server:
            return joined(super().heading(), gettext("from another server"))
        return joined(super().heading(), gettext("from {server}", server=name(server)))

    def footnote(self) -> str:
        day = self.view.details.daily.day
        if self.view.now < day.closes_at:
            return joined(self._ranked_as(), closing(day))
        if self.view.record.won or Action.MOVE not in self.view.allowed:
            return gettext("the ranking has closed")
        return gettext(
            "the ranking has closed, but a win until {time} keeps your streak",
            time=time_of_day(day.closes_at + LATE_SECONDS),
        )

    def ways_on(self) -> list[Button]:
        share = Button(gettext("Share result"), ShareResult(self.view.record.id).id)
        remind = Button(gettext("Remind me"), Remind(on=True).id)
        return [
            *self.offers(),
            *([share] if self.view.details.share else []),
            leaderboard_button(self.view.details.daily.day),
            *([] if self.view.seat.preferences.remind else [remind]),
        ]

    def _ranked_as(self) -> str:
        if not self.view.details.ranked:
            return gettext("not on the leaderboard")
        if self.view.details.struck:
            return gettext("taken off the leaderboard by an admin")
        if alone := self.view.details.alone:
            return ngettext(
                "ranked on {count} home before help",
                "ranked on {count} home before help",
                alone.cards_home,
            )
        return ""

    def offers(self) -> list[Button]:
        late = self.view.details.unfinished
        return [Button(gettext("Finish yesterday's"), Resume(late).id)] if late else []


class DailyCog(FeatureCog[DailyFeature]):
    """The commands and buttons that open the daily and share a result."""

    kind = DailyFeature
    layouts = laid_out(DailyMode, DailyMessage)

    def routes(self) -> list[Route]:
        return [
            on(PlayDaily, lambda responder, _: self._play(responder)),
            on(ShareResult, self._share),
        ]

    def couriers(self) -> dict[str, Courier]:
        return {
            DailyKind.SHARE: lambda topic: self.bot.kept.update(topic, partial(self._result, topic))
        }

    @slash_command(N_("Play today's deal: the same for everyone in this server"))
    async def daily(self, responder: Responder) -> None:
        await self._play(responder)

    async def _play(self, responder: Responder) -> None:
        view, guild = await self.feature.dailies.play(responder.caller), responder.interaction.guild
        await self.show_anew(responder, view)
        if guild:  # its first daily is what makes a server's row, so its name had nowhere to go
            await self.service.servers.mark_seen(guild.id, guild.name or None)
        server_id = managed_server(responder)
        if server_id and await self.feature.setup.claim_offer(server_id):
            await responder.send(_offer_to_post())

    async def _share(self, responder: Responder, press: ShareResult) -> None:
        caller, topic = responder.caller, Topic(DailyKind.SHARE, press.game_id)
        reply = shared_result(await self.feature.dailies.share(caller, topic.subject_id))
        if earlier := await self.bot.kept.stands(topic, partial(self._result, topic)):
            text = gettext(
                "Your result is in {channel}, and is kept up to date.",
                channel=channel_link(earlier.channel_id),
            )
            await responder.send(Reply(text))
            return
        sent, record = await responder.publish(reply), self.service.messages.record
        if other := await record(topic, sent, game_id=topic.subject_id, player_id=caller.id):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _result(self, topic: Topic, _: SentMessage) -> Reply | None:
        share = await self.feature.dailies.result_of(topic.subject_id)
        return shared_result(share) if share else None


def _offer_to_post() -> Reply:
    text = gettext(
        "This server has no daily post. I can put one here each day, with the deal, who has played "
        "it and yesterday's podium. I offer this only once, and `/setup` does the same."
    )
    return Reply(text, [[Button(gettext("Post it here"), PostHere().id, GREEN)]])
