"""What is turned down in setting up a daily, or in asking to be reminded of one."""

from bot.engine.errors import Refusal, quoted
from bot.i18n import N_, gettext, listing


class NotInAServer(Refusal):
    message = N_("/setup is for a server that has added Alleys.")


class NotAManager(Refusal):
    message = N_("Setting up the post needs Manage Server.")


class PanelExpired(Refusal):
    message = N_("That panel has been open too long. Use /setup again.")


class NoPingRole(Refusal):
    message = N_("This server no longer has a role for the post to ping.")


class NoLongerChampion(Refusal):
    message = N_("That week's role has moved on.")


class NoSuchPlayer(Refusal):
    message = N_("I know no such player. One who plays in private is taken out from a day's list.")


class NotOurRole(Refusal):
    message = N_("I did not give you that role, so I leave it alone. An admin can take it off.")


class CannotRemind(Refusal):
    message = N_(
        "This server has my commands but not my bot user, so I cannot remind you of its "
        "daily. An admin can add it through /setup."
    )


class NoOneZone(Refusal):
    """The base of the refusals of a `text` as a time zone, with the `zones` that it may mean."""

    def __str__(self) -> str:
        text, zones = quoted(self.arguments["text"]), listing(self.arguments["zones"], "unit")
        return str(Refusal(self.message, text=text, zones=zones))


class SeveralZones(NoOneZone):
    message = N_("{text} has several time zones. Choose one, such as {zones}.")


class NoZoneAtOffset(NoOneZone):
    message = N_("No time zone is at {text} now. Type a big city near you.")


class UnknownZone(NoOneZone):
    """The text names no zone. `look_alike` is any note on a letter of another alphabet in it."""

    message = N_("{text} is not a time zone that I know.")

    def __str__(self) -> str:
        if zones := self.arguments["zones"]:
            advice = gettext("The nearest in spelling: {zones}.", zones=listing(zones, "unit"))
        else:
            advice = gettext("Type a big city, a country or an offset such as UTC+2.")
        sentences = (super().__str__(), self.arguments["look_alike"], advice)
        return " ".join(str(sentence) for sentence in sentences if sentence)
