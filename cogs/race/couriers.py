"""Keeping a race's scoreboard up to date in its channel, and announcing its result there."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.errors import Refusal
from bot.i18n import speak
from bot.model.outbox import SentMessage, Topic
from bot.modes.race.feature import RaceFeature
from bot.modes.race.values import RaceKind, Scoreboard
from bot.presentation.review import replay_words
from cogs.race.messages import result_reply, scoreboard_reply
from cogs.ui.bot import AlleysBot
from cogs.ui.loops import until_stored
from cogs.ui.reply import Attachment, Reply
from cogs.ui.requests import RequestFailed

ANNOUNCEMENT = "ahead"
"""The detail of a scoreboard that was sent before its race began."""
_SECONDS_BETWEEN_EDITS = 3
_NEWS_SECONDS = 7 * 24 * 3600  # after which a result is given only to whoever presses for it


class RaceCouriers:
    """Delivers the outbox's scoreboards and results."""

    def __init__(self, bot: AlleysBot) -> None:
        self._bot, self._races = bot, bot.service.features[RaceFeature].races

    async def scoreboard(self, topic: Topic) -> int | None:
        """Bring a scoreboard up to date. That of a race to come is due again at its start."""
        starts_at = await self._races.still_to_start(topic.subject_id)
        make = partial(self._scoreboard, topic.subject_id)
        sent = await self._bot.kept.within_reach(topic)
        if sent and sent.detail == ANNOUNCEMENT and not starts_at:
            await self._post_anew(topic, sent)
        return await self._bot.kept.update(topic, make, _SECONDS_BETWEEN_EDITS) or starts_at

    async def _post_anew(self, topic: Topic, announcement: SentMessage) -> None:
        """Put the scoreboard at the foot of its channel, where people will see it."""
        bot, race_id = self._bot, topic.subject_id
        board = await self._races.scoreboard(race_id)
        if board.race.is_over(bot.service.now()) or not announcement.can_reach:
            return
        speak(await bot.languages.of_server(announcement.server_id, announcement.language))
        reply = scoreboard_reply(board, announcement.can_attach, announcement.can_reach)
        await bot.pacer.wait_turn()
        try:
            sent = await bot.editor.post(
                announcement.server_id, announcement.channel_id, reply, f"go-{race_id:x}"
            )
        except RequestFailed as error:
            if not error.lasting:
                raise
            await bot.service.messages.update(topic, announcement, detail="")
        else:
            await until_stored(partial(bot.service.messages.record, topic, sent))
            await bot.editor.discard(announcement)

    async def probe(self, race_id: int) -> None:
        """Find out whether a scoreboard still stands, since Discord does not tell the bot."""
        topic = Topic(RaceKind.SCOREBOARD, race_id)
        await self._bot.kept.stands(topic, partial(self._scoreboard, race_id))

    async def result(self, topic: Topic) -> int | None:
        """End a race whose time is up, and announce it. Afterwards, keep that message true."""
        board = await self._races.finish(topic.subject_id)
        if not board.race.ended:
            return board.race.ends_at
        if board.race.announced:
            return await self._bot.kept.update(topic, partial(self._revised, board))
        sent = await self._announce(board)
        if sent and not sent.ephemeral:
            if board.racers:  # the only one whose replay it can have
                sent = replace(sent, detail=str(board.racers[0].game_id))
            await until_stored(partial(self._races.mark_announced, board.race.id, sent))
        return None

    async def _scoreboard(self, race_id: int, sent: SentMessage) -> Reply:
        board = await self._races.scoreboard(race_id)
        return scoreboard_reply(board, sent.can_attach, sent.can_reach)

    async def _announce(self, board: Scoreboard) -> SentMessage | None:
        bot, race = self._bot, board.race
        beside = await bot.service.messages.load(Topic(RaceKind.SCOREBOARD, race.id))
        # A scoreboard may have been deleted, or not recorded before a crash.
        reachable = bot.editor.can_reach(beside) if beside else bool(race.server_id)
        asked_at = max(race.ends_at, beside.token_at if beside else 0)
        if not reachable or bot.service.now() > asked_at + _NEWS_SECONDS:
            return None
        speak(await bot.languages.of_server(race.server_id, beside.language if beside else None))
        can_attach = bool(beside and beside.can_attach)
        replay = await self._replay(board) if can_attach else None
        reply, nonce = result_reply(board, can_attach, replay), f"race-{race.id:x}"
        await bot.pacer.wait_turn()
        if beside:
            return await bot.editor.post_beside(beside, reply, nonce)
        return await bot.editor.post(race.server_id, race.channel_id, reply, nonce)

    async def _revised(self, board: Scoreboard, sent: SentMessage) -> Reply:
        """Return the result without any name, or any replay, that may no longer be shown."""
        replay = await self._races.winning_replay(board)
        keeps_replay = replay is not None and str(replay.view.record.id) == sent.detail
        return replace(result_reply(board, sent.can_attach), text_only=keeps_replay)

    async def _replay(self, board: Scoreboard) -> Attachment | None:
        """Return the winner's replay, if it may be shown and can be drawn just now."""
        renderer = self._bot.service.renderer
        with suppress(Refusal):
            if replay := await self._races.winning_replay(board):
                renderer.require_room()
                gif = await renderer.render(
                    replay, self._bot.service.features.wording(replay.view).title()
                )
                return Attachment("replay.gif", gif, replay_words(replay))
        return None
