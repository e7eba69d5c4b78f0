"""Challenging a channel to a puzzle: one public message, which lists who has solved it."""

from functools import partial

from bot.i18n import gettext, listing, ngettext, speaking
from bot.languages import language
from bot.model.outbox import SentMessage, Topic
from bot.model.players import Preferences
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.values import Challenge, LearnKind
from bot.modes.learn.words import puzzle_title
from bot.presentation.exercises import goal_marks, goal_words
from bot.presentation.scene import Scene
from bot.render.labels import legibly
from bot.service.errors import NeedsConsent
from cogs.learn.presses import AcceptChallenge, ChallengeChannel
from cogs.ui import errors
from cogs.ui.buttons import GREEN, Button
from cogs.ui.cog import FeatureCog
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.responder import ForcedPrivate, Responder
from cogs.ui.router import Route, on
from cogs.ui.text import bold, name


class ChallengesCog(FeatureCog[LearnFeature]):
    """The buttons that post a challenge and take it up, and the edits that keep it true."""

    kind = LearnFeature

    def routes(self) -> list[Route]:
        return [on(ChallengeChannel, self._challenge), on(AcceptChallenge, self._accept)]

    def couriers(self) -> dict[str, Courier]:
        return {
            LearnKind.CHALLENGE: lambda topic: self.bot.kept.update(
                topic, partial(self._text, topic)
            )
        }

    async def _text(self, topic: Topic, sent: SentMessage) -> Reply:
        challenge = await self.feature.puzzles.challenge_as_it_stands(topic.subject_id)
        return Reply(_text(challenge, sent.can_attach), text_only=True)

    async def _challenge(self, responder: Responder, press: ChallengeChannel) -> None:
        challenge = await self.feature.puzzles.challenge(responder.caller, press.game_id)
        topic = Topic(LearnKind.CHALLENGE, challenge.id)
        if await self.bot.kept.stands(topic, partial(self._text, topic)):
            already = gettext("This channel has been challenged to that puzzle already.")
            await responder.send(Reply(already))
            return
        try:
            with speaking(await self.channel_language(responder)):
                sent = await responder.publish(_reply(challenge, responder.can_attach))
        except ForcedPrivate:
            await self.feature.puzzles.withdraw_challenge(responder.caller, challenge.id)
            raise
        if other := await self.service.messages.record(topic, sent):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _accept(self, responder: Responder, press: AcceptChallenge) -> None:
        try:
            challenge, view = await self.feature.puzzles.accept(
                responder.caller, press.challenge_id, press.after
            )
        except NeedsConsent as asked:
            anyway = AcceptChallenge(press.challenge_id, asked.seen.game_id)
            await responder.send(errors.question(asked, gettext("Leave it"), anyway.id))
            return
        if press.after:  # what was pressed is the question, and not the challenge
            await self.show(responder, view)
            return
        # Answering with an edit gives a fresh token, by which a solver's name can be added.
        topic = Topic(LearnKind.CHALLENGE, challenge.id)
        known = await self.service.messages.load(topic)
        with speaking(
            language(known.language) if known else await self.channel_language(responder)
        ):
            sent = await responder.edit(_reply(challenge, responder.can_attach))
        await self.show_anew(responder, view)
        await self.service.messages.record(topic, sent)


def _reply(challenge: Challenge, can_attach: bool) -> Reply:
    puzzle = challenge.puzzle
    with legibly():
        scene = Scene(puzzle.start, goal_marks(puzzle.goal), puzzle_title(puzzle))
    try_it = Button(gettext("Try it"), AcceptChallenge(challenge.id).id, GREEN)
    image = picture(scene, Preferences()) if can_attach else None
    in_text = partial(_reply, challenge, False)
    return Reply(_text(challenge, can_attach), [[try_it]], image, private=False, in_text=in_text)


def _text(challenge: Challenge, can_attach: bool) -> str:
    board = "" if can_attach else as_text(challenge.puzzle.start)
    return lines(_invitation(challenge), board, _solvers(challenge))


def _invitation(challenge: Challenge) -> str:
    goal = goal_words(challenge.puzzle.goal)
    if not challenge.challenger:
        # Translators: the goal is a whole sentence, such as "Empty a row in 3 moves."
        return gettext("A challenge to the channel: {goal}", goal=goal)
    player = bold(name(challenge.challenger))
    return gettext("{player} challenges the channel: {goal}", player=player, goal=goal)


def _solvers(challenge: Challenge) -> str:
    named, unnamed = [name(solver) for solver in challenge.solvers], challenge.unnamed
    if not (named or unnamed):
        return gettext("Nobody has solved it yet.")
    if not named:
        return ngettext("Solved by {count} player.", "Solved by {count} players.", unnamed)
    players = listing(named, "unit")
    if not unnamed:
        return gettext("Solved by {players}.", players=players)
    return ngettext(
        "Solved by {players}, {count} other player.",
        "Solved by {players}, {count} other players.",
        unnamed,
        players=players,
    )
