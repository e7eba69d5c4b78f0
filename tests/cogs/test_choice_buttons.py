"""Every play has one control, which names it and plays it in one press."""

from dataclasses import replace

import pytest

from bot.engine.cards import DECK
from bot.engine.game import Game
from bot.engine.plays import all_plays
from bot.engine.position import HOME, write_moves
from bot.engine.variants import VARIANTS
from bot.model.players import Caller, Preferences
from bot.modes.learn.syllabus import LESSONS
from bot.presentation.table import Wording
from bot.service.solo import SoloMode
from cogs.ui.buttons import BLUE, GREEN, PER_MENU, PER_ROW, Menu
from cogs.ui.press import read_press
from cogs.ui.table_message import TableMessage
from tests.cogs.club import buttons, labels
from tests.players import winning_line
from tests.presentation.views import view_of
from tests.tables import table, wander

LONG_RUN = "2D KH QC JH TC 9H 8C 7H 6C 5H 4C 3H 2C AS"


def whole(*rows):
    """A table of these rows, with the rest of the pack under the last one's cards."""
    named = " ".join(rows).split()
    rest = [card.code for card in DECK if card.code not in named]
    return table(*rows[:-1], " ".join([*rest, rows[-1]]))


def solo(position):
    view = view_of(Game.from_history(position))
    return SoloMode(
        view.record,
        replace(view.seat, slot=SoloMode.slot, preferences=Preferences(autoplay=False)),
        30,
    )


def rows_of(mode):
    return TableMessage(Wording(mode.view()), True, None).rows()


def controls(rows):
    return [each for row in rows for each in (row.options if isinstance(row, Menu) else row)]


def name_of(play):
    cards = "…".join(dict.fromkeys(map(str, (play.cards[0], play.cards[-1]))))
    if play.target == HOME:
        return f"{cards} home"
    if play.onto:
        return f"{cards} on {play.onto}"
    return f"{cards} to cell" if play.target.kind == "cell" else f"{cards} to row {play.target}"


def only_changes_rows(position, play):
    between_rows = play.source.kind == play.target.kind == "row"
    return between_rows and not play.onto and play.cards == position.cards_at(play.source)


def assert_one_control_for_each_play(position):
    mode = solo(position)
    rows = rows_of(mode)
    offered = controls(rows[:-1])
    assert len(rows) <= 5
    for row in rows:
        assert len(controls([row])) <= (PER_MENU if isinstance(row, Menu) else PER_ROW)
    assert len({each.custom_id for each in offered}) == len(offered)
    plays = [play for play in all_plays(position) if not only_changes_rows(position, play)]
    for play in plays:
        (control,) = [each for each in offered if each.label == name_of(play)]
        after, _ = mode.choose(read_press(control.custom_id).key)
        assert after.record.game.position == position.after(*play.moves(position))
        assert control.style is BLUE
    others = {each.label for each in offered} - set(map(name_of, plays))
    assert all(label.startswith(("All ", "Finish")) or "–" in label for label in others)
    return len(plays)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_play_has_one_control_that_names_it_and_plays_it(variant):
    positions = [position for seed in range(1, 6) for position, _ in wander(variant, seed, 15)]
    assert sum(map(assert_one_control_for_each_play, positions)) > 50


def test_every_length_of_the_longest_run_has_a_button_into_an_empty_row():
    position = whole(LONG_RUN, "", "", "", "", "", "KD", "KS")
    assert_one_control_for_each_play(position)
    offered = controls(rows_of(solo(position)))
    assert sum(each.label.endswith("A♠ to row 2") for each in offered) == 13


def test_more_than_twenty_plays_go_on_in_a_menu():
    position = whole(LONG_RUN, "", "", "", "KS 5S 4S 3S", "KD 5D 4D 3D", "QD 9S 8S 7S", "QS 2H")
    assert assert_one_control_for_each_play(position) > 20
    assert isinstance(rows_of(solo(position))[-2], Menu)


@pytest.mark.parametrize(("label", "home"), [("A♥–3♥ home", 3), ("All home (5)", 5)])
def test_a_chain_or_all_that_can_go_are_sent_home_by_one_button(label, home):
    mode = solo(table("KH 3H 2H AH", "KD 2D AD"))
    (button,) = [each for each in controls(rows_of(mode)) if each.label == label]
    game = mode.choose(read_press(button.custom_id).key)[0].record.game
    assert (game.position.cards_home, game.move_count, len(game.turns)) == (home, home, 1)


async def test_a_pick_from_the_menu_is_played(club, monkeypatch):
    monkeypatch.setattr("cogs.ui.choice_buttons._ROWS", 1)
    shown = (await club.slash("new", deal="100024")).response
    assert "menu" in buttons(shown)["5♠ on 6♣"]
    await club.press(shown, "5♠ on 6♣")
    assert "5♠ onto 6♣ in row 7." in shown.content


async def test_finish_wins_in_one_press_and_is_no_help(club):
    await club.slash("settings", autoplay=False)
    await club.slash("new", deal="100024")
    line = winning_line((await club.stored()).position)
    shown = (await club.slash("move", move=write_moves(line[:-3]))).response
    assert (labels(shown)[0][0], buttons(shown)["Finish"]["style"]) == ("Finish", GREEN.value)
    await club.press(shown, "Finish")
    assert f"You won in {len(line)} moves" in shown.content
    assert not (await club.stored()).record.result.assisted


async def test_puzzles_and_lessons_offer_single_cards_only(club):
    tempting = table("KH 3H 2H AH", "KD 2D AD", "9C 8C 7C", "")
    for command, options in (("puzzle", {}), ("learn", {"lesson": LESSONS[0].key})):
        await club.slash(command, **options)
        mode = await club.service.moves.games.get(Caller(club.ann.id, ""))
        mode = replace(mode, record=replace(mode.record, game=Game.from_history(tempting)))
        assert set(mode.choices()) == {
            play
            for play in all_plays(tempting)
            if len(play.cards) == 1 and not only_changes_rows(tempting, play)
        }
