"""The database, the buttons and the commands of the first release work under today's code.

Its fixtures were written by that release's own process, through the stand-in.
"""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.engine.export import read_game
from bot.model.players import Caller
from bot.modes.daily.ranking_values import Period
from tests.e2e.host import button, damage, shows
from tests.e2e.unhurried import start_unhurried
from tests.e2e.winning import DEAL, LABELS, LINE, WRITTEN, after
from tests.standin import Message
from tests.standin.records import EPHEMERAL, Component, snowflake
from tests.whole import Service

FIXTURES = Path(__file__).with_name("fixtures")
BUTTONS = json.loads((FIXTURES / "schema-2-buttons.json").read_text(encoding="utf-8"))
IDS = {"ann": 101, "bob": 102, "cy": 103, "dee": 104, "eve": 105}
TABLES = {"under way": "ann", "win": "bob", "plan": "cy", "set aside": "dee"}
PRIVATE_TABLES = {"daily": "dee", "daily won": "eve"}
OTHER_MESSAGES = {"history": "bob", "question": "dee", "review": "eve", "leaderboard": "eve"}
TIMES = {"games": ("started_at", "ended_at"), "messages": ("token_at",), "dailies": ("closes_at",)}

TEXT, INTEGER, FLAG, USER, CHANNEL = 3, 4, 5, 6, 7
VARIANTS = (TEXT, "streets-and-alleys", "beleaguered-castle", "citadel", "eight-off")
COMMANDS = {  # each option's type, then its choices
    "new": {
        "variant": VARIANTS,
        "deal": (TEXT,),
        "difficulty": (TEXT, "easy", "medium", "hard", "any"),
        "plan": (FLAG,),
    },
    "move": {"move": (TEXT,)},
    "leaderboard": {"period": (TEXT, "today", "yesterday", "week", "month", "all time")},
    "setup": {
        "channel": (CHANNEL,),
        "timezone": (TEXT,),
        "hour": (INTEGER,),
        "variant": VARIANTS,
        "post": (FLAG,),
    },
    "replay": {"line": (TEXT, "my game", "the solver's line")},
    "stats": {"player": (USER,)},
    "settings": dict.fromkeys(("autoplay", "four_colour", "text_table", "private"), (FLAG,)),
    **{name: {} for name in ("table", "undo", "redo", "retry", "resign", "resume", "hint")},
    **{name: {} for name in ("daily", "review", "history", "help", "forget")},
}


class Upgraded:
    """The stand-in as the release left it an hour ago: its database, and its messages."""

    def __init__(self, host):
        self.host, self.pressed = host, set()
        self.users = {name: host.user(name, id=str(id)) for name, id in IDS.items()}
        shutil.copyfile(FIXTURES / "schema-2.sqlite", host.location)
        with closing(sqlite3.connect(host.location)) as db, db:
            (written_at,) = db.execute("SELECT MAX(token_at) FROM messages").fetchone()
            shift = int(time.time()) - 3600 - written_at
            for table, columns in TIMES.items():
                for column in columns:
                    db.execute(f"UPDATE {table} SET {column} = {column} + ?", (shift,))
            db.execute("UPDATE messages SET channel_id = ?", (int(host.channel_id),))
            live = dict(db.execute("SELECT game_id, message_id FROM messages"))
        self.messages = {}
        host.messages.update({str(id): Message(str(id), host.channel_id) for id in live.values()})
        for name, who in (TABLES | PRIVATE_TABLES | OTHER_MESSAGES).items():
            first_id = next(iter(BUTTONS[name].values()))
            id = snowflake() if name in OTHER_MESSAGES else str(live[int(first_id.split(":")[2])])
            row = [
                {"type": Component.BUTTON, "style": 2, "label": label, "custom_id": custom_id}
                for label, custom_id in BUTTONS[name].items()
            ]
            message = Message(id, host.channel_id, content=name)
            message.components = [{"type": Component.ROW, "components": [each]} for each in row]
            if name not in TABLES:
                message.viewer, message.flags = str(IDS[who]), EPHEMERAL
            host.messages[id] = self.messages[name] = message

    async def press(self, name, label, who=None):
        """Press a button by the id that the release gave it, whatever its message shows by now."""
        message, custom_id = self.messages[name], BUTTONS[name][label]
        if custom_id not in message.controls:
            old = {"type": Component.BUTTON, "style": 2, "label": label, "custom_id": custom_id}
            message.components = [{"type": Component.ROW, "components": [old]}]
        self.pressed.add(custom_id.split(":")[1])
        who = who or (TABLES | PRIVATE_TABLES | OTHER_MESSAGES)[name]
        return await self.host.press(self.users[who], message, custom_id)


async def test_a_game_that_the_release_began_is_won_by_commands_and_by_buttons(idle_host):
    host, old = idle_host, Upgraded(idle_host)
    ann, first = old.users["ann"], old.messages["under way"]
    await host.start()

    await old.press("under way", "Redo")
    assert shows(first, after(11))
    for count in range(12, 50):
        table = (await host.slash(ann, "move", WRITTEN[count - 1])).message
        assert shows(table, after(count))
    for count, label in enumerate(LABELS[49:], 50):
        await host.tap(ann, table, label)
        assert shows(table, after(count))

    assert "You won in 87 moves, level with par" in table.content
    assert "1 game, 1 win" in (await host.slash(ann, "stats")).text
    assert "With no undo: 0" in (await host.slash(ann, "stats")).text
    await host.stop()
    assert first.id not in host.messages
    assert not (host.errors or damage(host.location))


async def test_every_kind_of_released_button_works_or_names_its_command(idle_host, monkeypatch):
    host, old = idle_host, Upgraded(idle_host)
    await start_unhurried(host, monkeypatch)

    async def told(name, label, who=None):
        return (await old.press(name, label, who)).text

    typed = await host.submit_modal(await old.press("under way", "Type…"), "8 f")
    assert "J♠" in typed.text
    assert "Redone: 6♥ to row 3." in await told("under way", "Redo")

    assert "Won in 87 moves" in await told("history", "Review 1")
    (exported,) = (await old.press("history", "Export 1")).message.files
    number, game = read_game(exported.data.decode())
    assert (number, game.moves) == (int(DEAL), LINE)
    assert "87 moves, 52 cards home" in await told("win", "Replay")
    assert "Back to the deal." in await told("win", "Retry")

    assert "3 f\\n4 f" in json.dumps((await old.press("plan", "Edit list…")).modal)
    assert "ran to its end, through 2 moves" in await told("plan", "Play it")
    assert f"**cy** · Streets and Alleys · Deal {DEAL}" in await told("win", "Play this deal", "cy")
    assert "Use /new" in await told("win", "New game", "cy")

    for name, label, offered in (("daily", "⌂ 2♣", "3♣ home"), ("set aside", "3: A♦", "A♦ home")):
        shown = (await old.press(name, label)).message
        assert "nothing was played" in shown.content
        assert button(shown, offered)
    asked = (await old.press("set aside", "Hint")).message
    assert "Hint: " in (await host.tap(old.users["dee"], asked, "Take the hint")).text
    assert "Nothing has changed" in await told("question", "Cancel")
    assert "Use /new" in await told("question", "Give it up")

    assert "The solver's line: 2 of" in await told("review", "Solver's line")
    assert "3 moves, 2 cards home" in await told("review", "Replay")
    assert "Taken back." in await told("review", "Try again from here")
    assert (await host.stored(old.users["eve"])).game.move_count == 2
    shared = (await old.press("daily won", "Share result")).message
    assert "eve" in shared.content
    assert not shared.ephemeral
    assert "Undone: " in await told("daily won", "Undo")
    for name, label in (("daily won", "Leaderboard"), ("leaderboard", "Today")):
        assert "Use /" in await told(name, label)
    board = (await host.slash(old.users["eve"], "leaderboard")).text
    assert board.index("eve") < board.index("dee")

    kinds = {id.split(":")[1] for ids in BUTTONS.values() for id in ids.values()}
    assert old.pressed == kinds
    await host.stop()
    assert not (host.errors or damage(host.location))


async def test_the_released_standings_streaks_and_results_are_whole(idle_host, warm_solver):
    Upgraded(idle_host)
    callers = {name: Caller(id, name, int(idle_host.guild_id)) for name, id in IDS.items()}
    async with Service.open(idle_host.location, solver=warm_solver) as service:
        for period in (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL_TIME):
            board = await service.leaderboards.page(callers["dee"], period)
            rows = [(row.place, row.name, row.streak) for row in board.standings]
            assert rows == [(1, "eve", 1), (2, "dee", 0)]
            scores = [(row.points, row.score.moves) for row in board.standings]
            assert scores == ([(52, 139), (4, 26)] if period.one_day else [(52, 46), (4, 0)])
            assert board.server_streak == 1
        for name, wins in (("ann", 0), ("bob", 1), ("eve", 1)):
            total = (await service.stats.statistics(callers[name])).total
            assert (total.wins, total.clean) == (wins, wins)
        assert (await service.moves.look(callers["dee"])).record.mode == "daily"
        assert (await service.moves.resume(callers["dee"])).position == after(1)


async def test_every_released_command_option_and_choice_is_still_registered(host):
    registered = {command["name"]: command for command in host.commands[None]}
    assert COMMANDS.keys() <= registered.keys()
    for name, released in COMMANDS.items():
        command = registered[name]
        options = {option["name"]: option for option in command["options"]}
        for option, (kind, *values) in released.items():
            offered = {choice["value"] for choice in options[option].get("choices", ())}
            assert options[option]["type"] == kind, (name, option)
            assert set(values) <= offered, (name, option)
            assert bool(values) == bool(offered), (name, option)
        required = [option for option in options if options[option].get("required")]
        assert required == (["move"] if name == "move" else []), name
        where = (command["contexts"], command["integration_types"])
        assert where == (([0], [0]) if name == "setup" else ([0, 1, 2], [0, 1])), name
