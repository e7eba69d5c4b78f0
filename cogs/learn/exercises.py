"""Lessons and puzzles in Discord: /learn and /puzzle."""

from contextlib import suppress

from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.model.views import Details
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.lesson_mode import LESSON_BY_KEY, LessonMode
from bot.modes.learn.puzzle_mode import PuzzleMode
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from bot.modes.learn.words import solution_steps
from bot.presentation import rules
from bot.service.errors import NeedsConsent
from cogs.ui import errors
from cogs.ui.buttons import BLUE, GREEN, GREY, Button, ButtonId, Verb, button_id
from cogs.ui.cog import VARIANT_CHOICES, FeatureCog, choices, slash_command
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.table_buttons import PUZZLE_BUTTON, Rows, new_game_button
from cogs.ui.table_message import TableMessage

_LESSON_CHOICES = choices(
    {key: f"{number}. {each.title}" for number, (key, each) in enumerate(LESSON_BY_KEY.items(), 1)}
)


class ExerciseMessage(TableMessage[Details]):
    """The table of a puzzle or a lesson, which offers its solution in place of hints."""

    def heading(self) -> str:
        return f"**{self.wording.title()}**"

    def first_steps(self) -> str:
        return (
            "Tap a blue button to move that row's outer card. It goes at once if it has one place "
            "to go or is safe at home, and otherwise you choose."
        )

    def controls(self) -> list[Button]:
        undo = self.button("Undo", Verb.UNDO)._replace(disabled=not self.view.record.game.done)
        return [undo, self.button("Type…", Verb.TYPE), self._solution("Give up")]

    def after_the_game(self) -> Rows:
        solved = self.view.record.status.succeeded
        again = self.button("Try again", Verb.RETRY)._replace(style=BLUE)
        onward, *others = self.ways_on()
        if solved:
            return [[onward, *others]]
        return [[again, self._solution("Solution")], [onward._replace(style=GREY), *others]]

    def _solution(self, label: str) -> Button:
        return Button(label, button_id(Verb.SOLUTION, self.view.record.id))


class LessonMessage(ExerciseMessage[LessonDetails]):
    """A lesson's table, which leads to the next lesson and at last to a gentle game."""

    def ways_on(self) -> list[Button]:
        details = self.view.details
        if details.following:
            return [Button("Next lesson", button_id(Verb.LESSON, details.following.key), GREEN)]
        game = new_game_button(DEFAULT_VARIANT, Difficulty.GENTLE)
        return [game._replace(label="Play a gentle game", style=GREEN), PUZZLE_BUTTON]


class PuzzleMessage(ExerciseMessage[PuzzleDetails]):
    """A puzzle's table, which leads to the next puzzle or to a challenge."""

    def first_steps(self) -> str:
        return f"{super().first_steps()} {rules.in_a_line(self.view.record.variant)}"

    def controls(self) -> list[Button]:
        details = self.view.details
        skip = [self.ways_on()[0]._replace(style=GREY)] if details.first_attempt else []
        return [*super().controls(), *skip]

    def ways_on(self) -> list[Button]:
        record = self.view.record
        details = self.view.details
        back = Button("Back to my game", button_id(Verb.RESUME, details.set_aside))
        return [
            Button("Next puzzle", button_id(Verb.PUZZLE, record.variant.key, record.id), GREEN),
            Button("Challenge the channel", button_id(Verb.CHALLENGE, record.id)),
            back if details.set_aside else new_game_button()._replace(style=GREY),
        ]


class LearnCog(FeatureCog[LearnFeature]):
    """The commands and buttons that start lessons and puzzles, and show their solutions."""

    kind = LearnFeature
    layouts = {LessonMode: LessonMessage, PuzzleMode: PuzzleMessage}

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.LESSON: self._lesson,
            Verb.PUZZLE: self._puzzle,
            Verb.SOLUTION: self._solution,
        }

    @slash_command("Learn the game in ten tiny lessons, five minutes in all")
    @app_commands.describe(lesson="Where you left off unless you say")
    @app_commands.choices(lesson=_LESSON_CHOICES)
    async def learn(self, responder: Responder, lesson: str = "") -> None:
        view = await self.feature.lessons.open(responder.caller, LESSON_BY_KEY.get(lesson))
        await self.show(responder, view)

    @slash_command("A one-minute puzzle from a real deal, matched to your rating")
    @app_commands.describe(variant="Which game. Streets and Alleys unless you say")
    @app_commands.choices(variant=VARIANT_CHOICES)
    async def puzzle(self, responder: Responder, variant: str = "") -> None:
        await self._open_puzzle(responder, VARIANTS.get(variant), None)

    async def _lesson(self, responder: Responder, pressed: ButtonId) -> None:
        lesson = pressed.one_of({"": None, **LESSON_BY_KEY})
        view = await self.feature.lessons.open(responder.caller, lesson)
        await (self.show if lesson else self.show_anew)(responder, view)

    async def _puzzle(self, responder: Responder, pressed: ButtonId) -> None:
        variant, after = pressed.one_of({"": None, **VARIANTS}), pressed.optional_number()
        await self._open_puzzle(responder, variant, after)

    async def _open_puzzle(
        self, responder: Responder, variant: Variant | None, after: int | None
    ) -> None:
        try:
            view = await self.feature.puzzles.open(responder.caller, variant, after)
        except NeedsConsent as asked:
            anyway = button_id(Verb.PUZZLE, variant and variant.key, asked.seen.game_id)
            await responder.send(errors.question(asked, "Leave it", anyway))
        else:
            await (self.show if after else self.show_anew)(responder, view)

    async def _solution(self, responder: Responder, pressed: ButtonId) -> None:
        """Turn the table into its solution, played out, with the buttons that lead on from it."""
        replay = await self.feature.solutions.reveal(responder.caller, pressed.game_id())
        table = self.bot.tables.layout(replay.view, responder)
        words = self.service.features.wording(replay.view)
        steps = solution_steps(replay.view.record.game.start, replay.moves)
        text = lines(
            table.heading(),
            "The solution:",
            *(f"{number}\\. {step}" for number, step in enumerate(steps, 1)),
            words.afterthought(),
            words.status() and f"-# {words.status()}",
        )
        gif = None
        if table.has_picture:
            await responder.defer_edit()
            with suppress(Refusal):  # the list of moves will do
                data = await self.service.reviews.animate(replay, words.title(), responder.caller)
                gif = Attachment("solution.gif", data, ", ".join(steps))
        shown = button_id(Verb.SOLUTION, replay.view.record.id)
        rows = [[button for button in row if button.custom_id != shown] for row in table.rows()]
        await responder.edit(Reply(text, rows, gif))
