"""After the game: /review and /replay."""

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.model.reviews import Replay
from bot.presentation import words
from bot.presentation.review import first_step, replay_words
from bot.service import Service
from cogs.answer import Answer
from cogs.buttons import Press, Verb
from cogs.front import Cog, Handler
from cogs.reply import Attachment, Reply, lines
from cogs.review_message import review_reply
from cogs.text import name

_LINES = {"my game": False, "the solver's line": True}


async def send_replay(service: Service, answer: Answer, replay: Replay) -> None:
    if not answer.can_attach:
        raise Refusal("A replay needs the Attach Files permission here. /review works without it.")
    title, told = words.title(replay.record, service.now()), replay_words(replay)
    animation = Attachment("replay.gif", await service.reviews.animate(replay, title), told)
    text = lines(f"**{name(answer.caller.name)}** · {title}", told)
    private = replay.record.private or answer.pressed_in_private
    await answer.send(Reply(text, attachment=animation, private=private))


class Reviewing(Cog):
    def presses(self) -> dict[Verb, Handler]:
        return {
            Verb.REVIEW: lambda answer, press: self._review(answer, press.game_id()),
            Verb.STEP: self._step,
            Verb.REPLAY: self._replay,
            Verb.REPLAY_REVIEW: self._replay_review,
        }

    @app_commands.command(description="Find the move that decided your last game")
    async def review(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            await self._review(answer, None)

    @app_commands.command(
        description="Watch your game so far, or the solver's way through one that has ended"
    )
    @app_commands.describe(line="Your game unless you say")
    @app_commands.choices(line=[app_commands.Choice(name=line, value=line) for line in _LINES])
    async def replay(self, interaction: discord.Interaction, line: str = "my game") -> None:
        async with self.front.answering(interaction) as answer:
            replay = await self.service.reviews.replay(answer.caller, solver=_LINES[line])
            await send_replay(self.service, answer, replay)

    async def _replay(self, answer: Answer, press: Press) -> None:
        replay = await self.service.reviews.replay(answer.caller, press.game_id())
        await send_replay(self.service, answer, replay)

    async def _replay_review(self, answer: Answer, press: Press) -> None:
        game_id, solver = press.game_id(), press.flag()
        replay = await self.service.reviews.replay_review(answer.caller, game_id, solver=solver)
        await send_replay(self.service, answer, replay)

    async def _review(self, answer: Answer, game_id: int | None) -> None:
        review = await self.service.reviews.review(answer.caller, game_id)
        now = self.service.now()
        await answer.send(review_reply(review, first_step(review), False, now, answer.can_attach))

    async def _step(self, answer: Answer, press: Press) -> None:
        game_id, step, solver = press.game_id(), press.number(), press.flag()
        review = await self.service.reviews.reopen(answer.caller, game_id)
        await answer.edit(review_reply(review, step, solver, self.service.now(), answer.can_attach))
