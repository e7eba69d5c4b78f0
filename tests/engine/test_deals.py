import pytest

from bot.engine.board import write_board
from bot.engine.deals import LAST_DEAL, deal, read_deal_number
from bot.engine.errors import NotUnderstood
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, VARIANTS


@pytest.mark.parametrize(
    ("variant", "number", "first_lines"),
    [
        ("streets-and-alleys", 1, ["H-0 C-0 D-0 S-0", "JD KD 2S 4C 3S 6D 6S"]),
        ("streets-and-alleys", 32000, ["H-0 C-0 D-0 S-0", "7S JC 4H 6H AH 6C 7C"]),
        ("streets-and-alleys", 100024, ["H-0 C-0 D-0 S-0", "2H KD 8S 5H 2C 9C 6H"]),
        ("beleaguered-castle", 2, ["H-A C-A D-A S-A", "QD 4D TD 7S TC 3D"]),
        ("citadel", 1, ["H-2 C-2 D-3 S-4", "JD KD KS QH 8H 6C", "KC 9D 4H"]),
        ("eight-off", 1, ["H-0 C-0 D-0 S-0", "6S - 9C - 2H - 6H -", "JD KD 2S 4C 3S 6D"]),
    ],
)
def test_deals_are_those_of_pysolfc(variant, number, first_lines):
    lines = write_board(deal(VARIANTS[variant], number)).splitlines()
    assert [line.partition(": ")[2] for line in lines[: len(first_lines)]] == first_lines


def test_a_citadel_row_can_start_empty():
    assert deal(CITADEL, 12322).rows[6] == ()


def test_numbers_past_64_bits_are_not_folded():
    assert deal(DEFAULT_VARIANT, LAST_DEAL) != deal(DEFAULT_VARIANT, LAST_DEAL % 2**64)


@pytest.mark.parametrize(
    "text", ["100024", " #100024 ", "100,024", "100 024", "１０００２４", "0100024"]
)
def test_deal_numbers_as_people_write_them(text):
    assert read_deal_number(text) == 100024


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0",
        "-3",
        "1.5",
        "1,5",
        "١٫٥",
        "１。５",
        "12 34",
        "ten",
        "1..100",
        "ms0",
        "9" * 21,
        "9" * 6000,
    ],
)
def test_what_is_no_deal_number(text):
    with pytest.raises(NotUnderstood, match="Deals run from 1 to"):
        read_deal_number(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(("ms24", 24), ("#MS 24", 24), ("ms31999", 31999), ("1.000.000", 10**6)),
        *(("1_000", 1000), ("1,00,024", 100024), ("12345-67890", 1234567890), ("24L", 24)),
    ],
)
def test_deal_numbers_as_pysolfc_reads_them(text, number):
    assert read_deal_number(text) == number


@pytest.mark.parametrize(
    "text", ["١٠٠٬٠٢٤", "\u200f۱۰۰،۰۲۴", "१,००,०२४।", "１００、０２４。", "№ 100024", "«100’024»"]
)
def test_deal_numbers_from_any_keyboard(text):
    assert read_deal_number(text) == 100024


def test_a_look_alike_letter_in_a_deal_number_is_named():
    with pytest.raises(NotUnderstood, match="“О” is Cyrillic"):
        read_deal_number("1О24")


def test_a_microsoft_deal_with_another_layout_is_refused():
    with pytest.raises(NotUnderstood, match=r"Microsoft FreeCell.*Deal 32000 has another layout"):
        read_deal_number("ms32000")
