"""The wording of a plan-ahead table."""

from bot.modes.plan.values import PlanRan
from bot.presentation.table import ASSISTED_STATUS, Wording
from bot.presentation.words import count, joined

_MOVES_PER_LINE = 4


class PlanWording(Wording[list[str]]):
    """Shows the list of moves until it is played, and then how far it ran."""

    failed_banner = "Plan played"
    failed_sentence = "The plan scores {cards} home."

    def status(self) -> str:
        if self.view.record.status.over:
            return super().status()
        written = f"{count(len(self.view.details), 'move')} written"
        return joined("Plan-ahead mode", written, ASSISTED_STATUS * self.view.seat.helped)

    def listing(self) -> str:
        moves: list[str] = [] if self.view.record.status.over else self.view.details
        return "\n".join(
            f"{start + 1:>3}. {_listed(moves[start : start + _MOVES_PER_LINE])}"
            for start in range(0, len(moves), _MOVES_PER_LINE)
        )

    def event(self) -> str:
        match self.view.event:
            case PlanRan(plays, None):
                return f"The plan ran to its end, through {count(plays, 'move')}."
            case PlanRan(plays, stopped_by):
                return f"The plan stopped after {count(plays, 'move')}. {stopped_by}"
        return super().event()


def _listed(moves: list[str]) -> str:
    # After a bare source, a comma would let the next move be read as its destination.
    return " ".join(move + ("," if " " in move else ";") for move in moves)[:-1]
