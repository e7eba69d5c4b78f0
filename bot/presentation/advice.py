"""A refusal in words, with its next steps named as one front end names them."""

from collections.abc import Mapping

from bot.engine.errors import Refusal
from bot.i18n import N_, gettext
from bot.model.advice import Advised, Step

_SENTENCES = {
    Step.NEW: N_("{command} deals a new game."),
    Step.NEW_PLAN: N_("{command} deals a plan-ahead game."),
    Step.TABLE: N_("{command} shows the game in play."),
    Step.RETRY: N_("{command} plays the deal again."),
    Step.RESIGN: N_("{command} gives the game up."),
    Step.RESUME: N_("{command} returns to your own game."),
    Step.DAILY: N_("{command} opens today's daily."),
    Step.TOGETHER: N_("{command} starts a shared table."),
    Step.REVIEW: N_("{command} finds the move that decided it."),
    Step.HISTORY: N_("{command} has your other games."),
}


def explain(refusal: Refusal, commands: Mapping[Step, str]) -> str:
    """Return a refusal's message, then a sentence for each of its steps that has a command."""
    steps = refusal.steps if isinstance(refusal, Advised) else ()
    advice = (
        gettext(_SENTENCES[step], command=commands[step]) for step in steps if step in commands
    )
    return " ".join([str(refusal), *advice])
