"""What the terminal advises, asks and refuses, and how it ends."""

import io
import os
import re
import subprocess
import sys

import pytest
from rich.color import Color

from bot.cli import main
from bot.engine.position import write_moves
from bot.model import steps
from tests.e2e.winning import LINE
from tests.players import STUCK


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Types lines into `alleys play`, and returns what it printed. The game lasts between calls."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLEYS_DATABASE", "alleys.db")
    # Rich keeps the codes of each style that it has printed, so every test must be one terminal.
    monkeypatch.setenv("TERM", "xterm-256color")

    def run(*lines, deal=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        assert main(["play", *(["--deal", deal] if deal else [])]) == 0
        return capsys.readouterr().out

    run(deal="100024")
    return run


def test_every_command_that_a_refusal_advises_is_accepted(play):
    advised = [step.command for step in vars(steps).values() if isinstance(step, steps.Step)]
    assert {"new", "retry"} <= set(advised)
    # The word no answers any question, so that the next line is read as a command.
    told = play(*(line for command in advised for line in (command, "no")))
    assert set(re.findall("can't read “(.*?)”", told)) == {"no"}
    assert "is not a deal number" not in told


def test_the_advice_to_deal_a_plan_can_be_followed(play):
    (advised,) = re.findall("“(.*?)” deals a plan", play("edit 3 f"))
    assert "Plan-ahead mode" in play(advised)


@pytest.mark.parametrize("terminal", [False, True])
def test_help_and_its_prompt_fit_80_by_24(play, monkeypatch, terminal):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(terminal)))
    lines = play("help").removeprefix(play()).splitlines()
    assert "quit" in lines[-1]
    assert sum(-(-len(line) // 80) or 1 for line in lines) <= 23


def test_move_before_a_command_or_a_move_is_understood(play):
    told = play("move 3 f", "/move undo", "move redo", "move hint", "yes")
    for expected in ("A♦ home.", "Undone: ", "Redone: ", "Hint: "):
        assert expected in told


def test_a_review_asks_before_it_marks_a_game_under_way(play):
    told = play("3 f", "resign", "retry", "2 7", "review", "no")
    assert re.search(r"marked as assisted\..*\(yes/no\)", told)
    assert "· assisted" not in told + play("table")
    assert "· assisted" in play("review", "yes", "table")


def test_a_stuck_game_is_listed_at_once_and_its_way_back_comes_first(play):
    told = play(STUCK, "history")
    assert "Type undo, review" in told
    assert "deal 100024 · 2 home" in told


def test_again_after_the_review_of_a_win_leaves_no_game_with_no_card_to_play(play):
    play("settings autoplay off", write_moves(LINE), "review", "again")
    told = play()
    assert "You won" in told or "52 home" not in told


def test_a_picture_replaces_a_picture_and_no_other_file(play, tmp_path, capsys):
    for name in ("notes.gif", "notes.png"):
        (tmp_path / name).write_text("my notes")
    assert "left untouched" in play("3 f", "replay notes.gif")
    for name, status in (("notes.png", 2), ("alleys.db", 2), ("table.png", 0), ("table.png", 0)):
        assert main(["show", "--deal", "7", "--png", name]) == status
    assert {(tmp_path / name).read_text() for name in ("notes.gif", "notes.png")} == {"my notes"}
    assert "2 home" in play()


def test_a_closed_pipe_ends_the_game_promptly_and_quietly(tmp_path, warm_solver):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run(
        [sys.executable, "-m", "bot", "play"],
        input=b"quit\n",
        stdout=writing,
        stderr=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | {"ALLEYS_DATABASE": "alleys.db"},
        timeout=30,
    )
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_a_review_tints_the_losing_card_red_and_the_winning_one_green(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    for name in ("NO_COLOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    play(STUCK)
    told = play("review", "answer").rpartition("Type it, or answer.")[2]
    (better,) = re.findall(r"\.\s+(\w+[♥♣♦♠])\s[^.]*keeps\s+the\s+win\.", told)
    papers = {card: int(paper) for paper, card in re.findall(r"48;5;(\d+)m *(\S+?)\x1b", told)}
    mistake, hint = (Color.from_ansi(papers[card]).get_truecolor() for card in ("7♠", better))
    assert mistake.red > mistake.green
    assert hint.green > hint.red


def test_a_number_from_the_history_picks_that_game(play):
    play("3 f", "resign", "new 7", "resign")
    assert "Deal: 100024" in play("export 2")
    assert "Deal: 7" in play("export 1")
    assert "no game 3" in play("export 3")


def test_the_coach_can_be_kept_to_gentle_games_again(play):
    told = play("settings coach off", "settings coach gentle", "settings private gentle")
    assert told.index("coach off") < told.index("coach on at a new level")
    assert "then on or off" in told


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("9 1", "The rows are 1 to 8."),
        ("1 0", "The rows are 1 to 8."),
        ("daily", "That is played in Discord, as /daily."),
        ("/race", "That is played in Discord, as /race."),
    ],
)
def test_what_cannot_be_done_here_is_told_why(play, typed, told):
    assert told in play(typed)


def test_the_first_hint_asks_and_no_later_one_does(play):
    declined = play("hint", "no", "table")
    assert re.search(r"a win on this deal is assisted.*\(yes/no\)", declined, re.DOTALL)
    assert "Hint: " not in declined
    assert declined.count("assisted") == 1
    assert "Hint: " in play("hint", "yes")
    later = play("resign", "new 4", "hint")
    assert ("Hint: " in later, "(yes/no)" in later) == (True, False)


def test_go_finishes_a_decided_game_and_is_no_help(play):
    told = play("settings autoplay off", write_moves(LINE[:-5]), "go")
    before, _, won = told.partition("Type go to finish.")
    assert "You won" not in before
    assert f"You won in {len(LINE)} moves" in won
    assert "assisted" not in won


def test_a_review_takes_guesses_before_it_gives_the_answer(play):
    told = " ".join(play(STUCK, "review", "6 4", "2 7, 5 1", str(LINE[2])).split())
    asking, _, answer = told.partition("Yes! 8♥ onto 9♠ in row 3 keeps the win.")
    for expected in ("Find a move that keeps the win.", "loses too.", "one move at a time."):
        assert expected in asking
    assert "8♥ onto" not in asking
    assert "7♠ onto 8♥ in row 4 loses the game." in answer
    assert play("export").rstrip().endswith(STUCK)
