"""`StandIn`: what a test calls to run bots and to act as their users."""

import asyncio
import contextlib
import signal
import time
from asyncio.subprocess import Process
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from aiohttp import web

from . import client, payloads, permissions
from .gateway import BAD_TOKEN, Gateway
from .limits import ANSWER_SECONDS, TOKEN, TOKEN_SECONDS
from .process import HOST, Launch
from .records import (
    PATIENCE_SECONDS,
    Answer,
    Component,
    Interaction,
    Json,
    Message,
    Misuse,
    Offline,
    Reply,
    Role,
    Server,
    Thread,
    User,
    possible,
    snowflake,
)
from .rest import Fault, Rest
from .routes import Routes
from .usage import Usage, usage_of
from .world import World

IDENTIFY_SECONDS = 5  # discord.py's pause between shards


class StandIn:
    def __init__(
        self,
        *,
        shards: int = 1,
        compress: bool = True,
        settle: float = 0.05,
        lag: float = 0.0,
        update_wait: float = 1.0,
        answer_seconds: float = ANSWER_SECONDS,
        history: int | None = None,
        keep_files: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """
        settle: the quiet seconds that end an interaction, to catch what follows the answer.
        lag: the delay before each REST request is handled.
        update_wait: how long to wait for an edit after a deferred update, which may never come.
        answer_seconds: the time allowed for the first answer to an interaction.
        history: keep about this many of the newest messages, tokens, posts, requests and errors.
            What is forgotten counts as deleted, so make it several times the number of players.
        keep_files: if false, keep the size of an upload and drop its bytes.
        clock: what rate limits and nonces go by, and the times of posts and of `dm_opens`.
        """
        self.settle = settle
        self.update_wait = update_wait
        self.answer_seconds = answer_seconds
        self.port = 0
        self.process: Process | None = None  # the latest launch
        self._lag = lag
        self._world = world = World(shards, history, clock)
        self._gateway = Gateway(world, compress)
        self._routes = Routes(world, self._gateway)
        self._rest = Rest(world, self._routes, lag, keep_files)
        self._launches: dict[str, Launch] = {}
        self._watchers: list[asyncio.Task[None]] = []

        self.bot = world.bot
        self.server = world.add_server("Test", installed=True, bot_user=True, shard=0)
        self.servers = world.servers
        self.threads = world.threads
        self.commands = world.commands
        self.messages = world.messages
        self.posts = world.posts
        self.dm_opens = world.dm_opens
        self.requests = world.requests
        self.errors = world.errors

    @property
    def guild_id(self) -> str:
        return self.server.id

    @property
    def channel_id(self) -> str:
        return self.server.channel_id

    @property
    def user_install(self) -> bool:
        """Whether the application's settings allow user installs. Set it before a launch."""
        return self._world.user_install

    @user_install.setter
    def user_install(self, allowed: bool) -> None:
        self._world.user_install = allowed

    @property
    def upload_bits_per_second(self) -> float | None:
        """The speed at which each request's files arrive; None for at once."""
        return self._rest.upload_bits_per_second

    @upload_bits_per_second.setter
    def upload_bits_per_second(self, speed: float | None) -> None:
        self._rest.upload_bits_per_second = speed

    @property
    def rate_limited(self) -> int:
        """How many requests the global rate limit has answered with 429."""
        return self._rest.rate_limited

    @property
    def online(self) -> bool:
        """Whether any bot's process is running."""
        return any(launch.running for launch in self._launches.values())

    @property
    def connected(self) -> bool:
        """Whether any bot is on the gateway."""
        return any(session.connection for session in self._gateway.sessions.values())

    @property
    def identifies(self) -> int:
        return self._gateway.identifies

    @property
    def resumes(self) -> int:
        return self._gateway.resumes

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=26 << 20)
        app.router.add_get("/{launch}/ws", self._serve_gateway)
        app.router.add_route("*", "/{launch}/api/v10/{path:.*}", self._serve_rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
        for launch in self._launches.values():
            launch.clean_up()
        await asyncio.gather(*self._watchers)
        await self._runner.cleanup()

    async def _serve_gateway(self, request: web.Request) -> web.StreamResponse:
        return await self._gateway.serve(request, self._launches[request.match_info["launch"]])

    async def _serve_rest(self, request: web.Request) -> web.StreamResponse:
        return await self._rest.serve(request, self._launches[request.match_info["launch"]])

    async def until(
        self,
        condition: Callable[[], object],
        timeout: float = PATIENCE_SECONDS,  # noqa: ASYNC109
    ) -> None:
        """Wait for `condition` to hold, or raise TimeoutError."""
        async with asyncio.timeout(timeout):
            while not condition():  # noqa: ASYNC110 - an arbitrary condition has no event
                await asyncio.sleep(0.005)

    # Bot processes

    async def launch(
        self,
        argv: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        token: str | None = TOKEN,
        wait: bool = True,
        shards: Iterable[int] | None = None,
        ports: Iterable[int] = (),
        **popen: Any,
    ) -> Process:
        """Start a bot and, if `wait`, return once it can be used.

        token: None leaves DISCORD_TOKEN unset.
        shards: the ones to wait for, all by default. Tell the bot itself through `env` or `argv`.
        ports: further ports of 127.0.0.1 that the bot may connect to.
        """
        possible(shards is not None or not self.online, "a bot is already running; pass shards=")
        number = str(len(self._launches))
        launch = self._launches[number] = Launch(self.port, number)
        self.process = process = await launch.start(argv, env or {}, token, ports, popen)
        self._watchers.append(asyncio.create_task(self._watch(launch)))
        if wait:
            await self._until_usable(launch, list(shards or ()))
            possible(launch.running, f"the bot exited with status {process.returncode}")
        return process

    async def _until_usable(self, launch: Launch, shards: list[int]) -> None:
        def usable() -> bool:
            wanted = shards or range(self._world.shards)
            # A bot may leave registering its commands to the process that has shard 0.
            has_commands = 0 not in wanted or any(self.commands.values())
            return has_commands and all(self._gateway.connected(n, launch) for n in wanted)

        seconds = PATIENCE_SECONDS + IDENTIFY_SECONDS * self._world.shards
        await self.until(lambda: not launch.running or usable(), seconds)

    async def _watch(self, launch: Launch) -> None:
        await launch.ended()
        self._release(launch)

    def _release(self, launch: Launch) -> None:
        """Free the shards of a process that has ended, and whoever waits for its answer."""
        for session in list(self._gateway.sessions.values()):
            if session.launch is launch:
                self._gateway.end(session)
        for reply in launch.awaited.values():
            reply.cut_off = reply.done_ms is None
            reply.changed.set()

    async def stop(
        self, sig: int | Process = signal.SIGTERM, process: Process | None = None
    ) -> int | None:
        """Signal `process`, or every bot, and kill it if it does not end.

        `stop(process)` sends SIGTERM. Returns the status of `process`, or of the latest launch.
        """
        if isinstance(sig, Process):
            sig, process = signal.SIGTERM, sig
        launches = [each for each in self._launches.values() if process in (None, each.process)]
        await asyncio.gather(*(launch.stop(sig) for launch in launches))
        for launch in launches:
            self._release(launch)
        process = process or self.process
        return process.returncode if process else None

    def usage(self, process: Process | None = None) -> Usage:
        """The CPU seconds and memory of `process`, or of the latest launch, children included."""
        process = process or self.process
        if process is None:
            raise Misuse("no bot was launched")
        return usage_of(process.pid)

    # Trouble

    def inject(
        self,
        status: int,
        pattern: str = "",
        *,
        times: int = 1,
        retry_after: float = 0.2,
        code: int = 0,
    ) -> None:
        """Fail the next `times` requests whose "METHOD /path" matches the regular expression.

        `code` is the JSON error code in the body, and `retry_after` the wait that a 429 asks for.
        `HANG_UP` drops the connection, and `ANSWER_LOST` does so after carrying out the request.
        """
        if times > 0:
            self._rest.faults.append(Fault(status, pattern, times, retry_after, code))

    def clear_faults(self) -> None:
        """Remove what is left of the injected faults."""
        self._rest.faults.clear()

    def bar_uploads(self, server: Server | None = None, barred: bool = True) -> None:
        """Refuse every request that brings a file to this server, whatever the permissions say."""
        (server or self.server).uploads_barred = barred

    def limit_dm_opens(self, count: int, seconds: float) -> None:
        """Refuse to open a DM while `count` of `dm_opens` lie within the last `seconds`."""
        self._world.dm_open_limit = count, seconds

    def forget_nonces(self) -> None:
        """Let the few minutes pass for which a nonce stops a second post."""
        self._world.nonces.clear()

    def expire_tokens(self) -> None:
        """Make the token of every interaction so far too old. The bot's clock does not move."""
        for reply in self._world.replies.values():
            reply.born -= TOKEN_SECONDS

    @contextlib.contextmanager
    def posts_held(self) -> Iterator[None]:
        """Leave posts to channels waiting until the block ends. Other requests go through."""
        self._rest.takes_posts.clear()
        try:
            yield
        finally:
            self._rest.takes_posts.set()

    async def revoke_token(self) -> None:
        """End every connection as Discord does when the token is reset."""
        for session in list(self._gateway.sessions.values()):
            await self._gateway.drop(session, resumable=False, code=BAD_TOKEN)

    async def drop_gateway(
        self, shard: int | None = None, *, resume: bool = True, wait: bool = True
    ) -> None:
        """Cut the connection of one shard or all and, if `wait`, return once the bot is back.

        With `resume`, what the bot misses is replayed. Without, it has to identify afresh.
        """
        gateway = self._gateway
        dropped = [session for n, session in gateway.sessions.items() if shard in (None, n)]
        possible(dropped, "no bot is connected")
        await asyncio.gather(*(gateway.drop(session, resume) for session in dropped))
        if wait:
            for session in dropped:
                await self._until_usable(session.launch, [session.shard])
                possible(session.launch.running, "the bot exited instead of reconnecting")

    # Servers

    async def add_server(
        self,
        name: str | None = None,
        *,
        installed: bool = True,
        bot_user: bool = True,
        shard: int | None = None,
    ) -> Server:
        """A server with one channel. A running bot sees itself join, if it becomes a member.

        installed: if false, only the server's users have the app.
        bot_user: if false, the app was added with the applications.commands scope alone.
        """
        server = self._world.add_server(name, installed, bot_user, shard)
        if server.bot_user:
            await self.add_bot(server)
        return server

    async def add_bot(self, server: Server) -> None:
        server.installed = server.bot_user = True
        self._gateway.emit(server, "GUILD_CREATE", payloads.guild(self._world, server))

    async def remove_bot(self, server: Server | None = None) -> None:
        """Remove the app, of which only a bot user is told. User installs still reach it."""
        server = server or self.server
        self._gateway.emit(server, "GUILD_DELETE", {"id": server.id})
        server.installed = server.bot_user = False

    @contextlib.contextmanager
    def outage(self, server: Server | None = None) -> Iterator[None]:
        """Have a server unavailable on the gateway until the block ends, also to a new session."""
        server = server or self.server
        server.available = False
        self._gateway.emit(server, "GUILD_DELETE", {"id": server.id, "unavailable": True})
        try:
            yield
        finally:
            server.available = True
            self._gateway.send_server(server)

    async def set_bot_permissions(self, bits: int, server: Server | None = None) -> None:
        server = server or self.server
        server.bot_permissions = bits
        self._announce_role("GUILD_ROLE_UPDATE", server.all_roles[server.bot_role_id])

    async def add_role(
        self, name: str, server: Server | None = None, *, position: int = 1, **fields: Any
    ) -> Role:
        """A role with any other fields of `Role`. The bot's own is at `BOT_POSITION`."""
        role = Role(snowflake(), server or self.server, name, position, **fields)
        role.server.roles[role.id] = role
        self._announce_role("GUILD_ROLE_CREATE", role)
        return role

    async def edit_role(self, role: Role, **changes: Any) -> None:
        possible(role.id in role.server.roles, "there is no such role")
        vars(role).update(vars(replace(role, **changes)))
        self._announce_role("GUILD_ROLE_UPDATE", role)

    async def delete_role(self, role: Role) -> None:
        server = role.server
        possible(server.roles.pop(role.id, None), "there is no such role")
        role.holders.clear()
        self._gateway.emit(server, "GUILD_ROLE_DELETE", {"guild_id": server.id, "role_id": role.id})

    def _announce_role(self, event: str, role: Role) -> None:
        data = {"guild_id": role.server.id, "role": payloads.role(role)}
        self._gateway.emit(role.server, event, data)

    def leave(self, who: str | User, server: Server | None = None) -> None:
        """A member leaves, of which a bot without the members intent hears nothing."""
        server, user = server or self.server, self.user(who)
        server.departed.add(user.id)
        for role in server.roles_of(user.id):
            role.holders.remove(user.id)

    def allow_command(self, name: str, user: str | User, server: Server | None = None) -> None:
        """Let a member use a command whatever its default, as admins can under Integrations."""
        user = self.user(user)
        (server or user.server or self.server).overrides.add((name, user.id))

    async def add_channel(self, server: Server | None = None) -> str:
        server = server or self.server
        channel_id = self._world.add_channel(server)
        self._gateway.emit(server, "CHANNEL_CREATE", payloads.channel(self._world, channel_id))
        return channel_id

    async def add_thread(
        self, server: Server | None = None, archived: bool = False, locked: bool = False
    ) -> str:
        """A public thread in the server's first channel. The bot hears only of an active one."""
        server = server or self.server
        thread = Thread(snowflake(), server, server.channel_id, archived, locked)
        self._routes.add_thread(thread)
        return thread.id

    async def archive_thread(self, thread_id: str, *, locked: bool = False) -> None:
        possible(thread_id in self.threads, "there is no such thread")
        self.threads[thread_id].locked |= locked
        self._routes.set_archived(self.threads[thread_id], True)

    async def delete_channel(self, channel_id: str) -> None:
        """Delete a thread, or a channel with its threads."""
        world = self._world
        possible(channel_id in world.channels, "there is no such channel")
        event = "THREAD_DELETE" if channel_id in world.threads else "CHANNEL_DELETE"
        self._gateway.emit(world.channels[channel_id], event, payloads.channel(world, channel_id))
        world.delete_channel(channel_id)

    async def delete_message(self, message: Message) -> None:
        possible(message.id in self.messages, "that message is already gone")
        self._routes.delete(message)

    # Users

    def user(self, who: str | User, **changes: Any) -> User:
        """The user of that name, with any fields of `User` changed in the copy returned."""
        user = who if isinstance(who, User) else self._world.user(who)
        return replace(user, **changes) if changes else user

    def force_private(self, who: str | User) -> None:
        """Make every new answer and follow-up to this user in a server ephemeral."""
        self._world.forced_private.add(self.user(who).id)

    def dm_channel(self, who: str | User) -> str:
        """The id of this user's DM, which takes posts once the user or the bot has opened it."""
        return self._world.dm_channels[self.user(who).id]

    def open_dm(self, who: str | User) -> str:
        """Open this user's DM, as an earlier reminder would have, and return its id."""
        return self._world.open_dm(self.user(who).id)

    def refuse_dms(self, who: str | User) -> None:
        """Refuse the bot's posts to this user's DM. Answers to their commands still arrive."""
        self._world.refusing_dms.add(self.user(who).id)

    async def slash(self, who: str | User, name: str, /, *positional: Any, **options: Any) -> Reply:
        return await self._command(self.user(who), name, positional, options, focus=None)

    async def autocomplete(
        self, who: str | User, name: str, focus: str, typed: str, /, **filled: Any
    ) -> Reply:
        return await self._command(self.user(who), name, (), {**filled, focus: typed}, focus)

    async def press(self, who: str | User, message: Message, custom_id: str) -> Reply:
        """Press a button or pick an option, in whichever server or DM its message is."""
        user, controls = self._viewer(who, message), message.controls
        if custom_id not in controls or controls[custom_id].get("disabled"):
            raise Misuse(f"{custom_id!r} is missing or disabled; the message has {list(controls)}")
        data = {"component_type": Component.BUTTON, "custom_id": custom_id}
        if menu := controls[custom_id].get("menu"):
            data = {"component_type": Component.MENU, "custom_id": menu, "values": [custom_id]}
        return await self._interact(Interaction.PRESS, user, message.channel_id, data, message)

    async def pick(self, who: str | User, message: Message, value: User | Role | str) -> Reply:
        """Pick a user, a role, or a channel by its id, in the message's one such select."""
        user, server = self._viewer(who, message), self._server_of(message.channel_id)
        possible(len(message.pickers) == 1, f"the message has {len(message.pickers)} such selects")
        data = client.picker_data(self._world, user, server, message.pickers[0], value)
        return await self._interact(Interaction.PRESS, user, message.channel_id, data, message)

    def _viewer(self, who: str | User, message: Message) -> User:
        user = self.user(who)
        visible = message.id in self.messages and message.viewer in (None, user.id)
        possible(visible, f"{user.name} cannot see that message")
        return user

    async def submit_modal(self, shown: Reply, /, *positional: str, **by_custom_id: str) -> Reply:
        """Fill in the text inputs of `shown.modal`, in order or by custom id."""
        if shown.modal is None:
            raise Misuse("no modal was shown")
        data = client.modal_data(shown.modal, positional, by_custom_id)
        kind = Interaction.MODAL_SUBMIT
        return await self._interact(kind, shown.user, shown.channel_id, data, shown.source)

    async def _command(
        self, user: User, name: str, positional: Sequence[Any], named: Json, focus: str | None
    ) -> Reply:
        if user.dm:
            channel_id = self._world.open_dm(user.id)
        else:
            channel_id = user.channel_id or (user.server or self.server).channel_id
        server = self._server_of(channel_id)
        command = client.find_command(self._world, user, server, name)
        data = client.command_data(self._world, user, server, command, positional, named, focus)
        kind = Interaction.AUTOCOMPLETE if focus else Interaction.COMMAND
        return await self._interact(kind, user, channel_id, data)

    def _server_of(self, channel_id: str) -> Server | None:
        server = self._world.channels.get(channel_id)
        possible(server or channel_id in self._world.dms, "there is no such channel")
        return server

    def _enter_thread(self, user: User, thread: Thread) -> None:
        """Nobody can act in an archived thread, so the user first opens it again."""
        moderates = permissions.of_member(user, thread.server) & permissions.MANAGE_THREADS
        possible(moderates or not thread.locked, "that thread is locked")
        if thread.archived:
            self._routes.set_archived(thread, False)

    async def _interact(
        self, kind: int, user: User, channel_id: str, data: Json, source: Message | None = None
    ) -> Reply:
        world = self._world
        server = self._server_of(channel_id)
        session = self._gateway.session_for(server.id if server else None)
        if session is None:
            raise Offline("no bot is connected")
        if channel_id in world.threads:
            self._enter_thread(user, world.threads[channel_id])
        user = self.user(user, dm=server is None)
        world.people.setdefault(user.id, user)
        reply = Reply(kind, user, channel_id, server, source, self.answer_seconds)
        world.remember(world.replies, reply.token, reply)
        world.awaited[reply.id] = session.launch.awaited[reply.id] = reply
        try:
            session.dispatch("INTERACTION_CREATE", payloads.interaction(world, reply, data))
            await self._await_answer(reply)
        finally:
            del world.awaited[reply.id], session.launch.awaited[reply.id]
        return reply

    async def _await_answer(self, reply: Reply) -> None:
        await _wait(reply, lambda: reply.kind is not None, reply.answer_seconds)
        if reply.kind == Answer.DEFERRED_MESSAGE:
            if not await _wait(reply, lambda: reply.done_ms is not None, PATIENCE_SECONDS):
                problem = f"0 deferred and not answered in {PATIENCE_SECONDS} s ({reply.id})"
                self._world.log(self.errors, problem)
        elif reply.kind == Answer.DEFERRED_UPDATE:
            await _wait(reply, lambda: reply.done_ms is not None, self.update_wait)
        calls_seen = None
        while self.settle and not reply.cut_off and calls_seen != len(reply.calls):
            calls_seen = len(reply.calls)
            await asyncio.sleep(self.settle + self._lag)


async def _wait(reply: Reply, condition: Callable[[], bool], seconds: float) -> bool:
    """Wait until `condition` holds or the bot's process ends. False if time ran out first."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not (condition() or reply.cut_off):
                reply.changed.clear()
                await reply.changed.wait()
            return True
    return False
