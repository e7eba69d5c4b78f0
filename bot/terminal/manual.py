"""What `help` and `rules` print."""

from collections.abc import Sequence
from typing import Any

from bot.i18n import N_, gettext
from bot.presentation import rules
from bot.terminal.extension import Extension, Usage

_PURPOSE_COLUMN = 53
_NEW = "new [variant] [gentle|easy|medium|hard|expert|any|follow|NUMBER]"


def rules_text() -> str:
    parts = (
        gettext(rules.RULES),
        gettext(rules.ADVICE),
        "\n".join(rules.variant_rules()),
        gettext(rules.TERMS),
    )
    return "\n\n".join(parts)


def help_text(extensions: Sequence[Extension[Any]]) -> str:
    notation = "\n".join(f"{typed:10}{gettext(meaning)}" for typed, meaning in rules.NOTATION)
    modes = (f"[{mode.name}]" for each in extensions for mode in each.dealt_modes)
    usages = (
        *(each.usage for each in extensions if each.introductory),
        Usage(" ".join((_NEW, *modes))),
        Usage("undo  redo  retry  resign  table", N_("at the table")),
        Usage(_in_turn("hint", "go"), N_("a hint, and acting on it")),
        *(each.usage for each in extensions if not each.introductory),
        Usage(
            _in_turn("review [N]", "answer, next, back, line, again"),
            N_("the move that decided it"),
        ),
        Usage("replay FILE [N]  export [N]  history  stats", N_("N is a number from history")),
        Usage("settings [NAME on|off]  rules  help  quit"),
    )
    commands = "\n".join(
        f"{typed:{_PURPOSE_COLUMN}}{gettext(purpose)}" if purpose else typed
        for typed, purpose in usages
    )
    return "\n\n".join((gettext(rules.RULES), notation, commands))


def _in_turn(first: str, second: str) -> str:
    # Translators: commands that are typed one after the other.
    return gettext("{first}, then {second}", first=first, second=second)
