"""The daily in Discord: /daily and its table, and sharing a result."""

from functools import partial

from bot.model.outbox import Kind, SentMessage, Topic
from bot.model.views import Action
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.values import LATE_SECONDS, Attempt
from bot.presentation.words import joined
from cogs.daily.channels import managed_server
from cogs.daily.messages import leaderboard_button, shared_result
from cogs.ui.buttons import GREEN, Button, ButtonId, Verb, button_id
from cogs.ui.cog import FeatureCog, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.table_message import TableMessage
from cogs.ui.text import name

_OFFER = Reply(
    "This server has no daily post. I can put one here each day, with the deal, who has played it "
    "and yesterday's podium. I offer this only once, and `/setup` does the same.",
    [[Button("Post it here", button_id(Verb.POST_HERE), GREEN)]],
)


class DailyMessage(TableMessage[Attempt]):
    """A daily's table, which says whose daily it is and when it closes, and offers to share it."""

    def heading(self) -> str:
        if self.server_id == self.view.details.daily.server_id:
            return super().heading()
        server = self.view.details.server_name
        return joined(super().heading(), f"from {name(server) if server else 'another server'}")

    def footnote(self) -> str:
        closes_at = self.view.details.daily.day.closes_at
        if self.view.now < closes_at:
            return joined(self._ranked_as(), f"closes <t:{closes_at}:R>")
        if self.view.record.won or Action.MOVE not in self.view.allowed:
            return "the ranking has closed"
        until = f"<t:{closes_at + LATE_SECONDS}:t>"
        return f"the ranking has closed, but a win until {until} keeps your streak"

    def controls(self) -> list[Button]:
        return [*super().controls(), *self._yesterday()]

    def ways_on(self) -> list[Button]:
        share = Button("Share result", button_id(Verb.SHARE, self.view.record.id), GREEN)
        remind = Button("Remind me", button_id(Verb.REMIND, True))
        return [
            *([share] if self.view.details.share else []),
            leaderboard_button(self.view.details.daily.day),
            *([] if self.view.seat.preferences.remind else [remind]),
            *self._yesterday(),
        ]

    def _ranked_as(self) -> str:
        if not self.view.details.ranked:
            return "unranked"
        if self.view.details.struck:
            return "struck from the leaderboard by an admin"
        alone = self.view.details.alone
        return f"ranked on {alone.cards_home} home before help" if alone else ""

    def _yesterday(self) -> list[Button]:
        late = self.view.details.unfinished
        return [Button("Finish yesterday's", button_id(Verb.RESUME, late))] if late else []


class DailyCog(FeatureCog[DailyFeature]):
    """The commands and buttons that open the daily and share a result."""

    kind = DailyFeature
    layouts = {DailyMode: DailyMessage}

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.DAILY: lambda responder, _: self._play(responder),
            Verb.SHARE: self._share,
        }

    def couriers(self) -> dict[Kind, Courier]:
        return {Kind.SHARE: lambda topic: self.bot.kept.update(topic, partial(self._result, topic))}

    @slash_command("Play today's deal: the same for everyone in this server")
    async def daily(self, responder: Responder) -> None:
        await self._play(responder)

    async def _play(self, responder: Responder) -> None:
        view, guild = await self.feature.dailies.play(responder.caller), responder.interaction.guild
        await self.show_anew(responder, view)
        if guild:  # its first daily is what makes a server's row, so its name had nowhere to go
            await self.service.servers.mark_seen(guild.id, guild.name or None)
        server_id = managed_server(responder)
        if server_id and await self.feature.setup.claim_offer(server_id):
            await responder.send(_OFFER)

    async def _share(self, responder: Responder, pressed: ButtonId) -> None:
        caller, topic = responder.caller, Topic(Kind.SHARE, pressed.game_id())
        reply = shared_result(await self.feature.dailies.share(caller, topic.subject_id))
        if earlier := await self.bot.kept.stands(topic, partial(self._result, topic)):
            where = f"<#{earlier.channel_id}>"
            await responder.send(Reply(f"Your result is in {where}, and is kept up to date."))
            return
        sent, record = await responder.publish(reply), self.service.messages.record
        if other := await record(topic, sent, game_id=topic.subject_id, player_id=caller.id):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _result(self, topic: Topic, _: SentMessage) -> Reply | None:
        share = await self.feature.dailies.result_of(topic.subject_id)
        return shared_result(share) if share else None
