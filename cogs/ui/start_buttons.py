"""The buttons that begin something, which several extensions offer."""

from bot.engine.variants import Variant
from bot.i18n import gettext
from bot.model.findings import Difficulty
from bot.service.solo import SoloMode
from cogs.ui.buttons import Button
from cogs.ui.presses import NewGame, OpenLesson, OpenPuzzle


def learn_button(key: str = "") -> Button:
    return Button(gettext("Learn"), OpenLesson(key).id)


def puzzle_button() -> Button:
    return Button(gettext("Puzzle"), OpenPuzzle().id)


def new_game_button(
    variant: Variant | None = None, difficulty: Difficulty | None = None, mode: str = SoloMode.name
) -> Button:
    return Button(gettext("New game"), NewGame(variant, level=difficulty, mode=mode).id)
