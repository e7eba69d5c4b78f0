import pytest

from bot.engine.deals import deal
from bot.engine.errors import Ambiguous, Illegal, NotUnderstood, OverLimit, Refusal
from bot.engine.notation import read_moves, read_while_legal
from bot.engine.phrases import split_moves
from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT, EIGHT_OFF
from tests.tables import table

# The outer cards of rows 1 to 8 are 6♥ 5♠ A♦ A♥ 5♣ 7♠ 6♣ J♠.
ALLEYS = deal(DEFAULT_VARIANT, 100024)
CELLS = deal(EIGHT_OFF, 100024)


def plays(position, text):
    return write_moves(read_moves(position, text).moves)


@pytest.mark.parametrize(
    "text",
    [
        *("4 f", "4F", "4-f", "4,f", "4, f", "4>h", "4 => f", "4 → home", "4 — f", "4h", "4"),
        *("from row 4 to the foundation", "ah", "a h", "A♥️", "a❤️", "Ace of Hearts", "a :hearts:"),
        *("４　ｆ", "4\xa0f", "`4 f`", "“4 f”", "4 f.", "/move 4 f", "/move move: 4 f", "4️⃣ f"),
        *("٤ f", "۴ f", "४ f", "๔ f", "\u2067٤\u2069 f", "4. f", "４ーｆ", "4〜f", "4 ⟶ f"),
        *("«4 f»", "„4 f“", "「4 f」", "4، f"),
    ],
)
def test_the_ways_to_send_a_card_home(text):
    assert plays(ALLEYS, text) == "4 f"


@pytest.mark.parametrize(
    "text", ["5 1", "51", "5,1", "5, 1", "5c 1", "5 6h", "5♣6♥", "five of clubs onto 6♥"]
)
def test_the_ways_to_move_onto_a_row(text):
    assert plays(ALLEYS, text) == "5 1"


@pytest.mark.parametrize(
    "text",
    [
        "4 f, 3 f, 1 6",
        "4f 3f 16",
        "4 f 3 f 1 6",
        "4;3;1",
        "ah, ad, 6h",
        "4f\n3f\n16",
        "4,f,3,f,1,6",
    ],
)
def test_several_moves(text):
    assert plays(ALLEYS, text) == "4 f, 3 f, 1 6"


@pytest.mark.parametrize(
    ("text", "played"),
    [
        *((text, "2 c2") for text in ("2 c", "2 cell", "2 to a free cell", "2c2")),
        ("2 cell 4", "2 c4"),
        ("c7", "c7 f"),
        ("2 c 3 c", "2 c2, 3 c4"),
    ],
)
def test_cells(text, played):
    assert plays(CELLS, text) == played


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 4", "6♥ needs a seven; row 4 ends in A♥."),
        ("2 f", "5♠ cannot go home yet: its foundation needs A♠."),
        ("9c 8", "9♣ is covered"),
        ("2 1, 6♥ f", "6♥ is covered: only 5♠, the outer card of row 1, moves."),
        ("2 9c", "9♣ is covered: row 1 ends in 6♥."),
        ("8", "J♠ has nowhere to go: it needs a queen"),
        ("2 e", "No row is empty."),
        ("c1 f", "Streets and Alleys has no cells."),
        ("4 f, ah 1", "Move 2, “ah 1”: A♥ is home"),
        ("4 f, 3 ah", "A♥ is home, and A♦ does not follow it."),
        ("4 f, 8 1, 3 f", "Move 2, “8 1”: J♠ needs a queen"),
    ],
)
def test_a_refusal_teaches_the_rule(text, reason):
    with pytest.raises(Illegal) as refusal:
        read_moves(ALLEYS, text)
    assert reason in str(refusal.value)


@pytest.mark.parametrize("text", ["", ",", "pear", "12h 1", "to 4", "4 to", "4 f 3", "e 1"])
def test_what_is_not_understood_is_shown_the_forms(text):
    with pytest.raises(NotUnderstood, match="where from, then where to"):
        read_moves(ALLEYS, text)


@pytest.mark.parametrize("text", ["4 9", "9 1", "0 f"])
def test_a_row_that_does_not_exist_is_told_the_rows(text):
    with pytest.raises(NotUnderstood, match="The rows are 1 to 8"):
        read_moves(ALLEYS, text)


def test_text_that_reads_two_ways_is_played_only_if_one_move_is_meant():
    assert plays(table("5H", "6C", "KS", "KS", "9D"), "5h") == "1 2"
    assert plays(table("5H 9D", "6C", "KS", "KS", "AD"), "5h") == "5 f"
    assert plays(table("KS", "KS", "KS", "KS", "5H", home=(4, 0, 0, 0)), "5h") == "5 f"
    with pytest.raises(Ambiguous) as asked:
        read_moves(table("5H", "6C", "KS", "KS", "AD"), "5h")
    assert set(asked.value.readings) == {"1 2", "5 f"}


def test_a_source_alone_prefers_home_counts_empty_rows_as_one_and_otherwise_asks():
    assert plays(table("AH", "2C", ""), "1") == "1 f"
    assert plays(table("9S 6C 5H", "", ""), "1") == "1 2"
    with pytest.raises(Ambiguous, match=r"onto 6♣ in row 2 \(1 2\) or 5♥ into empty row 3"):
        read_moves(table("9S 5H", "6C", ""), "1")


def test_a_later_move_does_not_settle_a_destination_that_was_left_open():
    with pytest.raises(Ambiguous, match="Move 1"):
        read_moves(ALLEYS, "2; 1 6")


def test_cards_between_commas_are_a_list_even_if_one_fits_on_the_next():
    assert plays(table("AH", "2H"), "ah, 2h") == "1 f, 2 f"


def test_a_bare_comma_can_join_two_cards():
    assert plays(table("5C", "6H"), "5c,6h") == "1 2"


def test_reading_stops_at_the_first_move_that_fails():
    reading, refusal = read_while_legal(ALLEYS, "4 f, 3 f, 8 1, 1 6")
    assert write_moves(reading.moves) == "4 f, 3 f"
    assert str(refusal).startswith("Move 3")


def test_moves_are_split_without_a_table():
    assert split_moves("4F 3-f, 27; 6♥ on 7s, 5h") == ["4f", "3 f", "27", "6♥ to 7s", "5h"]


def test_the_limit_on_one_command():
    assert len(read_moves(ALLEYS, "21 " + "17 71 " * 999 + "   ").moves) == 1999
    with pytest.raises(OverLimit, match="6,000"):
        read_moves(ALLEYS, " " * 5998 + "4 f")


@pytest.mark.parametrize(
    "text",
    [
        "1. 4 f, 3 f, 2 7, 5 1, 1 5",
        "  1. 4 f, 3 f, 2 7, 5 1\n  5. 1 5",
        "```\n  1. 4 f, 3 f, 2 7, 5 1\n  5. 1 5\n```",
        "/move 1. 4 f, 3 f, 2 7, 5 1   5. 1 5",
        " 97. 4 f, 3 f, 2 7, 5 1 101. 1 5",
        "1) 4 f 2) 3 f 3) 2 7, 4) 5 1; 5) 1 5.",
        "1. 4 f. 2. 3 f. 3. 2 7.\n4. 5 1. 5. 1 5.",
    ],
)
def test_a_numbered_list_is_read_without_its_numbers(text):
    assert split_moves(text) == ["4 f", "3 f", "2 7", "5 1", "1 5"]


@pytest.mark.parametrize("mark", [". ", ".", ".\n", "... ", "! ", *"。｡۔।።．、，،؛；！"])
def test_any_keyboards_punctuation_ends_a_move(mark):
    assert plays(ALLEYS, f"2 7{mark}4 f{mark}3 f{mark}") == "2 7, 4 f, 3 f"


@pytest.mark.parametrize(
    "text", ["1.5", "١٫٥", "１。５", "4 f, 1.6", "1.ah", "1. 2 7. 3 f", "51. 27. 3 f"]
)
def test_a_full_stop_that_may_belong_to_a_number_is_not_guessed_at(text):
    with pytest.raises(NotUnderstood):
        read_moves(ALLEYS, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5с 1", "“с” is Cyrillic, not Latin"),
        ("4 а", "“а” is Cyrillic, not Latin"),
        ("4 f, Αd", "“Α” is Greek, not Latin"),
        ("4 ب", "“ب” is not a Latin letter"),
    ],
)
def test_a_letter_of_another_alphabet_is_named(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        read_moves(ALLEYS, text)


def test_where_only_a_king_fills_a_row_its_run_goes_with_it():
    position = table("2H KS QS", "", variant=EIGHT_OFF)
    assert plays(position, "1 2") == plays(position, "1 e") == "1 c1, 1 2, c1 2"
    with pytest.raises(Illegal, match="Only a king"):
        read_moves(table("2H QS JS", "", variant=EIGHT_OFF), "1 2")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("8b", "standard notation. Write 8 c2 instead"),
        ("4f 1c k7", "standard notation. Write c8 7 instead"),
        ("bh", "standard notation. Write c2 f instead"),
        ("13v3", "standard notation. Write 1 3 instead"),
        ("Move a card from stack 7 to freecell 1", "from 0.*write 8 c2 for"),
        ("Move a card from freecell 0 to the foundations", "from 0.*write c1 f for"),
    ],
)
def test_freecell_solvers_moves_are_named_and_translated(text, advice):
    with pytest.raises(NotUnderstood, match=f"Freecell Solver's.*{advice}"):
        read_moves(CELLS, text)


def refused(position, text, **options):
    with pytest.raises(Refusal) as refusal:
        read_moves(position, text, **options)
    return str(refusal.value)


@pytest.mark.parametrize("text", ["4 f, 8 1", "8 1, 4 f", "4f 81", "4 f, pear", "2; 1 6"])
def test_a_refused_list_says_that_nothing_was_played(text):
    assert refused(ALLEYS, text).endswith(" Nothing was played.")


@pytest.mark.parametrize("text", ["8 1", "1, 4", "pear", "2"])
def test_one_refused_move_does_not(text):
    assert "Nothing" not in refused(ALLEYS, text)


def test_auto_play_is_blamed_only_where_it_would_have_made_the_move_legal():
    position = table("AH 5S", "6C", "2H", "9D")
    assert "Auto-play waits" in refused(position, "1 2, 3 f", autoplay=True)
    assert "Auto-play waits" in refused(position, "1 2, 4 1", autoplay=True)
    assert "Auto-play" not in refused(position, "1 2, 3 f")
    assert "Auto-play" not in refused(position, "1 2, 4 f", autoplay=True)
    assert "Auto-play" not in refused(table("AH", "2H"), "2 f, 1 f", autoplay=True)
    assert str(read_while_legal(position, "1 2, 3 f")[1]).endswith("needs A♥.")


@pytest.mark.parametrize("text", ["27. 3 f", "4. 3 f", "27. 3 f. 4 f"])
def test_a_lone_number_that_could_be_a_move_is_not_dropped(text):
    with pytest.raises(NotUnderstood, match="could be a move or the number of a line"):
        read_moves(ALLEYS, text)
