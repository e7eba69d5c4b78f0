"""Every command and button in a pseudo-language, played by members with the longest names."""

import re

import pytest

from benchmarks.clubs import GAMES_IN_A_SERVER
from benchmarks.tour import TOUR, Visit, every_command_name, every_press_name, furnish
from bot.i18n import speaking
from bot.languages import codes, own_name
from bot.model.players import Caller
from cogs.daily.recap_message import recap_reply
from cogs.ui.reply import LONGEST_ALT_TEXT
from tests.catalogues import PSEUDO, in_english, write_pseudo_language
from tests.cogs.test_fullest_messages import RECAP
from tests.e2e.evening import evening_zone
from tests.e2e.test_reminders import an_hour_ago
from tests.e2e.unhurried import start_unhurried
from tests.standin import limits
from tests.standin.records import nodes, strings
from tests.whole import Service

SAME_EVERYWHERE = re.compile(
    "|".join(
        (
            r"<[^>]+>|https?://\S+",  # Discord's markup, and links
            r"`[^`\n]+`",  # what is to be typed
            r"regular\d*|founder|Alleys|Test",  # names
            r"UTC|[A-Z][a-z]+/[A-Z][\w/]+",  # time zones
            r"\b[AJQK]\b|\d f\b|\b\d[cdhs]\b",  # cards and moves
            *map(re.escape, map(own_name, (*codes(), PSEUDO))),
        )
    )
)


class PseudoVisit(Visit):
    locale = PSEUDO

    def begins(self, label, english):
        return in_english(label).startswith(english)


@pytest.fixture
def long_names(monkeypatch):
    """Discord allows 32 characters, and an underscore takes two once it is escaped."""
    for module in ("benchmarks.clubs", "benchmarks.tour"):
        monkeypatch.setattr(f"{module}.name_of", lambda player: f"regular{player}".ljust(32, "_"))


@pytest.fixture
def shown(monkeypatch):
    """Every text that the bot gives Discord to show, even for a moment."""
    texts = set()

    def note(check, read):
        checked = getattr(limits, check)
        monkeypatch.setattr(limits, check, lambda sent: (texts.update(read(sent)), checked(sent)))

    def of_message(message):
        yield message.content
        yield from (file.description or "" for file in message.files)
        yield from strings(message.components, "label", "placeholder", "description")

    note("check_message", of_message)
    note(
        "check_modal", lambda modal: strings(modal, "title", "label", "description", "placeholder")
    )
    return texts


async def ask_for_a_reminder(host, solver, language):
    """Have one due as the bot starts, in a server of its own."""
    server = await host.add_server("Test")
    caller = Caller(int(host.user("founder").id), "founder", int(server.id))
    async with Service.open(host.location, solver=solver, clock=an_hour_ago) as service:
        await service.setup.set_up(caller.server_id, timezone=evening_zone())
        await service.players.prefer(caller, remind=True, language=language)


def was_cut(text):
    return len(text) == LONGEST_ALT_TEXT or (len(text) > 1900 and text.rstrip("`\n").endswith("…"))


def latin_words(text):
    return re.findall("[A-Za-z]+", SAME_EVERYWHERE.sub("", text))


def command_texts(host, locale):
    for node in nodes(host.commands[None]):
        key = "description" if "description" in node else "name"
        if "name" in node:
            yield node.get(f"{key}_localizations", {}).get(locale, node[key])


@pytest.mark.usefixtures("long_names")
async def test_every_text_is_translated_and_fits(idle_host, warm_solver, monkeypatch, shown):
    host, presses = idle_host, every_press_name()
    folder = host.folder / "languages"
    folder.mkdir()
    pseudo = write_pseudo_language(folder)
    await furnish(host, GAMES_IN_A_SERVER, visits=1)
    await ask_for_a_reminder(host, warm_solver, PSEUDO)
    await start_unhurried(host, monkeypatch, {"bot.languages.CATALOGUES": folder})

    visit, visited = await PseudoVisit.begin(host, 0), set()
    for step in TOUR:
        visited.add(await visit.take(step))
        shown.update(strings(visit.last.choices, "name"))
    await host.until(lambda: host.dm_channel("founder") in {p.channel_id for p in host.posts})
    shown.update(command_texts(host, PSEUDO))
    with speaking(pseudo):  # which the outbox sends only once a week
        for recap in (recap_reply(RECAP), recap_reply(RECAP, can_attach=False)):
            shown.update([recap.text, recap.attachment.alt_text if recap.attachment else ""])

    assert visited >= presses | every_command_name(host)
    # A table that is already gone may be deleted again, which no player sees.
    assert not [each for each in host.errors if "Unknown Message (DELETE" not in each]
    assert not [in_english(text) for text in shown if was_cut(text)]
    assert not {in_english(text): words for text in shown if (words := latin_words(text))}
