from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import pytest

from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.store.rows import from_row


@dataclass
class Dealt:
    variant: Variant
    deal: int
    day: date
    level: Difficulty | None
    won: bool | None


class Tally(NamedTuple):
    games: int
    wins: int = 0


@pytest.mark.parametrize(
    ("columns", "level", "won"),
    [
        ("'easy' AS level, FALSE AS won", Difficulty.EASY, False),
        ("NULL AS level, NULL AS won", None, None),
    ],
)
async def test_each_column_takes_the_type_of_its_field(database, columns, level, won):
    sql = f"SELECT 'eight-off' AS variant, '{10**19}' AS deal, '2026-03-02' AS day, {columns}"
    async with database.read() as db:
        dealt = from_row(Dealt, await db.one(sql))

    assert (dealt.variant, dealt.deal) == (VARIANTS["eight-off"], 10**19)
    assert dealt.day == date(2026, 3, 2)
    assert dealt.level is level
    assert dealt.won is won


def test_a_given_field_wins_over_its_column_and_other_columns_are_passed_over():
    assert from_row(Tally, {"id": 7, "games": 3, "wins": 1}, wins=2) == Tally(3, 2)


def test_a_missing_column_does_not_fall_back_to_the_default():
    with pytest.raises(LookupError):
        from_row(Tally, {"games": 3})
