import io
import re

import pytest

from bot.cli import main
from bot.engine.deals import deal
from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.i18n import speaking
from bot.languages import language
from bot.modes.learn import catalogue
from bot.modes.learn.syllabus import ALL_LESSONS, CELLS_LESSON, LESSONS
from bot.modes.learn.words import goal_words
from bot.presentation.rules import in_brief
from tests.coaching import coach_on_a_known_deal
from tests.players import LOSING, STUCK, winning_line
from tests.solving import give_only, missing_line, wrong_move


@pytest.fixture
def alleys(tmp_path, monkeypatch, capsys):
    """Runs the command with lines piped in, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLEYS_DATABASE", "alleys.db")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def run(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        assert main(arguments.split()) == 0
        return capsys.readouterr().out

    return run


def test_without_a_token_it_says_how_to_get_one_and_deals_a_gentle_game(alleys):
    how, _, game = alleys("").partition("\n\n")
    assert (len(how.splitlines()), "DISCORD_TOKEN" in how, "gentle" in game) == (3, True, True)
    assert "Type learn" in game


def test_a_game_is_saved_between_runs_and_won(alleys):
    line = winning_line(deal(DEFAULT_VARIANT, 4))
    alleys("play --deal 4", "settings autoplay off", write_moves(line[:50]))
    told = alleys("play --deal 4", *map(str, line[50:]), "stats", "history")
    assert f"You won in {len(line)} moves" in told
    assert "1 game, 1 win" in told
    assert "deal 4 · won in" in told


def test_another_deal_asks_first_and_plays_no_move_meanwhile(alleys):
    alleys("play --deal 100024", "2 7")
    told = alleys("play --deal 7", "1 6", "no", "new 7", "yes")
    assert "Please answer yes or no" in told
    assert "6♥ onto" not in told
    assert "Deal 7" in told


def test_hints_reviews_and_replays(alleys, tmp_path):
    told = alleys(
        "play --deal 100024",
        *(
            STUCK,
            "hint",
            "yes",
            "go",
            "hint",
            "go",
            "undo",
            "6 4",
            "review",
            "answer",
            "back 2",
            "line",
        ),
        *("replay game.gif", "export", "again", "pear", "quit", "3 f"),
    )
    for expected in (
        "no longer winnable",
        "Hint: ",
        "7♠ onto 8♥ in row 4 loses the game.",
        "0 of 3 cards moved",
        "The solver's line",
        "Moves:\n3 f, 4 f, 6 4",
        "can't read “pear”",
    ):
        assert expected in told
    assert told.rstrip().endswith("several moves.")
    assert (tmp_path / "game.gif").read_bytes().startswith(b"GIF89a")


def test_the_lessons_lead_one_to_another_and_into_a_gentle_game(alleys):
    typed = [line for lesson in LESSONS for line in (write_moves(lesson.solution), "go")]
    alleys("play", "new hard", "resign", "learn", *typed[:5])
    told = alleys("play", "learn", *typed[6:], "new")
    assert told.count("Solved!") == 7  # the third is shown again first
    assert "Lesson 9 of 9" in told
    gentle, next_game = told.split("· Deal ")[1:]
    assert ("\ngentle\n" in gentle, "\nhard\n" in next_game) == (True, True)


def test_a_lesson_by_number_with_a_wrong_move_and_its_solution(alleys):
    wrong = wrong_move(LESSONS[6].start, LESSONS[6].goal)
    told = alleys("play", "learn 11", "learn 7", str(wrong), "solution", "go")
    for expected in (
        "from 1 to 9",
        ". Too few moves are left.",
        "3. Q♥ home",
        LESSONS[6].moral,
        "Lesson 8 of",
    ):
        assert expected in told


def test_the_first_eight_off_game_offers_the_lesson_on_cells_which_leads_back_to_it(alleys):
    told = alleys("play", "new eight off", "learn cells", write_moves(CELLS_LESSON.solution), "go")
    assert "Type learn cells" in told
    assert f"Solved! {CELLS_LESSON.moral}" in told
    left, resumed = re.findall(r"Eight Off · Deal (\d+)", told)
    assert left == resumed


@pytest.mark.parametrize(
    "lines",
    [
        [f"new {key}" for key in VARIANTS],
        [f"new {key} 7" for key in ("citadel", "eight-off")],
        ["puzzle", "resign", "puzzle eight off", "new 7 plan"],
        [f"learn {lesson.key}" for lesson in ALL_LESSONS],
    ],
    ids=["dealt", "numbered", "modes", "lessons"],
)
def test_the_first_sight_of_a_table_has_at_most_40_words_besides_the_cards(alleys, lines):
    """The title counts with the cards, as it does in the picture."""
    _, *tables = alleys("play", *lines).split("\n\n")
    assert len(tables) == len(lines)
    for table in tables:
        prose = [line for line in table.splitlines()[1:] if "  " not in line]
        words = [word for word in " ".join(prose).split() if re.search(r"\w", word)]
        assert 0 < len(words) <= 40, table


def test_a_puzzle_is_missed_shown_and_solved_and_the_players_own_game_waits(alleys, monkeypatch):
    puzzle = catalogue.puzzle_by_id(next(iter(catalogue.ratings(DEFAULT_VARIANT))))
    give_only(monkeypatch, puzzle)
    missing, solving = map(write_moves, (missing_line(puzzle.start, puzzle.goal), puzzle.solution))
    told = alleys("play --deal 100024", "2 7", "puzzle", missing, "solution", "retry", solving)
    for expected in (goal_words(puzzle.goal), "Not solved", "(−", "Solved!"):
        assert expected in told
    told = alleys("play --deal 100024", "stats", "puzzle", "resume")
    assert told.count("2 home · 3 moves") == 2
    assert "Solved at the first attempt: 0 of 1." in told


def test_the_next_puzzle_is_of_the_same_variant(alleys):
    told = alleys("play", "puzzle spider", "puzzle Eight Off", "resign", "go")
    assert ("“spider”" in told, told.count("Puzzle · Eight Off")) == (True, 3)


def test_the_coach_speaks_until_it_is_turned_off(alleys, monkeypatch):
    coach_on_a_known_deal(monkeypatch)
    warming_up = ("resign", "review", "retry")
    told = alleys("play", *warming_up, LOSING, "go", "settings coach off", "redo")
    assert told.count("Coach: ") == told.count("loses the game.") == 1
    for expected in ("Type go to take it back.", "Taken back.", "Redone"):
        assert expected in told


def test_go_plays_a_hint_and_then_the_rest_of_its_plan(alleys):
    told = alleys("play --deal 100024", "resign", "review", "retry", "3 f", "hint", "go", "move go")
    assert told.count("Hint: ") >= 2
    assert "nothing to go on with" not in told


def test_a_level_and_a_variant_are_remembered_until_it_follows_again(alleys):
    alleys("play", "new citadel hard", *("resign", "new") * 2, "resign")
    kept, followed = alleys("play", "new", "new follow").split("Citadel · Deal ")[2:]
    assert "\nhard\n" in kept
    assert "You move down to medium." in followed


def test_plan_ahead(alleys):
    told = alleys("play", "new Streets and Alleys 100024 plan", "8 1", "edit 3 f, 8 1", "go")
    assert "1. 3 f, 8 1" in told
    assert "The plan scores 1 card home" in told


def test_colour_in_a_terminal_and_one_row_a_line_in_a_narrow_one(alleys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert "1  2♥  K♦  8♠  5♥  2♣  9♣  6♥" in alleys("play --deal 100024")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;38;5;" in alleys("play")


@pytest.mark.parametrize("locale", ["de_AT.UTF-8", "pt_PT", "ja_JP.UTF-8"])
def test_play_follows_the_systems_locale_and_output_for_programs_does_not(
    alleys, monkeypatch, locale
):
    english = alleys("solve 3")
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    told = alleys("play --deal 100024", "undo")
    with speaking(language(locale.partition(".")[0])):
        rules = in_brief(DEFAULT_VARIANT)
    assert rules != in_brief(DEFAULT_VARIANT)
    assert "".join(rules.split())[:20] in "".join(told.split())
    assert alleys("solve 3") == english
