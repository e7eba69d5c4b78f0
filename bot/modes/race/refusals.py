"""What a race turns down."""

from bot.engine.errors import Refusal
from bot.i18n import N_, Nn_
from bot.model.steps import RESUME, Advised
from bot.modes.race.values import Race


class RaceOver(Advised):
    """A race has ended, so nothing more can be played in it."""

    message = N_("That race is over.")
    steps = (RESUME,)


class NotStarted(Refusal):
    message = N_("That race has not started yet.")

    def __init__(self, starts_at: int) -> None:
        super().__init__()
        self.starts_at = starts_at


class DealLeft(Refusal):
    message = N_("You have gone on to the next deal, so this one stands as it is.")


class NotADelay(Refusal):
    message = N_("Say how long until the start, with units: such as 45m, 2h or 1d 6h.")


class DelayTooLong(Refusal):
    message = N_("A race can be announced a week ahead at most.")


class HelpLocked(Refusal):
    message = N_("Hints, the review and the replay are locked until the race is over.")


class NotAnOpponent(Refusal):
    """The player has challenged themselves, or a bot."""

    message = N_("Name another person as your opponent, or nobody.")


class NotInRace(Refusal):
    message = N_("You were not in this race.")


class AlreadyRaced(Refusal):
    message = N_("You were in this race before you deleted your data, and that stands.")


class RematchStarted(Refusal):
    message = N_("That rematch has been started already. Look for its Join button.")


class NotModerator(Refusal):
    message = N_("Calling a race off needs Manage Messages.")


class NoRoom(Refusal):
    """Other races are in the way. One whose scoreboard is found to be gone no longer is."""

    def __init__(self, in_the_way: list[Race], *, count: int) -> None:
        super().__init__(count=count)
        self.race_ids = [race.id for race in in_the_way]


class ChannelFull(NoRoom):
    message = Nn_(
        "{count} other member has a race under way in this channel. Join it, or wait until it "
        "ends.",
        "{count} other members have races under way in this channel. Join one of them, or wait "
        "until one ends.",
    )


class TooManyRaces(NoRoom):
    message = Nn_(
        "You have started or are playing {count} open race, which is the most that a player can. "
        "Finish or close it first.",
        "You have started or are playing {count} open races, which is the most that a player can. "
        "Finish or close one first.",
    )


class CannotClose(Refusal):
    """A race cannot be closed by this player, or not yet. A moderator can call it off."""


class NotStarter(CannotClose):
    message = N_("Only the player who started this race can close it.")


class StillRacing(CannotClose):
    message = N_(
        "A race can be closed once all who joined have won or resigned. Still racing: {racing}."
    )


class OpponentAwaited(CannotClose):
    message = N_("Your opponent has not joined yet, and has until the race ends.")
