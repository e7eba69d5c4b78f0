import json
import sys
import time
from itertools import count

import pytest

from bot.cli import main
from bot.engine.board import write_board
from bot.engine.deals import deal
from bot.engine.position import PLACE_BY_TEXT, Move
from bot.engine.rules import replay
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS


@pytest.fixture(autouse=True)
def time_counts_work(monkeypatch):
    """A search looks at the clock after each slice of its work, which here takes a millisecond."""
    monkeypatch.setattr(time, "monotonic", count(step=0.001).__next__)


@pytest.fixture
def solve(capsys):
    def reports(*args):
        assert main(["solve", "--json", *map(str, args)]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return [json.loads(line) for line in out.splitlines()]

    return reports


def played(position, written):
    for text in written:
        source, target = map(PLACE_BY_TEXT.get, text.split())
        position = replay(position, [Move(position.outer(source), source, target)])
    return position


def test_numbers_and_ranges_come_in_order(solve):
    reports = solve(7, "1-2", 10**20 - 1)
    assert [report["deal"] for report in reports] == ["7", "1", "2", "9" * 20]
    assert reports[1] == {"deal": "1", "verdict": "unwinnable", "moves": []}
    assert played(deal(STREETS_AND_ALLEYS, 7), reports[0]["moves"]).won


def test_boards(solve, tmp_path):
    files = [tmp_path / "one", tmp_path / "two"]
    for number, file in enumerate(files, 1):
        file.write_text(write_board(deal(EIGHT_OFF, number)))
    reports = solve("--variant", "eight-off", "--board", *files)
    assert [report["board"] for report in reports] == list(map(str, files))
    assert played(deal(EIGHT_OFF, 2), reports[1]["moves"]).won


def test_best(solve):
    lost, won = solve("--best", 3, 7)
    assert (lost["verdict"], lost["best"], lost["proven"]) == ("unwinnable", 2, True)
    assert played(deal(STREETS_AND_ALLEYS, 3), lost["moves"]).cards_home == 2
    assert (won["verdict"], won["best"], won["proven"]) == ("winnable", 52, True)


def test_short(solve):
    [first], [short] = solve(7), solve(7, "--short", "--seconds", 0.5)
    assert len(short["moves"]) < len(first["moves"])
    assert played(deal(STREETS_AND_ALLEYS, 7), short["moves"]).won


def test_out_of_time_is_unknown(solve):
    [report] = solve(100101, "--best", "--seconds", 1e-9)
    assert (report["verdict"], report["proven"]) == ("unknown", False)


def test_words(capsys):
    assert main(["solve", "--best", "2", "7"]) == 0
    lost, line, won, moves = capsys.readouterr().out.splitlines()
    assert (lost, line) == ("Deal 2: unwinnable; at most 1 of 52 cards can go home.", "1 f")
    assert won == f"Deal 7: winnable in {len(moves.split(', '))} moves."


def test_the_progress_bar_keeps_to_a_terminal_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert main(["solve", "--json", "1-3"]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(line)["deal"] for line in out.splitlines()] == ["1", "2", "3"]
    assert "Solving" in err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("", "Give deal numbers"),
        ("7 --board file", "Give deal numbers"),
        ("7 0", "not a deal number"),
        ("1-x", "not a deal number"),
        ("9-3", "runs backwards"),
        ("7 --seconds 0", "above 0"),
        ("7 --seconds nan", "above 0"),
        ("7 --seconds soon", "above 0"),
        ("--board missing", "Cannot read missing"),
        ("--board short", "short: A board has 8 rows"),
    ],
)
def test_refusals_come_before_any_result(args, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short").write_text(": AH")
    assert main(["solve", *args.split()]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert message in err


def test_a_dash_makes_a_range_whatever_else_the_numbers_hold(solve, capsys):
    assert [report["deal"] for report in solve("ms1-ms2", "1.000-1.000")] == ["1", "2", "1000"]
    assert [report["deal"] for report in solve("١—٢", "３〜４")] == ["1", "2", "3", "4"]
    assert main(["solve", "12345-67890-12345"]) == 2
    assert "a dash makes a range" in capsys.readouterr().err
