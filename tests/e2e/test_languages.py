"""Whose language each message is in, on the real process."""

import re

from bot.engine.variants import DEFAULT_VARIANT
from bot.i18n import gettext, speaking
from bot.languages import language
from bot.model.findings import Difficulty
from bot.solver.shipped import shipped_deals
from cogs.account import SetLanguage
from cogs.ui.languages import AUTOMATIC
from tests.e2e.channel import change, public, settled_table
from tests.e2e.evening import evening_zone
from tests.e2e.host import choices, opened
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import DEAL
from tests.fresh_deals import stock
from tests.standin.records import nodes

JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
NO_PAUSES = {f"cogs.{each}._SECONDS_BETWEEN_EDITS": 0 for each in ("daily.post", "race.couriers")}
POST = "Solitaire with every card face up: three quick puzzles and one deal, scored out of 100."


def said(code, message, **values):
    with speaking(language(code)):
        translated = gettext(message, **values)
    assert code == "en" or translated != message
    return translated


def has(message, code, label):
    return said(code, label) in [each["label"] for each in message.controls.values()]


async def test_a_players_own_answers_and_reminder_and_the_commands(host):
    ann = host.user("ann", locale="pt-BR")
    assert has((await host.slash(ann, "new", deal=DEAL)).message, "pt_BR", "Hint")
    for locale, code in (("es-419", "es"), ("ko", "en")):
        assert has((await host.slash(host.user(ann, locale=locale), "table")).message, code, "Hint")

    settings = (await host.slash(ann, "settings", language="ja")).message
    assert has(settings, "ja", "automatic")
    assert has((await host.slash(ann, "table")).message, "ja", "Hint")
    await host.press(ann, settings, SetLanguage(AUTOMATIC).id)
    assert has(settings, "pt_BR", "automatic")

    await host.slash(host.user("mod", admin=True), "setup", timezone=evening_zone())
    await host.slash(ann, "settings", remind=True)
    await host.slash(host.user(ann, locale="ru"), "move", "zz")
    await host.stop()
    assert not host.posts
    await change(
        host, "UPDATE members SET active_at = active_at - 3600", "UPDATE outbox SET due_at = 0"
    )
    await host.start()
    await host.until(lambda: host.posts)
    assert has(host.posts[0].message, "ru", "Stop reminders")
    assert host.log.isascii()

    for command in host.commands[None]:
        assert {"de", "es-419", "es-ES", "fr", "ja", "pt-BR", "ru"} == set(
            command["description_localizations"]
        )
        named = [node for node in nodes(command) if "description" in node]
        assert not [node for node in named if node.get("name_localizations")]


async def test_what_belongs_to_a_channel(idle_host, monkeypatch):
    host = idle_host
    community = await host.add_server()
    community.community_locale = "fr"
    async with opened(host.location) as database:
        await stock(database, shipped_deals(DEFAULT_VARIANT, Difficulty.GENTLE)[:8])
    await start_unhurried(host, monkeypatch, NO_PAUSES)

    places = []
    for server, chosen, code in (
        (host.server, None, "de"),
        (community, None, "fr"),
        (await host.add_server(), "es", "es"),
    ):
        channels = [await host.add_channel(server) for _ in range(3)]
        at_post, at_table, at_race = (
            host.user("ann", admin=True, locale="de", channel_id=each) for each in channels
        )
        chosen = {"language": chosen} if chosen else {}
        await host.slash(at_post, "setup", hour=0, difficulty="gentle", **chosen)
        await host.slash(at_race, "race", difficulty="gentle")
        await host.slash(at_table, "together", deal=DEAL)
        places.append((code, *channels))
    await host.until(lambda: len(host.posts) == len(places))
    await host.stop()
    await host.start()

    for number, (code, post_id, table_id, race_id) in enumerate(places):
        taro = host.user(f"taro{number}", locale="ja", channel_id=table_id)
        table = await settled_table(host, table_id)
        assert has(table, code, "End table")
        await host.slash(taro, "together")
        table = await settled_table(host, table_id)
        await host.press(taro, table, choices(table)[0])
        assert has(table, code, "End table")
        assert not JAPANESE.search(table.text)
        refusal = (await host.slash(taro, "move", "zz")).message
        assert refusal.ephemeral
        assert JAPANESE.search(refusal.content)

        (board,), (post,) = public(host, race_id), public(host, post_id)
        assert has((await host.tap(taro, board, said(code, "Join"))).message, "ja", "More…")
        await host.until(lambda: taro.name in board.text)  # noqa: B023
        assert has(board, code, "Join")
        assert not JAPANESE.search(board.text)

        daily = (await host.tap(taro, post, said(code, "Deal"))).message
        await host.press(taro, daily, choices(daily)[0])
        await host.until(lambda: taro.name in post.content)  # noqa: B023
        assert said(code, POST) in post.content
