"""A tour of every command and button, on the real process."""

import time
from importlib import import_module
from itertools import chain

from benchmarks.clubs import FIRST_PLAYER, name_of, store_clubs
from bot.engine.variants import CITADEL
from bot.model.findings import Difficulty
from bot.modes.daily import calendar
from bot.modes.daily.ranking_values import Period, Score
from bot.modes.daily.store.standings import Ranking
from bot.solver.shipped import shipped_deals
from cogs import EXTENSIONS
from cogs.ui.press import declared_kinds, read_press
from cogs.ui.presses import ByName, InPublic, Nothing
from tests.e2e.host import Host, opened
from tests.e2e.winning import DEAL, WRITTEN
from tests.fresh_deals import stock
from tests.players import LOSING
from tests.standin import MANAGE_ROLES, USUAL, Reply, Role, User

_ANY_LABEL = ""
_ROLE_OPTIONS = ("champion_role", "ping_role")


class WrongTurn(Exception):
    """The bot did not answer as the tour expects."""


class Visit:
    """One round in one process: two regulars and a newcomer, in a channel of their own."""

    locale = "en-US"

    def __init__(self, host: Host, users: dict[str, User]) -> None:
        self.host, self.users = host, users
        self.last: Reply | None = None

    @classmethod
    async def begin(cls, host: Host, number: int) -> "Visit":
        channel, first = await host.add_channel(), FIRST_PLAYER + 2 * number
        users = {
            role: User(name_of(id), str(id), admin=role == "bob", channel_id=channel)
            for id, role in enumerate(("ann", "bob"), first)
        }
        _role(host, "admins").holders.add(users["bob"].id)
        await _make_champion(host, first, lead=1000 * (1 + number))
        founder = User("founder", admin=True, server=await host.add_server())
        users["founder"] = founder
        return cls(host, {role: host.user(user, locale=cls.locale) for role, user in users.items()})

    def begins(self, label: str, english: str) -> bool:
        """Whether a label begins with what the tour calls it."""
        return label.startswith(english)

    async def take(self, step) -> str:
        """Return the name of a step's command or button. A refusal would leave that untried."""
        name = await step(self)
        answers = (line for line in self.host.log.splitlines() if " user=" in line)
        if refusals := [line for line in answers if not (" ok " in line or " WouldName " in line)]:
            raise WrongTurn(f"{refusals[0]}\n{self.last.text}")
        return name

    async def slash(self, who: str, name: str, **options) -> str:
        self.last = await self.host.slash(self.users[who], name, **options)
        return f"/{name}"

    async def suggest(self, who: str, name: str, option: str, typed: str) -> str:
        self.last = await self.host.autocomplete(self.users[who], name, option, typed)
        return f"/{name}, suggesting"

    async def press(self, who: str, label: str) -> str:
        user = self.users[who]
        try:
            await self.host.until(lambda: self._button(user, label), 30)
        except TimeoutError:
            raise WrongTurn(f"No button {label!r} after: {self.last.text}") from None
        message, custom_id = self._button(user, label)
        self.last = await self.host.press(user, message, custom_id)
        return _press_name(custom_id)

    async def pick(self, who: str, member: str) -> str:
        message = self.last.source
        custom_id = message.pickers[0]["custom_id"]
        self.last = await self.host.pick(self.users[who], message, self.users[member])
        return _press_name(custom_id)

    async def submit(self, text: str) -> str:
        custom_id = self.last.modal["custom_id"]
        self.last = await self.host.submit_modal(self.last, text)
        return _press_name(custom_id)

    def _button(self, user: User, label: str):
        """The first whose label begins so: in the last answer, or else in the newest message."""
        answer = (*self.last.followups, self.last.original, self.last.source)
        messages = chain(filter(None, answer), reversed(self.host.messages.values()))
        found = (
            (message, custom_id)
            for message in messages
            if message.id in self.host.messages and message.viewer in (None, user.id)
            for custom_id, button in message.controls.items()
            if self.begins(button["label"], label) and not button.get("disabled")
        )
        return next(found, None)


async def furnish(host: Host, games: int, visits: int) -> None:
    """Give a host whose bot has yet to start its past, its roles, and the deals for its races."""
    store_clubs(host.location, games, int(host.guild_id), int(host.channel_id))
    await _add_roles(host)
    async with opened(host.location) as database:
        # Or the times of a tournament and its rematch would be those of drawing deals.
        deals = shipped_deals(CITADEL, Difficulty.GENTLE)[: 4 * visits]
        await stock(database, deals, variant=CITADEL)


async def _add_roles(host: Host) -> None:
    await host.set_bot_permissions(USUAL | MANAGE_ROLES)
    await host.add_role("admins", position=2, permissions=MANAGE_ROLES)
    for option in _ROLE_OPTIONS:
        await host.add_role(option, mentionable=True)


async def _make_champion(host: Host, player_id: int, lead: int) -> None:
    """Put a regular first in last week's ranking, since only a champion is offered the role."""
    sunday = calendar.day_in(Period.LAST_WEEK, calendar.day_at(int(time.time()), "UTC", None))
    week = calendar.period_key(Period.LAST_WEEK, sunday)
    async with opened(host.location) as database, database.write(0) as db:
        await Ranking(db, int(host.guild_id), week).add(player_id, Score(lead, 0, 0), days=0)


def _role(host: Host, name: str) -> Role:
    return next(role for role in host.server.roles.values() if role.name == name)


def _roles_to_set(host: Host) -> dict[str, Role]:
    return {option: _role(host, option) for option in _ROLE_OPTIONS}


def _press_name(custom_id: str) -> str:
    """A press that only carries another is named for the one that it carries."""
    press = read_press(custom_id)
    while isinstance(press, ByName | InPublic):
        press = press.press
    return f"button {type(press).__name__}"


def every_press_name() -> set[str]:
    """It also declares them, so that their ids can be read."""
    for extension in EXTENSIONS:
        import_module(extension)
    kinds = set(declared_kinds()) - {Nothing, ByName, InPublic}
    return {f"button {kind.__name__}" for kind in kinds}


def every_command_name(host: Host) -> set[str]:
    return {f"/{command['name']}" for command in host.commands[None]}


def slash(who, name, **options):
    return [lambda visit: visit.slash(who, name, **options)]


def suggest(who, name, option, typed):
    return [lambda visit: visit.suggest(who, name, option, typed)]


def press(who, *labels):
    return [lambda visit, label=label: visit.press(who, label) for label in labels]


def submit(text):
    return [lambda visit: visit.submit(text)]


TOUR = [
    # A game of one's own, lost and looked back on
    *slash("ann", "new"),
    *slash("ann", "new", difficulty="gentle"),
    *slash("ann", "new", deal=DEAL),
    *suggest("ann", "move", "move", "3"),
    *press("ann", "A♥ home", "More", "Back", "Undo", "Redo", "Type"),
    *submit("3 f"),
    *slash("ann", "move", move="2"),
    *press("ann", "2 7"),
    *slash("ann", "undo"),
    *slash("ann", "redo"),
    *slash("ann", "retry"),
    *slash("ann", "move", move=LOSING),
    *press("ann", "Hint", "Take the hint", "Back to winnable"),
    *slash("ann", "hint"),
    *press("ann", "✓", "Undo"),
    *slash("ann", "table"),
    *slash("ann", "new"),
    *press("ann", "Cancel"),
    *slash("ann", "resign"),
    *press("ann", "Retry"),
    *slash("ann", "move", move=LOSING),
    *slash("ann", "resign"),
    *press("ann", "More"),
    *press("bob", "Play this deal"),
    *press("ann", "Back"),
    *slash("bob", "move", move="3 f"),
    *press("bob", "Review", "Review it"),
    *slash("bob", "move", move=", ".join([WRITTEN[0], *WRITTEN[2:]])),
    *press("bob", "More", "Replay", "Back", "New game"),
    *slash("ann", "replay"),
    *slash("ann", "review"),
    *press("ann", _ANY_LABEL, "◀", "Replay", "Try again"),
    *slash("founder", "help"),
    *press("founder", "New game", "More", "Show the channel"),
    *slash("founder", "new", deal=DEAL),
    *slash("founder", "move", move="3 f"),
    *slash("founder", "new"),
    *press("founder", "Give it up"),
    # Lessons and puzzles
    *slash("ann", "help"),
    *press("ann", "Rules"),
    *slash("ann", "learn"),
    *press("ann", "Give up", "Next lesson"),
    *slash("ann", "puzzle"),
    *slash("ann", "resign"),
    *press("ann", "Next puzzle"),
    *slash("ann", "resign"),
    *press("ann", "More", "Challenge the channel"),
    *press("bob", "Try it"),
    *press("ann", "Back to my game"),
    *slash("ann", "puzzle"),
    *slash("ann", "resume"),
    # A plan
    *slash("bob", "new", deal=DEAL, plan=True),
    *slash("bob", "move", move="3 f"),
    *press("bob", "Edit list"),
    *submit("3 f, 4 f"),
    *press("bob", "Play it"),
    # The daily
    *slash("founder", "daily"),
    *press("founder", "Post it here"),
    *slash("founder", "setup", post=False),
    *press("founder", "Stay in channel", "Hour of the post", "10:00", "Time zone"),
    *submit("Paris"),
    lambda visit: visit.slash("bob", "setup", **_roles_to_set(visit.host)),
    *slash("bob", "setup", hour=0),
    *suggest("bob", "setup", "timezone", "Par"),
    *press("bob", "Watch the winner", "Review my game", "Play yesterday's", "Deal"),
    *press("bob", "Ping me daily"),
    *suggest("ann", "daily", "date", ""),
    *slash("ann", "daily", part="puzzles"),
    *press("ann", "Give up", "Next puzzle", "Give up", "Next puzzle", "Give up", "Share", "Deal"),
    *slash("ann", "daily"),
    *slash("ann", "move", move=", ".join(WRITTEN)),
    *press("ann", "Share", "More", "Copy as text", "Remind me"),
    *press("ann", "Leaderboard", "All time", "Show the channel"),
    *press("bob", "Deal"),
    *slash("bob", "help"),
    *press("bob", "Daily"),
    *press("bob", "Hint", "Take the hint"),
    *slash("bob", "leaderboard"),
    *press("bob", "Moderate", "Remove regular", "Removed results", "Put back", "CSV file"),
    *press("bob", "Ranked results", "regular", "Members out", "regular"),
    lambda visit: visit.pick("bob", "bob"),
    *press("bob", "regular"),
    # A shared table and a race
    *slash("ann", "together", deal=DEAL),
    *press("bob", "A♥ home", "End table", "End the game", "Another deal"),
    *slash("ann", "race", variant=CITADEL.key, deals=2),
    *press("ann", "Join", "More", "Give up", "Next deal", "More", "Give up"),
    *press("bob", "Join", "More", "Give up", "Next deal", "More", "Give up"),
    *press("ann", "Close race", "My game", "Rematch"),
    *press("bob", "Close race", "Call it off"),
    # A player's record
    *slash("ann", "stats"),
    *press("ann", "Show to the channel"),
    lambda visit: visit.slash("bob", "stats", player=visit.users["ann"]),
    *press("bob", "Show to the channel"),
    *slash("bob", "history"),
    *press("bob", "Next", "Previous"),
    *slash("ann", "history"),
    *press("ann", "Export", "Review"),
    *slash("ann", "settings"),
    *press("ann", "automatic", "Private"),
    *slash("ann", "daily"),
    *press("ann", "Take the role"),
    *slash("ann", "race"),
    *press("ann", "Show my name"),
    *slash("ann", "together", deal=DEAL),
    *press("ann", "Show my name"),
    *slash("ann", "forget"),
    *press("ann", "Delete everything"),
]
