"""Presses are written into ids and read back, and nothing else is read as one."""

from datetime import date
from enum import StrEnum
from importlib import import_module
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.deals import LAST_DEAL
from bot.engine.variants import CITADEL, VARIANTS, Variant
from bot.features import FEATURES
from bot.model.games import GameVersion
from cogs import EXTENSIONS
from cogs.ui import press as press_module
from cogs.ui.press import LONGEST_ID, Press, UnknownButton, declared_kinds, read_press
from cogs.ui.presses import ByName, Choose, InPublic, NewGame, Nothing, OpenLesson, SameDeal, Undo

LARGEST_ID, LARGEST_COUNT = 2**63 - 1, 2**31 - 1
LONGEST_TEXT = 32  # as long as a name on Discord, and longer than any move, key or tag
SEEN = GameVersion(7, 3)


def every_kind():
    for extension in EXTENSIONS:
        import_module(extension)
    return declared_kinds()


def largest(type_):
    """The value of a type that takes the most characters to write."""
    origin, arguments = get_origin(type_), get_args(type_)
    if origin in (Union, UnionType):
        return largest(next(each for each in arguments if each is not NoneType))
    if type_ is press_module.ModeName:
        return max((mode.name for kind in FEATURES for mode in kind.modes), key=len)
    if origin is Annotated:
        return arguments[1][-1] if arguments[0] is int else largest(str)
    if origin is Literal or issubclass(type_, StrEnum):
        return max(arguments or type_, key=lambda value: len(str(value)))
    if type_ is Press:
        return at_its_largest(NewGame)
    return {
        str: "♥" * LONGEST_TEXT,
        bool: True,
        date: date.max,
        GameVersion: GameVersion(LARGEST_ID, LARGEST_COUNT),
        Variant: VARIANTS[max(VARIANTS, key=len)],
    }[type_]


def at_its_largest(kind):
    return kind(*map(largest, kind.field_types.values()))


def test_every_kind_at_its_largest_fits_an_id_and_is_read_back():
    kinds = every_kind()
    assert len(kinds) > 30
    for press in map(at_its_largest, kinds):
        assert len(press.id) <= LONGEST_ID, press
        assert read_press(press.id) == press


def test_every_way_to_give_a_game_up_fits_inside_a_public_request():
    kinds = [kind for kind in every_kind() if "replacing" in kind.field_types]
    assert SameDeal in kinds
    for kind in kinds:
        press = InPublic(at_its_largest(kind))
        assert read_press(press.id) == press


@pytest.mark.parametrize(
    ("press", "written"),
    [
        (Undo(SEEN), "a1:undo:7:3"),
        (Choose(SEEN, "ADAD>home"), "a1:do:7:3:ADAD>home"),
        (NewGame(), "a1:new::::solo:"),
        (NewGame(CITADEL, 5, mode="plan", replacing=9), "a1:new:citadel:5::plan:9"),
        (OpenLesson(), "a1:learn:"),
        (Nothing("a::b:"), "a1:-:a::b:"),
        (ByName(InPublic(SameDeal(7))), "a1:named:pub:deal:7:"),
    ],
)
def test_ids_keep_their_written_form(press, written):
    assert press.id == written
    assert read_press(written) == press


def test_two_kinds_cannot_share_a_verb():
    with pytest.raises(TypeError, match="same verb, 'undo'"):

        class Knock(Press, verb="undo"):
            pass

    assert type(read_press("a1:undo:7:3")) is Undo


def test_a_kind_whose_module_is_run_again_takes_its_own_place(monkeypatch):
    monkeypatch.setattr(press_module, "_BY_VERB", {})
    for _ in range(2):

        class Knock(Press, verb="knock"):
            pass

    assert declared_kinds() == [Knock]


@pytest.mark.parametrize(
    "custom_id",
    [
        *("", ":", ":::", "a1", "a1:", "undo", "a0:undo:7:3", "A1:undo:7:3", "a1:dance:7:3"),
        *("a1:undo", "a1:undo:7", "a1:undo:7:", "a1:undo:7:3:", "a1:undo:7:3:1", "a1:learn"),
        *(f"a1:undo:7:{number}" for number in ("-1", "+1", " 1", "1_0", "1.0", "²", "٣", 2**31)),
        *(f"a1:undo:{2**63}:0", "a1:new::0::0:", f"a1:new::{LAST_DEAL + 1}::0:"),
        *("a1:new:spider:::0:", "a1:new:::brutal:0:"),
        *("a1:tap:7:3:9", "a1:do:7:3", "a1:do:7:3:finish:hint", "a1:named", "a1:named:dance"),
        pytest.param("a1:" + "pub:" * 5000 + "cancel", id="nested without end"),
        pytest.param("a1:review:" + "9" * 5000, id="a number without end"),
    ],
)
def test_a_malformed_id_is_unknown(custom_id):
    with pytest.raises(UnknownButton):
        read_press(custom_id)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data())
def test_any_id_is_either_unknown_or_a_press_that_can_be_written_again(data):
    verbs = st.sampled_from(sorted(kind.verb for kind in every_kind()))
    parts = st.lists(st.sampled_from(["", "0", "1", "citadel"]) | verbs | st.text(), max_size=6)
    try:
        press = read_press(":".join(["a1", data.draw(verbs), *data.draw(parts)]))
    except UnknownButton:
        return
    assert read_press(press.id) == press


@pytest.mark.parametrize(
    ("custom_id", "game_id", "command"),
    [
        ("a1:undo:7:3:extra", 7, "table"),
        ("a0:review:7", 7, "review"),
        ("a1:new:spider", None, "new"),
        (f"a1:dance:{2**63}", None, "help"),
        ("a1:dance:²", None, "help"),
        ("", None, "help"),
    ],
)
def test_an_unknown_id_still_tells_its_game_and_its_command(custom_id, game_id, command):
    unknown = UnknownButton(custom_id)
    assert (unknown.game_id, unknown.command) == (game_id, command)
