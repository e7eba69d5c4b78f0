from bot.engine.variants import CITADEL
from bot.model.findings import Difficulty
from bot.model.levels import Progress
from bot.model.players import Caller
from bot.model.stats import Streak, Tally
from bot.service.dealer import DealRequest
from bot.store import open_database
from tests.players import ANN, BOB, begin, history, win, win_daily


async def test_what_counts_as_a_game_a_loss_and_a_clean_win(service):
    await begin(service, ANN, 7)  # replaced with no move: no game
    await begin(service, ANN, 4)
    await win(service, ANN)  # clean
    await begin(service, ANN, 3)
    await service.moves.resign(ANN)  # never winnable: no loss, and the streak goes on
    await begin(service, ANN, 1, variant=CITADEL)
    await service.moves.play(ANN, "7 6")
    await service.moves.undo(ANN)
    await win(service, ANN)  # unassisted, but not clean
    abandoned = await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f")
    await service.dealer.new(
        ANN, DealRequest(deal=7), abandoned.record.id
    )  # replaced after a move: lost
    await service.hints.hint(ANN, agreed=True)
    await win(service, ANN)  # assisted
    stats = await service.stats.statistics(ANN)
    assert stats.total == Tally(games=4, wins=3, unassisted=2, clean=1)
    assert (stats.streak, stats.unwinnable) == (Streak(current=1, best=2), 1)
    assert stats.by_variant[CITADEL] == Tally(1, 1, 1, 0)
    assert {n: games for n, games in enumerate(stats.cards_home) if games} == {2: 1, 52: 3}
    past = await history(service, ANN)
    assert [game.deal for game in past] == [7, 100024, 1, 3, 4]
    assert stats.best_against_par == min(g.result.moves - g.par for g in past if g.result.won)


async def test_forgetting_leaves_no_trace_of_the_player_and_all_of_the_others(service, location):
    ann = Caller(987654321012345678, "Ann Unique", ANN.server_id)
    await begin(service, ann, 4)
    won = await win(service, ann)
    await service.reviews.review(ann)
    await win_daily(service, ann)
    await service.dealer.same_deal(BOB, won.record.id)
    await win(service, BOB)

    async def traces():
        database = await open_database(location)
        async with database.read() as db:
            rows = [r for t in await db.table_names() for r in await db.all(f"SELECT * FROM {t}")]
        await database.close()
        return {ann.id, ann.name, won.record.id} & {value for row in rows for value in row}

    assert len(await traces()) == 3
    await service.players.forget(ann)
    assert await traces() == set()
    assert (await service.stats.statistics(BOB)).total.wins == 1


async def win_after(service, detours):
    """Win deal 100024 in one way, but for so many needless moves there and back."""
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f, 4 f, 2 1" + ", 1 7, 7 1" * detours)
    return await win(service, ANN)


async def test_a_first_win_and_each_later_best_against_par_are_told_apart(service):
    await begin(service, ANN, 7)
    tables = [await service.moves.resign(ANN)]
    tables.append(await win_after(service, 2))
    await service.stats.statistics(ANN)  # which waits for the deal's par
    tables += [await win_after(service, detours) for detours in (3, 2, 1)]
    assert [table.summary.first_win for table in tables] == [False, True, False, False, False]
    assert [table.summary.personal_best for table in tables] == [False] * 4 + [True]


async def test_the_level_and_the_fewest_moves_are_the_same_through_a_subtotal(
    service, clock, monkeypatch
):
    async def figures():
        stats = await service.stats.statistics(ANN)
        return stats.level, stats.progress, stats.fewest_moves

    assert await figures() == (None, None, None)
    await service.dealer.new(ANN, DealRequest())
    wins = [await win(service, ANN), await win_after(service, 1)]
    fewest = min(table.record.result.moves for table in wins)
    expected = (Difficulty.GENTLE, Progress(1, Difficulty.EASY), fewest)
    assert await figures() == expected
    monkeypatch.setattr("bot.store.totals.LOOSE_GAMES", 1)
    for _ in range(2):
        clock.advance(days=30)
        await win_after(service, 40)
        assert await figures() == expected
    async with service.database.read() as db:
        assert await db.one("SELECT 1 FROM subtotals")
