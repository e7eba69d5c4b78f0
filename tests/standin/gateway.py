"""The websocket side: one session for each shard, which outlives its connection for a resume."""

import asyncio
import contextlib
import json
import zlib
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSMsgType, web

from . import payloads
from .limits import TOKEN
from .process import Launch
from .records import Json, Server, snowflake
from .world import World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, DISALLOWED_INTENTS = 4000, 4004, 4014
FINAL_CLOSE_CODES = (1000, 1001)

GUILDS = 1 << 0
GUILD_MESSAGES = 1 << 9
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15

REPLAYABLE_EVENTS = 1000


class Connection:
    """One websocket. Frames go through a queue, so they keep their order whoever sends them."""

    def __init__(self, socket: web.WebSocketResponse, compress: bool) -> None:
        self.socket = socket
        self.session: Session | None = None
        self._zlib = zlib.compressobj() if compress else None
        self._outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: Any = None) -> None:
        self.send_frame(json.dumps({"op": op, "d": data, "t": None, "s": None}))

    def send_frame(self, frame: str) -> None:
        self._outbox.put_nowait(frame)

    async def write_frames(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self._outbox.get()
                if self._zlib:
                    packed = self._zlib.compress(frame.encode())
                    await self.socket.send_bytes(packed + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(frame)


@dataclass(eq=False)
class Session:
    shard: int
    launch: Launch
    intents: int
    connection: Connection | None
    id: str = field(default_factory=snowflake)
    sequence: int = 0
    greeting_end: int = 0  # the sequence number of the last server sent after READY
    ready: bool = False  # the bot has read that far
    recent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=REPLAYABLE_EVENTS))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "d": data, "t": event, "s": self.sequence})
        self.recent.append((self.sequence, frame))
        if self.connection:
            self.connection.send_frame(frame)


class Gateway:
    def __init__(self, world: World, compress: bool) -> None:
        self.sessions: dict[int, Session] = {}
        self.identifies = 0
        self.resumes = 0
        self._world = world
        self._compress = compress

    def session_for(self, server_id: str | None) -> Session | None:
        return self.sessions.get(self._world.shard_of(server_id))

    def emit(self, server: Server, event: str, data: Json, intent: int = GUILDS) -> None:
        """Send an event of a server, which only a bot that is a member hears."""
        session = self.session_for(server.id)
        if server.bot_user and session and session.intents & intent:
            session.dispatch(event, data)

    def send_server(self, server: Server) -> None:
        """Send a server that the bot is already in."""
        available = payloads.guild(self._world, server) | {"unavailable": False}
        self.emit(server, "GUILD_CREATE", available)

    def connected(self, shard: int, launch: Launch) -> bool:
        session = self.sessions.get(shard)
        return bool(session and session.launch is launch and session.ready and session.connection)

    def end(self, session: Session) -> None:
        if self.sessions.get(session.shard) is session:
            del self.sessions[session.shard]

    async def drop(self, session: Session, resumable: bool, code: int = UNKNOWN_ERROR) -> None:
        connection, session.connection = session.connection, None
        if not resumable:
            self.end(session)
        if connection:
            await connection.socket.close(code=code)

    async def serve(self, request: web.Request, launch: Launch) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        # discord.py accepts plain text whichever compression it asked for.
        wants_zlib = request.query.get("compress") == "zlib-stream"
        connection = Connection(socket, self._compress and wants_zlib)
        writer = asyncio.create_task(connection.write_frames())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, launch, frame.json())
        finally:
            writer.cancel()
        session = connection.session
        if session and session.connection is connection:
            session.connection = None
            if frame.type is WSMsgType.CLOSE and frame.data in FINAL_CLOSE_CODES:
                self.end(session)
        return socket

    async def _receive(self, connection: Connection, launch: Launch, packet: Json) -> None:
        op, data = packet["op"], packet.get("d")
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
            if connection.session and (data or 0) >= connection.session.greeting_end:
                connection.session.ready = True
        elif op not in (IDENTIFY, RESUME) or not launch.running:
            return
        elif data["token"] != TOKEN:
            await connection.socket.close(code=BAD_TOKEN)
        elif op == RESUME:
            self._resume(connection, data)
        elif data["intents"] & PRIVILEGED:
            await connection.socket.close(code=DISALLOWED_INTENTS)
        else:
            self._identify(connection, launch, data)

    def _identify(self, connection: Connection, launch: Launch, data: Json) -> None:
        world = self._world
        shard, world.shards = data.get("shard", (0, 1))
        session = Session(shard, launch, data["intents"], connection)
        connection.session = self.sessions[shard] = session
        self.identifies += 1
        servers = [
            server
            for server in world.servers.values()
            if server.bot_user and world.shard_of(server.id) == shard
        ]
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "application": {"id": world.bot.id, "flags": 0},
            "session_id": session.id,
            "shard": [shard, world.shards],
            "guilds": [{"id": server.id, "unavailable": True} for server in servers],
            "resume_gateway_url": launch.gateway_url,
        }
        session.dispatch("READY", ready)
        for server in servers:
            if server.available:
                self.send_server(server)
        # The heartbeat that answers this one says how far the bot has read.
        session.greeting_end = session.sequence
        connection.send(HEARTBEAT)

    def _resume(self, connection: Connection, data: Json) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.sequence - data["seq"] > REPLAYABLE_EVENTS:
            connection.send(INVALID_SESSION, False)
            return
        connection.session, session.connection = session, connection
        self.resumes += 1
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                connection.send_frame(frame)
        session.dispatch("RESUMED", {})
