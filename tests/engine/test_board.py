from itertools import zip_longest

import pytest

from bot.engine.board import read_board, write_board
from bot.engine.deals import deal
from bot.engine.errors import NotUnderstood
from bot.engine.variants import BELEAGUERED_CASTLE, CITADEL, DEFAULT_VARIANT, EIGHT_OFF

POSITION = deal(CITADEL, 1)
TEXT = write_board(POSITION)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.lower(),
        TEXT.replace("\n: ", "\n"),
        TEXT.partition("\n")[2],
        TEXT.replace("T", "10"),
        TEXT.replace("H ", "♥️ ").replace("S\n", "♠\n"),
        "\ufeff" + TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace(" ", "\t"),
        f"\n\n{TEXT}\n\n",
        f"```\n{TEXT}```\n",
        f"```text\n{TEXT}\n```",
        f"```{TEXT.strip()}```",
        TEXT.replace(" ", ", ").replace(":,", ":"),
        TEXT.replace(" ", ",").replace("\n", ",,\n"),
        TEXT.replace(" ", ";"),
        TEXT.replace(" ", "、").replace("-", "–").replace("2", "٢"),
        "".join('"' + '","'.join(line.split()) + '"\n' for line in TEXT.splitlines()),
        f"# Citadel, deal #1\n\n{TEXT}# the end\n",
        TEXT.replace("\n", " # a note\n"),
    ],
)
def test_a_board_is_read_as_people_save_it(text):
    assert read_board(CITADEL, text) == POSITION


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TEXT.replace("KD", "KS"), "doubled: KS; missing: KD"),
        (TEXT.replace(" KD", ""), r"\(missing: KD\)"),
        (TEXT.replace("KD", "XD"), "Line 2: “XD” is not a card"),
        (TEXT.replace("H-2", "H2"), "Line 1: “H2” is not a foundation"),
        (TEXT.replace("KD", "КD"), "Line 2: “КD” is not a card.*“К” is Cyrillic"),
        (TEXT + TEXT, "Line 10 begins a second board"),
        (TEXT + ":\n", "8 rows, and this one has 9"),
        ("\n" * 9, "8 rows, and this one has 0"),
        (f"-=-=-=-=-=-=-\n\n{TEXT}\n{'=' * 20}\n\n{TEXT}", "solution.*fc-solve -p"),
        (f"    H-Q C-K D-K S-K\n\n\n{' -- ' * 8}\n KH\n", "display form.*fc-solve -p"),
        (write_board(deal(EIGHT_OFF, 1)), "Citadel has no cells.*eight-off"),
    ],
)
def test_a_bad_board_has_its_fault_named(text, fault):
    with pytest.raises(NotUnderstood, match=fault):
        read_board(CITADEL, text)


def test_a_missing_card_is_not_taken_for_home_when_the_foundations_are_given():
    with pytest.raises(NotUnderstood, match="missing: AD"):
        read_board(DEFAULT_VARIANT, write_board(deal(DEFAULT_VARIANT, 100024)).replace(" AD", ""))


def test_an_ace_can_be_a_one():
    position = deal(DEFAULT_VARIANT, 7)
    assert read_board(DEFAULT_VARIANT, write_board(position).replace(" A", " 1")) == position
    position = deal(BELEAGUERED_CASTLE, 7)
    assert read_board(BELEAGUERED_CASTLE, write_board(position).replace("-A", "-1")) == position


def test_a_board_in_columns_is_not_taken_for_seven_rows_and_an_empty_one():
    levels = zip_longest(*deal(DEFAULT_VARIANT, 7).rows)
    text = "".join(" ".join(card.code for card in level if card) + "\n" for level in levels)
    with pytest.raises(NotUnderstood, match="eight columns"):
        read_board(DEFAULT_VARIANT, text + "\n")


def last_kings(lines):
    return read_board(DEFAULT_VARIANT, "Founds: H-Q C-Q D-K S-K\n" + lines.replace("/", "\n"))


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        ("KH//KC//////", [1, 3]),
        ("KH//KC", [1, 3]),
        ("KH/# no row/,,/KC", [1, 3]),
        ("KH//KC/////////", [1, 3]),
        ("//KH/KC/////", [3, 4]),
        ("/KH///////KC//", [1, 8]),
        (":/KH/KC//////", [2, 3]),
    ],
)
def test_blank_lines_are_the_rows_that_are_not_written(lines, rows):
    assert [number for number, row in enumerate(last_kings(lines).rows, 1) if row] == rows


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("/KH/KC///////", "2 rows and 7 blank lines, so it is not clear"),
        ("KH////////KC/", "2 rows and 7 blank lines, so it is not clear"),
        ("KH/KC/", "8 rows, and this one has 2"),
        ("/KH/KC/", "8 rows, and this one has 2"),
    ],
)
def test_blank_lines_that_leave_the_rows_in_doubt(lines, fault):
    with pytest.raises(NotUnderstood, match=fault):
        last_kings(lines)


def cells(line):
    held = read_board(EIGHT_OFF, f"Freecells:{line}\n" + ":\n" * 8).cells
    return {number: card.code for number, card in enumerate(held, 1) if card}


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("  KH      KC                    ", {1: "KH", 3: "KC"}),
        ("      KH                      KC", {2: "KH", 8: "KC"}),
        ("     10H  JH  QH      KH", {2: "TH", 3: "JH", 4: "QH", 6: "KH"}),
        (" KH, -, KC", {1: "KH", 3: "KC"}),
        (",KH,KC,,", {1: "KH", 2: "KC"}),
        (" KH  KC", {1: "KH", 2: "KC"}),
        (" -       KH", {2: "KH"}),
        ("                ", {}),
    ],
)
def test_gaps_are_empty_cells_where_freecell_solver_prints_them(line, held):
    assert cells(line) == held


@pytest.mark.parametrize("line", [" KH      KC", " KH,,KC", " ,KH"])
def test_gaps_of_another_width_are_not_guessed_at(line):
    with pytest.raises(NotUnderstood, match="Line 1: the gaps do not show which cells are empty"):
        cells(line)
