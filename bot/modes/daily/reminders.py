"""Reminding those who ask for it of a daily that they have not finished at their usual time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.model.players import Caller
from bot.modes.daily.days import puzzle_day
from bot.modes.daily.store import members, puzzles, reminders, settings, visits
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import DailyKind, Day
from bot.store import outbox, players, servers
from bot.store.database import Connection, Database

_HOUR, _DAY = 3600, 24 * 3600
_LEAST_NOTICE = _HOUR // 2
_MOST_DELAY = 3 * _HOUR  # after downtime, it might otherwise come in the player's night
_LEAST_GAP = 20 * _HOUR
_HABIT_DAYS = 7
_PATIENCE = 8 * _DAY  # the day on which the member was last active, and a week of reminders


@dataclass(frozen=True, slots=True)
class Reminder:
    """Word to a player that they have not finished a day at their usual time."""

    server_id: int
    server_name: str | None
    channel_id: int | None
    """Where the server's post is, if it has one."""
    day: Day
    streak: int
    done_elsewhere: bool
    """Whether they have finished its puzzles, and have only to open the day here."""
    dm_channel_id: int | None
    last: bool
    """Whether no more will follow unless the player answers."""
    language: str


def reminder_time(openings: Sequence[int], day: Day, after: int = _HOUR) -> int:
    """Return so long after a player's usual time of day, or an hour before the close if sooner.

    The usual time is that of the opening which is nearest to all the others around the clock. It is
    read off the server's clock, so that it holds when daylight saving begins or ends.
    """
    zone = ZoneInfo(day.timezone)
    on_the_day = [
        int(datetime.combine(day.date, datetime.fromtimestamp(at, zone).time(), zone).timestamp())
        for at in openings
    ]

    def apart(one: int, other: int) -> int:
        return min((one - other) % _DAY, (other - one) % _DAY)

    usual = min(on_the_day, key=lambda one: sum(apart(one, other) for other in on_the_day))
    return min(usual + after, day.closes_at - _HOUR)


async def _due_at(db: Connection, player_id: int, day: Day, asked_at: int) -> int:
    """Return when to remind a player of a day, going by when they have opened others.

    An opening upon a reminder is left out, or each reminder would make the next later. After a run
    of them the reminder is held back a little, in case the player would have come by then anyway.
    """
    latest = await visits.openings(db, player_id, _HABIT_DAYS)
    if unprompted := [each.at for each in latest if not each.prompted]:
        return reminder_time(unprompted, day)
    usual = await visits.opening_before_prompts(db, player_id) if latest else asked_at
    held_back = visits.PROMPT_SECONDS if len(latest) == _HABIT_DAYS else 0
    return reminder_time([usual], day, _HOUR + held_back)


async def start_reminders(db: Connection, caller: Caller, now: int) -> None:
    """Begin a week of reminders for the caller's server or, outside one, for their last."""
    if caller.server_id:
        await players.ensure(db, caller)
        await members.save(db, caller)
    activity = await reminders.activity(db, caller.id)
    if asked_in := caller.server_id or next(reversed(activity), None):
        await reminders.mark_active(db, Membership(caller.id, asked_in), now)
    for server_id, active_at in (await reminders.activity(db, caller.id)).items():
        if now < active_at + _PATIENCE:
            await reminders.schedule(db, Membership(caller.id, server_id), now)


async def stop_reminders(db: Connection, player_id: int) -> None:
    await outbox.cancel_all(db, DailyKind.REMINDER, player_id)


@dataclass(frozen=True)
class Reminders:
    """Says when a member is due a reminder. A player gets one a day, over all their servers."""

    database: Database
    now: Callable[[], int]

    async def prepare(self, member: Membership) -> Reminder | int | None:
        """Return the reminder to send now, or else when to ask again, or None if never.

        The same one is returned until `mark_sent`, for as long as it is in time.
        """
        player_id, server_id = member
        async with self.database.write(player_id) as db:
            state, now = await reminders.load(db, member), self.now()
            if state is None:
                return None
            of, day = await puzzle_day(db, server_id, now)
            patience_left = state.active_at + _PATIENCE - day.closes_at
            if patience_left < 0:
                await reminders.lapse(db, member)
                return None
            due_at = await _due_at(db, player_id, day, state.active_at)
            if now < due_at:
                return due_at
            unsent = (state.unsent_in, state.reminded_for) == (server_id, day.closes_at)
            wanted = unsent or now >= state.reminded_at + _LEAST_GAP
            in_time = now <= min(due_at + _MOST_DELAY, day.closes_at - _LEAST_NOTICE)
            if not (wanted and in_time) or await reminders.has_kept(db, member, day.number):
                return day.closes_at
            streak = (await members.load(db, server_id, player_id, day.streak_days(now))).streak
            done_elsewhere = (await puzzles.outcomes(db, player_id, of)).finished
            if done_elsewhere and not streak.current:
                return day.closes_at
            await reminders.reserve(db, member, day.closes_at, now)
            server = await settings.load(db, server_id)
            known = await servers.presence(db, server_id)
            spoken = await players.spoken(db, player_id)
        return Reminder(
            server_id=server_id,
            server_name=known.name if known else None,
            channel_id=server.channel_id if server.post else None,
            day=day,
            streak=streak.current,
            done_elsewhere=done_elsewhere,
            dm_channel_id=state.dm_channel_id,
            last=patience_left < _DAY,
            language=spoken.language or spoken.last_language,
        )

    async def mark_sent(self, player_id: int) -> None:
        async with self.database.write(player_id) as db:
            await reminders.mark_sent(db, player_id)

    async def save_dm_channel(self, player_id: int, channel_id: int | None) -> None:
        async with self.database.write(player_id) as db:
            await reminders.save_dm_channel(db, player_id, channel_id)

    async def mark_refused(self, player_id: int) -> None:
        """End the reminders of a player who takes no direct messages. They are to be told."""
        async with self.database.write(player_id) as db:
            await reminders.mark_refused(db, player_id)
            await stop_reminders(db, player_id)

    async def was_refused(self, player_id: int) -> bool:
        async with self.database.read() as db:
            return await reminders.was_refused(db, player_id)

    async def refusal_told(self, player_id: int) -> None:
        async with self.database.write(player_id) as db:
            await reminders.clear_refusal(db, player_id)
