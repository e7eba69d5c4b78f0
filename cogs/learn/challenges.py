"""Challenging a channel to a puzzle: one public message, which lists who has solved it."""

from functools import partial

from bot.model.outbox import Kind, SentMessage, Topic
from bot.model.players import Preferences
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.values import Challenge
from bot.modes.learn.words import goal_marks, goal_words, puzzle_title
from bot.presentation.scene import Scene
from bot.presentation.words import count
from bot.service.errors import NeedsConsent
from cogs.ui import errors
from cogs.ui.buttons import GREEN, Button, ButtonId, Verb, button_id
from cogs.ui.cog import FeatureCog
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.responder import ForcedPrivate, Responder
from cogs.ui.router import Handler
from cogs.ui.text import name


class ChallengesCog(FeatureCog[LearnFeature]):
    """The buttons that post a challenge and take it up, and the edits that keep it true."""

    kind = LearnFeature

    def buttons(self) -> dict[Verb, Handler]:
        return {Verb.CHALLENGE: self._challenge, Verb.TRY_PUZZLE: self._accept}

    def couriers(self) -> dict[Kind, Courier]:
        return {
            Kind.CHALLENGE: lambda topic: self.bot.kept.update(topic, partial(self._text, topic))
        }

    async def _text(self, topic: Topic, sent: SentMessage) -> Reply:
        challenge = await self.feature.puzzles.challenge_as_it_stands(topic.subject_id)
        return Reply(_text(challenge, sent.can_attach), text_only=True)

    async def _challenge(self, responder: Responder, pressed: ButtonId) -> None:
        challenge = await self.feature.puzzles.challenge(responder.caller, pressed.game_id())
        topic = Topic(Kind.CHALLENGE, challenge.id)
        if await self.bot.kept.stands(topic, partial(self._text, topic)):
            await responder.send(Reply("This channel has been challenged to that puzzle already."))
            return
        try:
            sent = await responder.publish(_reply(challenge, responder.can_attach))
        except ForcedPrivate:
            await self.feature.puzzles.withdraw_challenge(responder.caller, challenge.id)
            raise
        if other := await self.service.messages.record(topic, sent):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _accept(self, responder: Responder, pressed: ButtonId) -> None:
        challenge_id, after = pressed.game_id(), pressed.optional_number()
        try:
            challenge, view = await self.feature.puzzles.accept(
                responder.caller, challenge_id, after
            )
        except NeedsConsent as asked:
            anyway = button_id(Verb.TRY_PUZZLE, challenge_id, asked.seen.game_id)
            await responder.send(errors.question(asked, "Leave it", anyway))
            return
        if after:  # what was pressed is the question, and not the challenge
            await self.show(responder, view)
            return
        # Answering with an edit gives a fresh token, by which a solver's name can be added.
        sent = await responder.edit(_reply(challenge, responder.can_attach))
        await self.show_anew(responder, view)
        await self.service.messages.record(Topic(Kind.CHALLENGE, challenge.id), sent)


def _reply(challenge: Challenge, can_attach: bool) -> Reply:
    puzzle = challenge.puzzle
    scene = Scene(puzzle.start, goal_marks(puzzle.goal), puzzle_title(puzzle))
    try_it = Button("Try it", button_id(Verb.TRY_PUZZLE, challenge.id, None), GREEN)
    image = picture(scene, Preferences()) if can_attach else None
    in_text = partial(_reply, challenge, False)
    return Reply(_text(challenge, can_attach), [[try_it]], image, private=False, in_text=in_text)


def _text(challenge: Challenge, can_attach: bool) -> str:
    who = (
        f"**{name(challenge.challenger)}** challenges" if challenge.challenger else "A challenge to"
    )
    solvers = [name(solver) for solver in challenge.solvers]
    if challenge.unnamed:
        solvers.append(count(challenge.unnamed, "other player" if solvers else "player"))
    return lines(
        f"{who} the channel: {goal_words(challenge.puzzle.goal)}.",
        "" if can_attach else as_text(challenge.puzzle.start),
        f"Solved by {', '.join(solvers)}." if solvers else "Nobody has solved it yet.",
    )
