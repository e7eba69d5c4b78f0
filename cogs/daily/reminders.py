"""The direct message about an unplayed daily, and the buttons that start and stop it."""

import logging
from functools import partial

import discord

from bot.i18n import N_, gettext, ngettext, speak
from bot.languages import language
from bot.model.outbox import Topic
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.reminders import Reminder
from bot.modes.daily.setup_refusals import CannotRemind
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import DailyKind
from cogs.daily.channels import LOOK_AGAIN_SECONDS
from cogs.daily.dm_openings import DmOpenings
from cogs.daily.presses import Remind
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button
from cogs.ui.cog import FeatureCog
from cogs.ui.loops import until_stored
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply, lines
from cogs.ui.requests import OPENING_DMS_TOO_FAST, UNKNOWN_CHANNEL, RequestFailed, discord_request
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import bold, from_now, name, small

log = logging.getLogger(__name__)

# Discord's codes for an unknown user, closed direct messages, and no server in common.
_REFUSALS = (10013, 50007, 50278)
_CHECK_SECONDS = 600
_SETTING = "`/settings remind`"
_DM_REFUSED = N_(
    "Discord would not deliver your last reminder, which turned reminders off. To get them, allow "
    "direct messages from the daily's server, and have {command} on."
)


class RemindersCog(FeatureCog[DailyFeature]):
    """The courier that sends reminders, and their buttons."""

    kind = DailyFeature

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self._openings = DmOpenings(bot.own_shards)
        self._checked: set[int] = set()
        """The players who have lately been found to have no refused reminder, to spare a query."""
        self._checked_since = 0

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.outbox.needing_servers.add(DailyKind.REMINDER)
        self.bot.after_answer.append(self._tell_of_refusal)

    def routes(self) -> list[Route]:
        return [on(Remind, self._switch)]

    def couriers(self) -> dict[str, Courier]:
        return {DailyKind.REMINDER: self._remind}

    async def _remind(self, topic: Topic) -> int | None:
        member, reminders = Membership(topic.subject_id, topic.part), self.feature.reminders
        # Discord takes no message for a user with whom the bot's user shares no server.
        if not self.bot.get_guild(member.server_id):
            return self.service.now() + LOOK_AGAIN_SECONDS
        reminder = await reminders.prepare(member)
        if not isinstance(reminder, Reminder):
            return reminder
        if reminder.dm_channel_id is None and (later := self._openings.wait(self.service.now())):
            return later
        speak(language(reminder.language))
        try:
            await self._send(member.player_id, reminder)
        except RequestFailed as error:
            return await self._after_failure(member.player_id, reminder, error)
        await until_stored(partial(reminders.mark_sent, member.player_id))
        return reminder.day.closes_at

    async def _send(self, player_id: int, reminder: Reminder) -> None:
        channel_id = reminder.dm_channel_id
        if channel_id is None:
            await self.bot.pacer.wait_turn()
            with discord_request():
                channel_id = (await self.bot.create_dm(discord.Object(player_id))).id
            await self.feature.reminders.save_dm_channel(player_id, channel_id)
        await self.bot.pacer.wait_turn()
        nonce = f"{player_id:x}r{reminder.day.closes_at:x}"
        await self.bot.editor.post(None, channel_id, reminder_message(reminder), nonce)
        if reminder.dm_channel_id is None:  # the first message can be refused as too fast, too
            self._openings.succeeded()

    async def _after_failure(
        self, player_id: int, reminder: Reminder, error: RequestFailed
    ) -> int | None:
        reminders, now = self.feature.reminders, self.service.now()
        if error.code in _REFUSALS:
            log.info("user %d gets no more reminders: %s", player_id, error)
            await reminders.mark_refused(player_id)
            self._checked.discard(player_id)
            return None
        if error.code == OPENING_DMS_TOO_FAST:
            log.warning("direct messages are being opened too fast")
            return self._openings.back_off(now)
        if error.code == UNKNOWN_CHANNEL and reminder.dm_channel_id:
            await reminders.save_dm_channel(player_id, None)
            return now
        if not error.lasting:
            raise error
        log.warning("user %d has no reminder today: %s", player_id, error)
        return reminder.day.closes_at

    async def _tell_of_refusal(self, responder: Responder) -> None:
        player_id, now, reminders = responder.caller.id, self.service.now(), self.feature.reminders
        if now >= self._checked_since + _CHECK_SECONDS:  # another process may have been refused
            self._checked, self._checked_since = set(), now
        if player_id not in self._checked:
            self._checked.add(player_id)
            notice = Reply(gettext(_DM_REFUSED, command=_SETTING))
            if await reminders.was_refused(player_id) and await responder.try_to_send(notice):
                await reminders.refusal_told(player_id)

    async def _switch(self, responder: Responder, press: Remind) -> None:
        caller, players = responder.caller, self.service.players
        if not press.on:
            if (await players.preferences(caller)).remind:  # or a forgotten player would be stored
                await players.prefer(caller, remind=False)
            # Not private, since a direct message is not ephemeral and is to be edited in place.
            stopped = gettext("Reminders are off. {command} turns them on again.", command=_SETTING)
            await responder.edit(Reply(stopped, private=responder.pressed_in_private))
        elif caller.server_id and not self.bot.get_guild(caller.server_id):
            raise CannotRemind
        else:
            await players.prefer(caller, remind=True)
            promise = gettext(
                "If you have not played by an hour after your usual time, I will send you a direct "
                "message, and one a day at most."
            )
            await responder.send(Reply(promise, [[_stop_button()]]))


def reminder_message(reminder: Reminder) -> Reply:
    closes = from_now(reminder.day.closes_at)
    if reminder.server_name:
        # Translators: {when} is a time from now, such as "in 3 hours".
        closing = gettext(
            "The daily in {server} closes {when}, and you have not finished it.",
            server=bold(name(reminder.server_name)),
            when=closes,
        )
    else:
        # Translators: {when} is a time from now, such as "in 3 hours".
        closing = gettext(
            "The daily in your server closes {when}, and you have not finished it.", when=closes
        )
    streak = ngettext(
        "Its three puzzles keep your streak of 🔥 {count} day.",
        "Its three puzzles keep your streak of 🔥 {count} days.",
        reminder.streak,
    )
    done = gettext("You did its puzzles elsewhere, so just opening it keeps your streak.")
    last = gettext("You have been away for a week, so this is the last reminder.")
    text = lines(
        " ".join((closing, gettext("{command} there opens it.", command="`/daily part:puzzles`"))),
        streak if reminder.streak and not reminder.done_elsewhere else "",
        done if reminder.done_elsewhere else "",
        small(last) if reminder.last else "",
    )
    place = "/".join(str(part) for part in (reminder.server_id, reminder.channel_id) if part)
    link = Button(gettext("Go to the server"), "", url=f"https://discord.com/channels/{place}")
    return Reply(text, [[link, _stop_button()]])


def _stop_button() -> Button:
    return Button(gettext("Stop reminders"), Remind(on=False).id)
