"""Each date's puzzles, and each player's attempts at them."""

from collections.abc import Sequence
from datetime import date

from bot.engine.board import read_board, write_board
from bot.engine.cards import CARD_BY_CODE
from bot.engine.game import pack_moves, unpack_moves
from bot.engine.goals import Goal
from bot.engine.variants import VARIANTS
from bot.model.puzzles import Puzzle
from bot.modes.daily.outcomes import PUZZLES, Outcome, Outcomes
from bot.modes.daily.values import PuzzleAttempt, PuzzleDay
from bot.store.database import Connection, Row
from bot.store.rows import from_row

_OF_DAY = "date = :date AND variant = :variant"
_NUMBERS = ", ".join(map(str, range(PUZZLES)))
_OF_PLAYER = f"player_id = :player_id AND {_OF_DAY}"


async def load(db: Connection, of: PuzzleDay) -> tuple[Puzzle, ...]:
    """Return a day's puzzles, or nothing if they have yet to be found."""
    sql = f"SELECT * FROM daily_puzzles WHERE {_OF_DAY} AND number IN ({_NUMBERS}) ORDER BY number"
    return tuple(map(_puzzle, await db.all(sql, **_key(of))))


async def insert(db: Connection, of: PuzzleDay, puzzles: Sequence[Puzzle]) -> None:
    """Store a day's puzzles, unless another process has."""
    for number, puzzle in enumerate(puzzles):
        await db.run(
            """INSERT INTO daily_puzzles VALUES
                (:date, :variant, :number, :id, :deal, :layout, :card, :idea, :rating, :solution)
            ON CONFLICT DO NOTHING""",
            number=number,
            id=puzzle.id,
            deal=puzzle.deal,
            layout=write_board(puzzle.start),
            card=puzzle.goal.card and puzzle.goal.card.code,
            idea=puzzle.idea.value,
            rating=puzzle.rating,
            solution=pack_moves(puzzle.solution),
            **_key(of),
        )


async def attempt(db: Connection, game_id: int) -> PuzzleAttempt | None:
    row = await db.one(
        """SELECT daily_puzzles.*, player_id, due_at
        FROM daily_attempts JOIN daily_puzzles USING (date, variant, number)
        WHERE game_id = :id""",
        id=game_id,
    )
    if row is None:
        return None
    of = from_row(PuzzleDay, row)
    so_far = await outcomes(db, row["player_id"], of)
    return PuzzleAttempt(of, row["number"], _puzzle(row), row["due_at"], so_far)


async def game_ids(db: Connection, player_id: int, of: PuzzleDay) -> list[int]:
    """Return the ids of a player's games on a day's puzzles, in order."""
    sql = f"SELECT game_id FROM daily_attempts WHERE {_OF_PLAYER} ORDER BY number"
    return [row["game_id"] for row in await db.all(sql, player_id=player_id, **_key(of))]


async def outcomes(db: Connection, player_id: int, of: PuzzleDay) -> Outcomes:
    sql = f"SELECT outcome FROM daily_attempts WHERE {_OF_PLAYER} ORDER BY number"
    rows = await db.all(sql, player_id=player_id, **_key(of))
    return Outcomes("".join(row["outcome"] or "" for row in rows))


async def insert_attempt(db: Connection, game_id: int, player_id: int, new: PuzzleAttempt) -> None:
    await db.run(
        """INSERT INTO daily_attempts (game_id, player_id, date, variant, number, due_at)
        VALUES (:game_id, :player_id, :date, :variant, :number, :due_at)""",
        game_id=game_id,
        player_id=player_id,
        number=new.number,
        due_at=new.due_at,
        **_key(new.of),
    )


async def extend(db: Connection, player_id: int, of: PuzzleDay, due_at: int) -> None:
    """Let a player's attempts at a day's puzzles keep a streak at least until then."""
    sql = f"UPDATE daily_attempts SET due_at = :due_at WHERE {_OF_PLAYER} AND due_at < :due_at"
    await db.run(sql, player_id=player_id, due_at=due_at, **_key(of))


async def save_outcome(db: Connection, game_id: int, outcome: Outcome, now: int) -> None:
    sql = """UPDATE daily_attempts
        SET outcome = :outcome, finished_at = COALESCE(finished_at, :now) WHERE game_id = :id"""
    await db.run(sql, id=game_id, outcome=outcome.value, now=now)


async def dates_kept(db: Connection, player_id: int, until: date) -> list[date]:
    """Return the dates up to that one that a player kept, in any server or in none, in order."""
    sql = f"""SELECT date FROM daily_attempts WHERE player_id = :id AND date <= :until
        AND number = {PUZZLES - 1} AND finished_at < due_at
        UNION SELECT date FROM visits WHERE player_id = :id AND date <= :until AND streak > 0
        ORDER BY date"""
    rows = await db.all(sql, id=player_id, until=until.isoformat())
    return [date.fromisoformat(row["date"]) for row in rows]


async def days_seen(db: Connection, player_id: int, since: date) -> list[PuzzleDay]:
    """Return the days, from that date on, of whose puzzles a player has seen any."""
    sql = """SELECT DISTINCT date, variant FROM daily_attempts
        WHERE player_id = :id AND date >= :since"""
    return [
        from_row(PuzzleDay, r) for r in await db.all(sql, id=player_id, since=since.isoformat())
    ]


def _key(of: PuzzleDay) -> dict[str, object]:
    return {"date": of.date.isoformat(), "variant": of.variant.key}


def _puzzle(row: Row) -> Puzzle:
    start, solution = (
        read_board(VARIANTS[row["variant"]], row["layout"]),
        unpack_moves(row["solution"]),
    )
    goal = Goal(CARD_BY_CODE.get(row["card"]), len(solution))
    return from_row(Puzzle, row, start=start, goal=goal, solution=solution)
