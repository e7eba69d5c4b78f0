"""What plan-ahead mode turns down."""

from bot.engine.errors import OverLimit, Refusal
from bot.i18n import N_, Nn_, Quantity
from bot.model.steps import HISTORY, NEW, Advised, Step

_NEW_PLAN = Step(N_("{command} deals a plan-ahead game."), "new", "plan")


class NotAPlan(Advised):
    message = N_("This game is not in plan-ahead mode.")
    steps = (_NEW_PLAN,)


class TableStaysAsDealt(Refusal):
    message = N_("In plan-ahead mode the table stays as dealt until you play the plan.")


class NotYetPlayed(Advised):
    message = N_("A plan can be looked back on once it has been played.")
    steps = (HISTORY,)


class PlayedOnce(Advised):
    message = N_("A plan is played once.")
    steps = (NEW,)


class NothingToRemove(Refusal):
    message = N_("The plan is empty.")


class NothingToRun(Refusal):
    message = N_("The plan is empty. Write some moves first.")


class PlanTooLong(OverLimit):
    """A plan's `length` is over the `count` of characters that it may have."""

    message = Nn_(
        "A plan holds {count} character, not {length}.",
        "A plan holds {count} characters, not {length}.",
    )

    def __init__(self, count: int, length: int) -> None:
        super().__init__(count=count, length=Quantity(length))
