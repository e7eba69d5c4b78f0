"""How many races a channel and a player have room for."""

from bot.model.players import Caller
from bot.modes.race.refusals import ChannelFull, TooManyRaces
from bot.modes.race.store import races
from bot.modes.race.values import DAY_MINUTES, Race
from bot.store.database import Connection

MOST_IN_A_CHANNEL, MOST_FOR_A_PLAYER = 3, 3
IDLE_SECONDS = 15 * 60


async def require_place(db: Connection, caller: Caller, now: int) -> None:
    """Refuse a race for which the channel has no room. All of one member's take one place."""
    lively = await races.lively_in(db, caller.channel_id or 0, now, now - IDLE_SECONDS)
    here = [race for race in lively if _takes_a_place(race, now)]
    if len({race.starter_id or race.id for race in here} - {caller.id}) >= MOST_IN_A_CHANNEL:
        raise ChannelFull(here, count=MOST_IN_A_CHANNEL)


async def require_time(db: Connection, caller: Caller, race_id: int | None, now: int) -> None:
    """Refuse a player one more race, if others are waiting for them."""
    waiting = await races.waiting_for(db, caller.id, now, now - IDLE_SECONDS)
    if len(others := [race for race in waiting if race.id != race_id]) >= MOST_FOR_A_PLAYER:
        raise TooManyRaces(others, count=MOST_FOR_A_PLAYER)


def _takes_a_place(race: Race, now: int) -> bool:
    """Whether a race is one that others could join now, or wait out."""
    return not race.is_upcoming(now) and race.minutes <= DAY_MINUTES
