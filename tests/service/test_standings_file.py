"""The standings as a spreadsheet reads them."""

import codecs
import csv
import io

import pytest

from bot.modes.daily.ranking_values import Score, Standing
from bot.modes.daily.standings_file import standings_csv


def file_of(name, private=False):
    return standings_csv([Standing(2, 11, name, Score(140, 1, 3), 4, None, 3, private)])


def rows(data, **dialect):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "\t1",
        " =1",
        "＝1",
        "'a",
        "007",
        "1e5",
        "True",
        "May 5",
        "Sept2",
    ],
)
def test_a_name_that_would_be_read_as_something_else_is_marked_as_text(name):
    assert rows(file_of(name))[1][1] == f"'{name}"


@pytest.mark.parametrize(
    "name", ["Ann", "Zoë", "さくら", "محمد", "✨Luna✨", "_bob", "bob42", "Marek 2 Go", 'A, "B"; c']
)
def test_any_other_is_written_as_it_is_in_marked_utf_8(name):
    assert (data := file_of(name)).startswith(codecs.BOM_UTF8)
    assert rows(data) == [
        ["place", "name", "points", "days", "streak"],
        ["2", name, "140", "3", "4"],
    ]


def test_no_formula_comes_out_where_a_spreadsheet_splits_at_semicolons():
    assert rows(file_of("a;=1+1; @b"), delimiter=";")[1] == ['2,"a', "'=1+1", "' @b\",140,3,4"]


def test_a_private_player_has_only_a_place():
    assert rows(file_of("Ann", private=True))[1] == ["2", "", "", "", ""]
