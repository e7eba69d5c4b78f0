"""Sharing a day's result: where it was asked for, in the game's channel, or under the post."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.i18n import gettext, speak, speaking
from bot.model.outbox import SentMessage, Topic
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.values import DailyKind, Server, Visit
from bot.modes.daily.words import daily_name
from cogs.daily.channels import posting_trouble, threading_trouble
from cogs.daily.presses import CopyResult, ShareResult
from cogs.daily.share_message import result_text, shared_result
from cogs.ui.cog import FeatureCog
from cogs.ui.loops import until_stored
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import channel_link


class SharingCog(FeatureCog[DailyFeature]):
    """The buttons that share and copy a result, and the couriers that post it and keep it true."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [on(ShareResult, self._share), on(CopyResult, self._copy)]

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.outbox.needing_servers.add(DailyKind.NEW_SHARE)

    def couriers(self) -> dict[str, Courier]:
        return {
            DailyKind.NEW_SHARE: self._post,
            DailyKind.SHARE: lambda topic: self.bot.kept.update(
                topic, partial(self._result, topic)
            ),
        }

    async def _copy(self, responder: Responder, press: CopyResult) -> None:
        share = await self.feature.sharing.result(responder.caller, press.game_id)
        await responder.send(Reply(result_text(share)))

    async def _share(self, responder: Responder, press: ShareResult) -> None:
        caller = responder.caller
        share = await self.feature.sharing.share(caller, press.game_id)
        topic = Topic(DailyKind.SHARE, share.id)
        if earlier := await self.bot.kept.stands(topic, partial(self._result, topic)):
            text = gettext(
                "Your result is in {channel}, and is kept up to date.",
                channel=channel_link(earlier.channel_id),
            )
            await responder.send(Reply(text))
            return
        if share.day and (server := await self._posts_elsewhere(responder)):
            await self.feature.sharing.post_later(share, press.game_id, server.id)
            channel = channel_link(server.channel_id or 0)
            if server.thread and server.post:
                text = gettext(
                    "Your result goes under the day's post in {channel}.", channel=channel
                )
            else:
                text = gettext("Your result goes to {channel}.", channel=channel)
            await responder.send(Reply(text))
            return
        with speaking(await self.channel_language(responder)):
            sent = await responder.publish(shared_result(share))
        record = self.service.messages.record
        if other := await record(topic, sent, game_id=press.game_id, player_id=caller.id):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _result(self, topic: Topic, sent: SentMessage) -> Reply | None:
        share = await self.feature.sharing.as_shared(topic.subject_id, sent)
        return shared_result(share) if share else None

    async def _posts_elsewhere(self, responder: Responder) -> Server | None:
        """Return the server, if a result is to go to its game's channel or a thread, and can."""
        if not (server_id := responder.caller.server_id):
            return None
        server = await self.feature.setup.settings(server_id)
        is_here = server.channel_id == responder.caller.channel_id and not server.thread
        if (
            is_here
            or not server.channel_id
            or await posting_trouble(self.bot, server_id, server.channel_id)
        ):
            return None
        return server

    async def _post(self, topic: Topic) -> None:
        shared = Topic(DailyKind.SHARE, topic.subject_id)
        found = await self.feature.sharing.to_post(topic)
        if found is None or await self.bot.kept.within_reach(shared):
            return
        visit, share = found
        server = await self.feature.setup.settings(visit.daily.server_id)
        if server.channel_id is None:
            return
        speak(await self.bot.languages.of_server(server.id, server.setup_language))

        async def post_in(channel_id: int) -> SentMessage:
            await self.bot.pacer.wait_turn()
            reply = shared_result(share)
            return await self.bot.editor.post(server.id, channel_id, reply, f"s{visit.id:x}")

        sent = await self._in_thread(server, visit, post_in) or await post_in(server.channel_id)
        record = self.service.messages.record
        await until_stored(
            partial(record, shared, sent, game_id=topic.part, player_id=visit.player_id)
        )
        if await self.feature.sharing.to_post(topic):
            await self.bot.kept.update(shared, partial(self._result, shared))
        else:  # its player has gone private or been forgotten meanwhile
            await self.service.messages.take(shared)
            await self.bot.editor.discard(sent)

    async def _in_thread(
        self, server: Server, visit: Visit, post_in: Callable[[int], Awaitable[SentMessage]]
    ) -> SentMessage | None:
        """Post in the thread under the day's post, if the server wants one and it can be had."""
        day = visit.daily.day
        post = await self.service.messages.load(Topic(DailyKind.POST, server.id, day.number))
        if not (server.thread and post) or threading_trouble(self.bot, server.id, post.channel_id):
            return None
        try:
            await self.bot.pacer.wait_turn()
            return await post_in(await self.bot.editor.open_thread(post, daily_name(day.date)))
        except RequestFailed as error:
            if not error.lasting:
                raise
            return None
