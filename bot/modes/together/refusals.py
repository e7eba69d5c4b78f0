"""What a shared table turns down, or asks first."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.model.steps import HISTORY, RESUME, Advised, Step

_TOGETHER = Step(N_("{command} starts a shared table."), "together")


class UnwinnableDeal(Refusal):
    message = N_("Deal {deal} cannot be won, and a shared table needs one that can be won.")


class UnprovenDeal(Refusal):
    message = N_(
        "Deal {deal} is not proven winnable, and a shared table needs one that can be won."
    )


class NoUndo(Refusal):
    message = N_("A shared table has no undo. A move that loses is taken back for you.")


class TableUnderWay(Advised):
    message = N_("That must wait until the channel's game is over.")
    steps = (HISTORY,)


class TableEnded(Advised):
    message = N_("That shared table has ended.")
    steps = (_TOGETHER, RESUME)


class NotTheirsToEnd(Refusal):
    message = N_(
        "Others have a part in this table. Whoever can manage messages can end it, and so can "
        "anyone once it has lain idle for an hour."
    )


class EndsForEveryone(Refusal):
    """The question before a table is ended."""

    message = N_("This ends the table for the whole channel, for good. End it?")


class SeveralPlays(Refusal):
    message = N_("At a shared table, a turn is one move or one run. Nothing was played.")


class RepeatedSlip(Refusal):
    message = N_("That move has been tried here, and it loses. Nothing was played.")


class TooSoon(Refusal):
    # Translators: "s" is the symbol for seconds.
    message = N_("Give the others a chance: you can move in {seconds} s, or after one of them.")
