"""A week's recap as a picture and as text."""

from dataclasses import replace

import pytest

from bot.modes.daily import recap_picture
from bot.modes.daily.ranking_values import Score, Standing
from bot.modes.daily.recaps import Recap
from bot.modes.daily.store.recaps import Award
from cogs.daily.recap_message import recap_reply
from tests.store.samples import DAILY


def recap(*podium, **fields):
    """Each on the podium is a place and a name. Hidden plays in private."""
    standings = tuple(
        Standing(place, 1, name, Score(100 - place, 1, 0), 0, None, 1, name == "Hidden")
        for place, name in podium
    )
    usernames = tuple(f"{name.lower() if name.isascii() else 'user'}.1" for _, name in podium)
    return replace(Recap(DAILY.day, 9, standings, usernames, 0, None, None, None), **fields)


@pytest.fixture
def drawn(monkeypatch):
    """Each text that is written on a picture."""
    texts, write = [], recap_picture.write

    def recording_write(canvas, text, *how, **options):
        texts.append(text)
        return write(canvas, text, *how, **options)

    monkeypatch.setattr(recap_picture, "write", recording_write)
    return texts


def test_the_picture_and_the_text_say_the_same_and_name_no_private_player(drawn):
    awards = {"improved": Award("Cy", "cy", 40), "streak": Award("Дмитрий", "", 12)}
    week = recap((1, "Hidden"), (2, "김민수"), (3, "Alexander Hamilton"), **awards)
    reply, text = recap_reply(week), recap_reply(week, can_attach=False).text
    assert reply.text.endswith("Champion: *a private player*")
    for told in (text, reply.attachment.alt_text):
        assert told.replace("\\#", "#").splitlines()[-5:] == [
            "#1 A private player",
            "#2 김민수 · 98 points",
            "#3 Alexander Hamilton · 97 points",
            "Most improved · Cy · +40",
            "Longest streak · Дмитрий · 12 days",
        ]
    assert {"user.1", "98 points", "Alexander", "Hamilton", "+40", "Дмитрий"} <= set(drawn)
    assert not [each for each in drawn if "hidden" in each.lower() or "99" in each]


def test_a_tie_that_outgrows_the_podium_leaves_nobody_out(drawn):
    reply = recap_reply(recap(*((1, name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")), unnamed=2))
    assert reply.text.endswith("Champions: Ann, Bob, Cy, Di, Ed and 2 more")
    assert drawn[-3:] == ["Also #1", "and 2 more", "Di, Ed"]


def test_a_week_whose_results_are_all_gone_has_no_picture():
    reply = recap_reply(recap())
    assert (reply.text.endswith("No results."), reply.attachment) == (True, None)
