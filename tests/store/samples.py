"""Rows for every table, written through the store, and a way to read them all back."""

from contextlib import aclosing
from dataclasses import replace
from datetime import date
from importlib import import_module

from bot.model.analysis import DealAnalysis, DealKind, FreshDeal
from bot.model.findings import Difficulty, TurningPoint
from bot.model.games import GameRecord, Origin, Result
from bot.model.history import Listing
from bot.model.levels import Level
from bot.model.outbox import Kind, SentMessage, Shards, Topic
from bot.model.players import OWN_SLOT, Caller, Preferences, Seat
from bot.modes.daily.ranking_values import Score
from bot.modes.daily.store import dailies, members, roles, settings, visits
from bot.modes.daily.store import puzzles as daily_puzzles
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Daily, DailyKind, Day, PuzzleAttempt, Server, Visit
from bot.modes.learn import catalogue
from bot.modes.learn.store import challenges, lessons, puzzles
from bot.modes.learn.values import Rating
from bot.modes.race.store import race_games, racers, races
from bot.modes.race.values import Race
from bot.modes.together import store as together
from bot.modes.together.values import SharedTable
from bot.store import (
    analyses,
    deals,
    exclusions,
    fresh_deals,
    games,
    guides,
    levels,
    messages,
    outbox,
    players,
    results,
    seats,
    spent,
)
from bot.store.migrate import LEDGER, migrations
from bot.store.sqlite import SqliteConnection
from bot.store.transfer import _copy_table
from tests.e2e.host import opened
from tests.e2e.winning import DEALT, LINE

ANN, BOB, CLUB = 2**62 + 1, 2**62 + 2, 2**62 + 3
NAME, PREFERENCES = "Zoë 🂡 '; --", Preferences(private=True)
DAILY = Daily(
    CLUB, Day(1, date(2040, 3, 2), "UTC", 2**31 + 1), 10**20 - 1, DEALT.start, 87, Difficulty.EASY
)
VISIT = Visit(2**62 + 5, ANN, DAILY, in_time=True, ranked=True, game_id=3)
SENT = SentMessage(2**62, 2**62, False, "token", 2**31, True, True, CLUB)
NO_SUMS = str([[], [0] * 53, [0, 0]])


def game(game_id, **fields):
    played = DEALT.play(LINE[:3], autoplay=False)
    return replace(GameRecord(game_id, "solo", played, 10**20 - 1, Origin.NUMBER, 2**31), **fields)


async def add_game(db, record, player_id=ANN):
    await games.insert(db, record)
    await seats.insert(db, record.id, Seat(player_id, NAME, PREFERENCES))


async def fill(database):
    async with database.write(ANN) as db:
        for player_id, record in ((ANN, game(9)), (BOB, game(2, rival_id=9))):
            await players.save(db, Caller(player_id, NAME), PREFERENCES)
            await add_game(db, record, player_id)
            await seats.put_in_play(db, record.id, player_id, OWN_SLOT)
        server = Server(CLUB, channel_id=2**62, post=True, stay_in_channel=True, thread=True)
        await settings.save(db, replace(server, champion_role_id=2**62 + 6, ping_role_id=2**62 + 7))
        await roles.want(db, CLUB, 2**62 + 6, ANN, True)
        await exclusions.save(db, CLUB, BOB, True)
        await seats.mark_seen(db, 9, Caller(ANN, NAME, CLUB, 2**62))
        await messages.save(db, Topic(Kind.TABLE, 9), SENT, 9, ANN)
        await messages.claim_replay(db, 9, 2**62, "line", CLUB)
        await analyses.insert(db, DEALT.start.variant, 100024, DealAnalysis.of_win(LINE, False))
        kind = DealKind(DEALT.start.variant, Difficulty.GENTLE)
        await fresh_deals.insert(db, kind, FreshDeal(10**20 - 2, LINE, False), Shards(), 2**31)
        await analyses.save_review(
            db, 9, analyses.StoredReview("", TurningPoint(3, None, LINE[3:]))
        )
        await deals.mark_helped(db, ANN, game(9))
        await results.save(db, ANN, game(9), Result(2, 2, True), Listing(2**31))
        await dailies.insert(db, DAILY)
        await add_game(db, game(3, mode="daily"))
        await visits.insert(db, VISIT, 2**31)
        await visits.save_game(db, VISIT.id, 3)
        await _fill_daily_puzzles(db)
        await members.save(db, Caller(ANN, "Ann", CLUB))
        await Ranking(db, CLUB, "all").add(ANN, Score(1, 1, -2))
        await messages.save(db, post := Topic(DailyKind.POST, CLUB, 1), SENT)
        await outbox.refresh(db, post)
        await spent.spend(db, DAILY.deal, BOB, 2**31)
        await db.run("INSERT INTO subtotals VALUES (:id, 1, :sums)", id=BOB, sums=NO_SUMS)
        await _fill_learning(db)
        await _fill_playing_together(db)


async def _fill_daily_puzzles(db):
    of = DAILY.puzzle_day
    puzzle = catalogue.puzzle_by_id(min(catalogue.ratings(of.variant)))
    await daily_puzzles.insert(db, of, [puzzle])
    await add_game(db, game(16, mode="daily puzzle"))
    await daily_puzzles.insert_attempt(db, 16, ANN, PuzzleAttempt(of, 0, puzzle, 2**31))


async def _fill_learning(db):
    rating = Rating(912.5, 240.25)
    await levels.save(db, ANN, Level(chosen=True, since=2**62))
    await guides.count(db, ANN, guides.HINT)
    await lessons.mark_done(db, ANN, "home")
    await puzzles.stock(db, DEALT.start.variant, {2**52: rating})
    await puzzles.give(db, ANN, 2**52)
    await puzzles.save_rated(db, ANN, 2**52, puzzles.RatedAttempt(1, True, rating))
    challenge_id = await challenges.open_in(db, 2**62 + 4, Caller(ANN, NAME, CLUB, 2**62), 2**52)
    await challenges.take_up(db, challenge_id, Caller(ANN, NAME))


async def _fill_playing_together(db):
    await add_game(db, game(14, mode="together"))
    await together.save(db, 14, SharedTable(CLUB, 2**62, 2**31), under_way=True)
    await together.mark_active(db, 14, ANN, 2**31)
    variant, level = DEALT.start.variant, Difficulty.GENTLE
    await races.insert(db, Race(2**62, CLUB, 2**62, ANN, variant, level, (7, 8), 15, 2**31), 2**31)
    await add_game(db, game(15, mode="race"))
    await racers.insert(db, 2**62, 15, ANN, "ann", excluded=False)
    await race_games.insert(db, 15, 15, 1, 0)
    await db.run("INSERT INTO departed_racers VALUES (:id, 9, 60)", id=2**62)


async def contents(database):
    """Each table's rows. SQLite's 0 and 1 equal PostgreSQL's False and True."""
    async with database.read() as db:
        return {
            table: {tuple(row) for row in await db.all(f"SELECT * FROM {table}")}
            for table in await db.table_names()
        }


async def install_released(source, version, location, monkeypatch):
    """Copy a file of an earlier schema into a database of either kind, and do not upgrade it."""
    with monkeypatch.context() as released:
        scripts = migrations()[:version]
        released.setattr(import_module("bot.store.migrate"), "migrations", lambda: scripts)
        async with (
            opened(location) as old,
            old.write(0) as db,
            aclosing(SqliteConnection(source)) as read,
        ):
            tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> :ledger"
            for row in await read.all(tables, ledger=LEDGER):
                await _copy_table(read, db, row["name"])
