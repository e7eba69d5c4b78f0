"""Lessons and puzzles in Discord: /learn and /puzzle."""

from discord import app_commands

from bot.engine.variants import VARIANTS
from bot.i18n import N_, gettext
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.lesson_mode import LESSON_BY_KEY, LessonMode
from bot.modes.learn.puzzle_mode import PuzzleMode
from bot.service.errors import NeedsConsent
from cogs.learn.messages import LessonMessage, PuzzleMessage
from cogs.ui import errors
from cogs.ui.cog import VARIANT_CHOICES, FeatureCog, choices, laid_out, slash_command
from cogs.ui.press import UnknownButton
from cogs.ui.presses import OpenLesson, OpenPuzzle
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on

# A choice is translated by its whole name, so the number cannot be put before the title later.
_LESSON_CHOICES = choices(
    {
        "outer-card": N_("1. The outer card"),
        "home": N_("2. Home"),
        "building": N_("3. Building down in any suit"),
        "digging": N_("4. Digging out an ace"),
        "empty-row": N_("5. The empty row"),
        "burying": N_("6. Not burying low cards"),
        "two-bases": N_("7. Which of two bases"),
        "run": N_("8. A run in steps"),
        "backwards": N_("9. Planning backwards"),
        "cells": N_("The cells of Eight Off"),
    }
)


class LearnCog(FeatureCog[LearnFeature]):
    """The commands and buttons that start lessons and puzzles."""

    kind = LearnFeature
    layouts = laid_out(LessonMode, LessonMessage) | laid_out(PuzzleMode, PuzzleMessage)

    def routes(self) -> list[Route]:
        return [
            on(OpenLesson, self._lesson),
            on(OpenPuzzle, self._puzzle),
        ]

    @slash_command(N_("Learn the game in nine tiny lessons, three minutes in all"))
    @app_commands.describe(lesson=N_("Where you left off unless you say"))
    @app_commands.choices(lesson=_LESSON_CHOICES)
    async def learn(self, responder: Responder, lesson: str = "") -> None:
        view = await self.feature.lessons.open(responder.caller, LESSON_BY_KEY.get(lesson))
        await self.show(responder, view)

    @slash_command(N_("A one-minute puzzle from a real deal, matched to your rating"))
    @app_commands.describe(variant=N_("Which game. Streets and Alleys unless you say"))
    @app_commands.choices(variant=VARIANT_CHOICES)
    async def puzzle(self, responder: Responder, variant: str = "") -> None:
        await self._puzzle(responder, OpenPuzzle(VARIANTS.get(variant)))

    async def _lesson(self, responder: Responder, press: OpenLesson) -> None:
        lesson = LESSON_BY_KEY.get(press.key)
        if press.key and not lesson:
            raise UnknownButton(press.id)
        view = await self.feature.lessons.open(responder.caller, lesson)
        await (self.show if lesson and responder.pressed_in_private else self.show_anew)(
            responder, view
        )

    async def _puzzle(self, responder: Responder, press: OpenPuzzle) -> None:
        try:
            view = await self.feature.puzzles.open(responder.caller, press.variant, press.after)
        except NeedsConsent as asked:
            anyway = OpenPuzzle(press.variant, asked.seen.game_id)
            await responder.send(errors.question(asked, gettext("Leave it"), anyway.id))
        else:
            await (self.show if press.after else self.show_anew)(responder, view)
