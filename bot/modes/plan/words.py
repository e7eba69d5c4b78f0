"""The wording of a plan-ahead table."""

from bot.i18n import N_, Nn_, gettext, ngettext
from bot.modes.plan.values import PlanRan
from bot.presentation.table import Wording
from bot.presentation.words import ASSISTED, joined

_MOVES_PER_LINE = 4


class PlanWording(Wording[list[str]]):
    """Shows the list of moves until it is played, and then how far it ran."""

    history_label = N_("plan-ahead")
    failed_banner = N_("Plan played")
    failed_sentence = Nn_(
        "The plan scores {count} card home.", "The plan scores {count} cards home."
    )

    def status(self) -> str:
        if self.view.record.status.over:
            return super().status()
        return joined(
            gettext("Plan-ahead mode"),
            ngettext("{count} move written", "{count} moves written", len(self.view.details)),
            gettext(ASSISTED) if self.view.seat.helped else "",
        )

    def what_to_type(self) -> str | None:
        if self.view.record.status.over:
            return super().what_to_type()
        # Translators: "undo" and the second "go" are typed, and stay in English.
        return gettext(
            "Moves that you type go on a list: undo drops the last, and go plays it once."
        )

    def listing(self) -> str:
        moves: list[str] = [] if self.view.record.status.over else self.view.details
        return "\n".join(
            f"{start + 1:>3}. {_listed(moves[start : start + _MOVES_PER_LINE])}"
            for start in range(0, len(moves), _MOVES_PER_LINE)
        )

    def event(self) -> str:
        match self.view.event:
            case PlanRan(plays, None):
                return ngettext(
                    "The plan ran to its end, through {count} move.",
                    "The plan ran to its end, through {count} moves.",
                    plays,
                )
            case PlanRan(plays, stopped_by):
                stopped = ngettext(
                    "The plan stopped after {count} move.",
                    "The plan stopped after {count} moves.",
                    plays,
                )
                return f"{stopped} {stopped_by}"
        return super().event()


def _listed(moves: list[str]) -> str:
    # After a bare source, a comma would let the next move be read as its destination.
    return " ".join(move + ("," if " " in move else ";") for move in moves)[:-1]
