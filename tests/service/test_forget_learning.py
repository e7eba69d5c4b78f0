from dataclasses import replace

from bot.engine.position import write_moves
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.outbox import Kind, SentMessage, Topic
from bot.modes.learn.values import LearnKind
from bot.service.dealer import DealRequest
from tests.players import ANN, BOB
from tests.solving import solve

LEAVER = replace(ANN, id=987654321987, name="Leaver")
HER_DM, CHANNEL = 876543219876, 5


async def tables_with(service, *traces):
    async with service.database.read() as db:
        rows = {name: await db.all(f"SELECT * FROM {name}") for name in await db.table_names()}
    return {name for name in rows if any(value in traces for row in rows[name] for value in row)}


async def challenge(service, channel_id):
    await service.puzzles.open(LEAVER)
    table = await solve(service, LEAVER)
    return await service.puzzles.challenge(replace(LEAVER, channel_id=channel_id), table.record.id)


async def test_nothing_of_a_level_a_lesson_or_a_puzzle_is_left(service):
    await service.players.prefer(LEAVER, coach=False)
    await service.dealer.new(LEAVER, DealRequest(difficulty=Difficulty.HARD))
    lesson = (await service.lessons.open(LEAVER)).details.lesson
    await service.moves.play(LEAVER, write_moves(lesson.solution))
    shared = await challenge(service, CHANNEL)
    await service.puzzles.accept(BOB, shared.id)
    new_tables = {"levels", "lessons_done", "puzzle_attempts", "challenges", "challengers"}
    assert await tables_with(service, LEAVER.id) >= new_tables | {"guides"}

    await service.players.forget(LEAVER)

    assert await tables_with(service, LEAVER.id, LEAVER.name) == set()
    await solve(service, BOB)
    left = await service.puzzles.challenge_as_it_stands(shared.id)
    assert (left.challenger, left.solvers, left.unnamed) == (None, ("Bob",), 0)
    table = await service.dealer.new(LEAVER, DealRequest())
    assert (table.record.origin, table.event.lesson, table.coached) == (
        Origin.GENTLE,
        "outer-card",
        True,
    )
    assert table.seat.guided


async def test_a_challenge_that_nobody_else_took_up_goes_with_its_player(service):
    alone = await challenge(service, HER_DM)
    sent = SentMessage(HER_DM, 1, False, "t", 0, True, True)
    await service.messages.record(Topic(LearnKind.CHALLENGE, alone.id), sent)
    assert await tables_with(service, HER_DM) == {"challenges", "sent_messages"}
    await service.players.forget(LEAVER)
    assert await service.messages.take(Topic(Kind.UNWANTED, 1)) == sent  # as its courier does
    assert await tables_with(service, HER_DM) == set()
