"""A refusal in words, with its next steps named as one front end names them."""

from collections.abc import Callable

from bot.engine.errors import Refusal
from bot.i18n import gettext
from bot.model.steps import Advised, Step


def explain(refusal: Refusal, typed: Callable[[Step], str | None]) -> str:
    """Return a refusal's message, then a sentence for each of its steps that can be typed."""
    steps = refusal.steps if isinstance(refusal, Advised) else ()
    advice = (gettext(step.sentence, command=text) for step in steps if (text := typed(step)))
    return " ".join([str(refusal), *advice])
