"""What the solver has found out, kept so that it is asked once."""

from typing import NamedTuple

from bot.engine.game import pack_moves, unpack_moves
from bot.engine.position import Move
from bot.engine.variants import Variant
from bot.model.analysis import DealAnalysis
from bot.model.findings import Detour, TurningPoint, Verdict
from bot.store.database import Connection


async def load(
    db: Connection, variant: Variant, deal: int, *, first: bool = False
) -> DealAnalysis | None:
    """Return a deal's analysis. With `first`, it has the par that the deal had at first."""
    row = await db.one(
        "SELECT * FROM studies WHERE variant = :variant AND deal = :deal",
        variant=variant.key,
        deal=str(deal),
    )
    if row is None:
        return None
    superseded = first and row["first_line"] is not None
    verdict, line = Verdict(row["verdict"]), row["first_line" if superseded else "line"]
    return DealAnalysis(
        verdict, unpack_moves(line), row["most_home"], bool(row["proven"]), superseded
    )


async def insert(db: Connection, variant: Variant, deal: int, analysis: DealAnalysis) -> None:
    await db.run(
        """INSERT INTO studies (variant, deal, verdict, par, most_home, proven, line)
        VALUES (:variant, :deal, :verdict, :par, :most_home, :proven, :line)
        ON CONFLICT DO NOTHING""",
        variant=variant.key,
        deal=str(deal),
        verdict=analysis.verdict.value,
        par=analysis.par,
        most_home=analysis.most_home,
        proven=analysis.proven,
        line=pack_moves(analysis.line),
    )


async def lower_par(db: Connection, variant: Variant, deal: int, win: tuple[Move, ...]) -> None:
    """Make a win the deal's par, if it has a longer one."""
    await db.run(
        """UPDATE studies SET par = :par, line = :line,
            first_par = COALESCE(first_par, par), first_line = COALESCE(first_line, line)
        WHERE variant = :variant AND deal = :deal AND par > :par""",
        variant=variant.key,
        deal=str(deal),
        par=len(win),
        line=pack_moves(win),
    )


class StoredReview(NamedTuple):
    """The history that was last reviewed in a game, and what the solver found in it."""

    history: str
    point: TurningPoint
    detours: tuple[Detour, ...] = ()
    final: bool = False
    """Whether another search could add nothing to it."""


async def load_review(db: Connection, game_id: int) -> StoredReview | None:
    row = await db.one("SELECT * FROM reviews WHERE game_id = :game_id", game_id=game_id)
    if row is None:
        return None
    point = TurningPoint(row["last_winnable"], row["first_lost"], unpack_moves(row["line"]))
    detours = tuple(
        Detour(int(first), int(last), int(extra), unpack_moves(line))
        for first, last, extra, line in (each.split(",") for each in row["detours"].split())
    )
    return StoredReview(row["history"], point, detours, bool(row["final"]))


async def save_review(db: Connection, game_id: int, review: StoredReview) -> None:
    detours = (f"{d.first},{d.last},{d.extra},{pack_moves(d.line)}" for d in review.detours)
    await db.run(
        """INSERT INTO reviews
        SELECT id, :last_winnable, :first_lost, :history, :line, :detours, :final
        FROM games WHERE id = :game_id
        ON CONFLICT (game_id) DO UPDATE SET last_winnable = :last_winnable,
            first_lost = :first_lost, history = :history, line = :line, detours = :detours,
            final = :final""",
        game_id=game_id,
        last_winnable=review.point.last_winnable,
        first_lost=review.point.first_lost,
        history=review.history,
        final=review.final,
        line=pack_moves(review.point.line),
        detours=" ".join(detours),
    )
