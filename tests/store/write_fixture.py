"""Writes two days at a small club in today's schema: `python -m tests.store.write_fixture`."""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.position import write_moves
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, EIGHT_OFF
from bot.model.findings import Difficulty
from bot.model.outbox import Kind, SentMessage, Topic
from bot.model.players import Caller
from bot.modes.daily.values import DailyKind
from bot.modes.learn.syllabus import LESSONS
from bot.service.dealer import DealRequest
from bot.solver.pool import Solver
from bot.store.migrate import migrations
from bot.store.transfer import backup
from tests.conftest import Clock
from tests.players import ANN, BOB, CY, LOSING, SERVER, begin, win, win_daily
from tests.solving import solve
from tests.whole import Service

FIXTURES = Path(__file__).with_name("fixtures")
DEE, EVE = Caller(14, "Dee", SERVER, 80), Caller(15, "Eve", SERVER, 80)
GUS = Caller(17, "Gus", SERVER)
IN_A_DM = Caller(16, "Flo", None, 90)
CHAMPION_ROLE, PING_ROLE = 60, 61
LAST_MOMENT = "2026-03-03T15:00Z"
LIVE_TABLE = SentMessage(70, 71, False, "table", 1, can_attach=False, can_reach=True)
SHARED_RESULT = SentMessage(70, 72, False, "result", 2, can_attach=False, can_reach=True)
POST = SentMessage(70, 73, False, "", 0, can_attach=True, can_reach=True, server_id=SERVER)


async def note(service, table, kind, message, subject_id=None):
    topic, sent = Topic(kind, subject_id or table.record.id), replace(message, server_id=SERVER)
    await service.messages.record(topic, sent, game_id=table.record.id, player_id=ANN.id)


async def own_games(service, clock):
    await begin(service, ANN, 4)
    won = await win(service, ANN)
    await service.dealer.same_deal(BOB, won.record.id)
    await service.hints.hint(BOB, agreed=True)
    await win(service, BOB)
    clock.advance(hours=1)
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, LOSING)
    await service.moves.resign(ANN)
    await service.reviews.review(ANN)

    await service.players.prefer(ANN, autoplay=False, four_colour=False, language="de")
    await service.players.note_language(BOB.id, "ja")
    await begin(service, ANN, 100024, variant=EIGHT_OFF)
    await service.moves.play(ANN, "1 c")
    await service.moves.play(ANN, "2 c")
    await note(service, await service.moves.undo(ANN), Kind.TABLE, LIVE_TABLE)
    await begin(service, BOB, 100024, mode="plan")
    await service.moves.play(BOB, "3 f, 4 f")


async def dailies(service, clock):
    await service.setup.set_up(SERVER, timezone="America/New_York", channel_id=70, post=True)
    for moment in ("2026-03-02T15:00Z", LAST_MOMENT):
        clock.set(moment)
        post = await service.setup.prepare_post(SERVER)
        await service.setup.mark_posted(SERVER, post.day.number, POST)
        won = await win_daily(service, ANN)
    await note(service, won, DailyKind.SHARE, SHARED_RESULT, won.details.visit.id)
    puzzle = await service.daily_puzzles.open(IN_A_DM)
    await service.moves.play(IN_A_DM, write_moves(puzzle.details.puzzle.solution))
    await service.dailies.play(CY)
    await service.players.forget(CY)


async def hosting(service):
    await service.setup.set_up(
        SERVER, champion_role_id=CHAMPION_ROLE, ping_role_id=PING_ROLE, stay_in_channel=True
    )
    await service.roles.switch_ping(ANN, PING_ROLE, has_it=False)
    (grant,) = (await service.roles.prepare(SERVER)).grants
    await service.roles.claim(grant)
    await service.roles.settle(grant)
    await service.roles.switch_ping(BOB, PING_ROLE, has_it=False)
    await win_daily(service, GUS)
    await service.servers.exclude(SERVER, GUS.id, True)


async def learning(service):
    await service.lessons.open(DEE)
    await service.moves.play(DEE, write_moves(LESSONS[0].solution))
    await service.puzzles.open(DEE)
    solved = await solve(service, DEE)
    await service.puzzles.challenge(DEE, solved.record.id)
    await service.dealer.new(DEE, DealRequest(CITADEL, difficulty=Difficulty.GENTLE))


async def playing_together(service, clock):
    clock.set("2026-03-02T14:00Z")
    race = (await service.races.start(DEE, DEFAULT_VARIANT, Difficulty.GENTLE, 15)).race
    for racer in (DEE, EVE):
        await service.races.join(racer, race.id)
    await win(service, EVE)
    clock.advance(hours=1)
    await service.races.finish(race.id)
    await service.shared_tables.sit(DEE, DEFAULT_VARIANT, Difficulty.EASY, 100024)
    await service.moves.play(DEE, "3 f")


async def main(live: Path, fixture: Path):
    clock, solver = Clock(), Solver()
    await solver.ready()
    async with Service.open(str(live), solver=solver, clock=clock, patience=30) as service:
        await own_games(service, clock)
        await learning(service)
        await playing_together(service, clock)
        await dailies(service, clock)
        await hosting(service)
    await solver.close()
    await backup(live, fixture)


if __name__ == "__main__":
    target = FIXTURES / f"schema-{len(migrations())}.sqlite"
    if target.exists():
        sys.exit(f"{target.name} exists, and a fixture is never rewritten.")
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "alleys.db", target))
