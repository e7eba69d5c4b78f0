"""What each REST route does to the world."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from . import limits, mentions, payloads, permissions
from .gateway import GUILD_MESSAGES, Gateway
from .limits import Refusal, need
from .process import Launch
from .records import (
    BOT_POSITION,
    EPHEMERAL,
    LOADING,
    Answer,
    File,
    Json,
    Message,
    Post,
    Reply,
    Server,
    Thread,
    snowflake,
)
from .world import World


@dataclass
class Call:
    """One parsed request."""

    launch: Launch
    method: str
    path: list[str]
    body: Any
    uploads: dict[str, File]  # by the index that the body's `attachments` refers to
    with_response: bool

    @property
    def token(self) -> str | None:
        """The interaction token, on the routes that take one instead of the bot's."""
        by_token = self.path[0] in ("interactions", "webhooks") and len(self.path) > 2
        return self.path[2] if by_token else None

    def __str__(self) -> str:
        return f"{self.method} /{'/'.join(self.path)}"


class Routes:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world = world
        self._gateway = gateway

    def answer(self, call: Call) -> Any:
        """The JSON to send back, or None for no content. Raises `Refusal`."""
        world = self._world
        match [call.method, *call.path]:
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(call, world.replies.get(token))
            case ["POST", "webhooks", _, token]:
                return self._follow_up(call, self._acknowledged(token))
            case ["GET" | "PATCH" | "DELETE", "webhooks", _, token, "messages", message_id]:
                return self._by_token(call, self._acknowledged(token), message_id)
            case ["POST", "channels", channel_id, "messages"]:
                return self._post(call, channel_id)
            case ["GET" | "PATCH" | "DELETE", "channels", channel_id, "messages", message_id]:
                return self._by_channel(call, channel_id, message_id)
            case ["POST", "channels", channel_id, "messages", message_id, "threads"]:
                return self._start_thread(call, channel_id, message_id)
            case ["GET", "guilds", server_id, "members", user_id]:
                server = self._with_member(server_id, user_id)
                return payloads.member_of(world.people[user_id], server)
            case ["PUT" | "DELETE", "guilds", server_id, "members", user_id, "roles", role_id]:
                return _change_role(call, self._with_member(server_id, user_id), user_id, role_id)
            case ["GET", "channels", channel_id]:
                self._check_access(call, channel_id)
                return payloads.channel(world, channel_id)
            case ["PATCH", "channels", channel_id] if call.body == {"archived": False}:
                thread = world.threads[channel_id]
                need(not _locked_to_bot(thread), "Missing Access", 403, 50001)
                self.set_archived(thread, False)
                return payloads.channel(world, channel_id)
            case ["POST", "users", "@me", "channels"]:
                return self._open_dm(str(call.body.get("recipient_id")))
            case ["GET", "users", "@me"]:
                return payloads.user(world.bot)
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return payloads.application(world)
            case ["GET", "gateway", "bot"]:
                starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = call.launch.gateway_url
                return {"url": url, "shards": world.shards, "session_start_limit": starts}
            case ["GET" | "PUT", "applications", _, "commands"]:
                return self._commands(call, None)
            case ["GET" | "PUT", "applications", _, "guilds", server_id, "commands"]:
                server = world.servers.get(server_id)
                need(server and server.installed, "Missing Access", 403, 50001)
                return self._commands(call, server_id)
        raise Refusal("route not modelled by the stand-in", 404, 0)

    def _commands(self, call: Call, server_id: str | None) -> list[Json]:
        commands = self._world.commands
        if call.method == "PUT":
            limits.check_commands(call.body)
            limits.check_installs(call.body, self._world.installs)
            ids = {command["name"]: command["id"] for command in commands.get(server_id, ())}
            commands[server_id] = [self._registered(sent, server_id, ids) for sent in call.body]
        return commands.get(server_id, [])

    def _registered(self, sent: Json, server_id: str | None, ids: dict[str, str]) -> Json:
        given = sent | {"guild_id": server_id}
        if server_id is None:
            given["integration_types"] = sent.get("integration_types") or self._world.installs
        needed = sent.get("default_member_permissions")
        return {
            "type": 1,
            "description": "",
            **{key: value for key, value in given.items() if value is not None},
            "id": ids.get(sent["name"]) or snowflake(),
            "application_id": self._world.bot.id,
            "version": snowflake(),
            "default_member_permissions": None if needed is None else str(needed),
        }

    # Interactions

    def _callback(self, call: Call, reply: Reply | None) -> Json | None:
        if reply and reply.kind is not None:
            raise Refusal("Interaction has already been acknowledged", 400, 40060)
        if reply is None or reply.age > reply.answer_seconds:
            raise Refusal("Unknown interaction", 404, 10062)
        kind = call.body["type"]
        message = self._first_answer(reply, kind, call.body.get("data") or {}, call.uploads)
        reply.kind, reply.original, reply.ack_ms = kind, message, reply.age * 1000
        if not call.with_response:
            return None

        about = {"id": reply.id, "type": reply.type}
        response = {"interaction": about}
        if message:
            about["response_message_id"] = message.id
            about["response_message_loading"] = kind == Answer.DEFERRED_MESSAGE
            about["response_message_ephemeral"] = message.ephemeral
            if kind in (Answer.MESSAGE, Answer.UPDATE):
                shown = payloads.message(self._world, message)
                response["resource"] = {"type": kind, "message": shown}
        return response

    def _first_answer(
        self, reply: Reply, kind: int, data: Json, uploads: dict[str, File]
    ) -> Message | None:
        """Carry out a callback, and return the message that becomes `@original`."""
        match kind, reply.source:
            case _ if kind not in limits.ALLOWED_ANSWERS[reply.type]:
                raise Refusal(f"callback type {kind} is not allowed here")
            case Answer.MESSAGE, _:
                return self._write(self._blank(reply, data), data, uploads)
            case Answer.DEFERRED_MESSAGE, _:
                placeholder = self._blank(reply, data)
                placeholder.flags |= LOADING
                self._world.remember(self._world.messages, placeholder.id, placeholder)
                return placeholder
            case Answer.UPDATE, Message() as source:
                need(source.id in self._world.messages, "Unknown Message", 404, 10008)
                return self._write(source, data, uploads)
            case Answer.DEFERRED_UPDATE, Message() as source:
                return source
            case Answer.CHOICES, _:
                limits.check_choices(data["choices"])
                reply.choices = data["choices"]
            case Answer.MODAL, _:
                limits.check_modal(data)
                reply.modal = data
            case _:
                raise Refusal("there is no message to update")
        return None

    def _blank(self, reply: Reply, body: Json) -> Message:
        forced = reply.server and reply.user.id in self._world.forced_private
        flags = EPHEMERAL if forced else (body.get("flags") or 0) & EPHEMERAL
        viewer = reply.user.id if flags or reply.server is None else None
        return Message(snowflake(), reply.channel_id, viewer, flags, installer=reply.installer)

    def _acknowledged(self, token: str) -> Reply:
        reply = self._world.replies.get(token)
        if reply is None or reply.kind is None:
            raise Refusal("Unknown Webhook", 404, 10015)
        need(reply.age < limits.TOKEN_SECONDS, "Invalid Webhook Token", 401, 50027)
        return reply

    def _follow_up(self, call: Call, reply: Reply) -> Json:
        original = reply.original
        if original and original.flags & LOADING and original.id in self._world.messages:
            # The first follow-up after a deferral fills in the placeholder.
            return payloads.message(self._world, self._write(original, call.body, call.uploads))
        if reply.server and not reply.server.installed:
            room = len(reply.followups) < limits.USER_INSTALL_FOLLOWUPS
            need(room, "Maximum number of follow-up messages reached", 400, 40094)
        message = self._write(self._blank(reply, call.body), call.body, call.uploads)
        reply.followups.append(message)
        return payloads.message(self._world, message)

    def _by_token(self, call: Call, reply: Reply, message_id: str) -> Json | None:
        """A token reaches its own messages, by id. After an update, the pressed one is its own."""
        if message_id == "@original" and reply.original:
            message_id = reply.original.id
        own = any(m and m.id == message_id for m in (reply.original, *reply.followups))
        return self._existing(call, self._world.messages.get(message_id) if own else None)

    # Members

    def _with_member(self, server_id: str, user_id: str) -> Server:
        server = self._world.servers.get(server_id)
        if not (server and server.bot_user):
            raise Refusal("Unknown Guild", 404, 10004)
        is_member = user_id in self._world.people and user_id not in server.departed
        need(is_member, "Unknown Member", 404, 10007)
        return server

    # Channels

    def _open_dm(self, user_id: str) -> Json:
        world, now = self._world, self._world.clock()
        need(user_id in world.people, "Invalid Recipient(s)", 400, 50033)
        if world.dm_open_limit:
            count, seconds = world.dm_open_limit
            recent = sum(now - opened < seconds for opened in world.dm_opens)
            need(recent < count, "You are opening direct messages too fast", 400, 40003)
        world.log(world.dm_opens, now)
        return payloads.channel(world, world.open_dm(user_id))

    def _check_access(self, call: Call, channel_id: str) -> None:
        if user_id := self._world.dms.get(channel_id):
            refused = call.method == "POST" and user_id in self._world.refusing_dms
            need(not refused, "Cannot send messages to this user", 403, 50007)
            return
        server = self._world.channels.get(channel_id)
        if server is None:
            raise Refusal("Unknown Channel", 404, 10003)
        held = permissions.of_app(server)
        need(server.bot_user and held & permissions.VIEW, "Missing Access", 403, 50001)
        thread = self._world.threads.get(channel_id)
        wanted = 0
        if call.path[-1] == "threads":
            wanted |= permissions.START_THREADS
        elif call.method == "POST":
            wanted |= permissions.SEND_IN_THREADS if thread else permissions.SEND
        if call.uploads:
            wanted |= permissions.ATTACH
        if call.body.get("embeds"):
            wanted |= permissions.EMBED
        need(held & wanted == wanted, "Missing Permissions", 403, 50013)
        if thread and not thread.archived and call.method in ("POST", "PATCH"):
            need(not _locked_to_bot(thread), "Thread is locked", 403, 160005)

    def _start_thread(self, call: Call, channel_id: str, message_id: str) -> Json:
        """A thread under a message has that message's id, so there can be only one."""
        world, name = self._world, call.body.get("name") or ""
        self._check_access(call, channel_id)
        is_channel = channel_id in world.channels and channel_id not in world.threads
        need(is_channel, "Cannot execute action on this channel type", 400, 50024)
        need(self._seen_in(channel_id, message_id), "Unknown Message", 404, 10008)
        is_first = message_id not in world.threads
        need(is_first, "A thread has already been created for this message", 400, 160004)
        need(0 < len(name) <= 100, "name: 1-100 characters")
        self.add_thread(
            Thread(message_id, world.channels[channel_id], channel_id, False, False, name)
        )
        return payloads.channel(world, message_id)

    def add_thread(self, thread: Thread) -> None:
        self._world.add_thread(thread)
        if not thread.archived:
            data = payloads.channel(self._world, thread.id) | {"newly_created": True}
            self._gateway.emit(thread.server, "THREAD_CREATE", data)

    def set_archived(self, thread: Thread, archived: bool) -> None:
        thread.archived = archived
        self._gateway.emit(thread.server, "THREAD_UPDATE", payloads.channel(self._world, thread.id))

    def _archived_thread(self, message: Message) -> Thread | None:
        """The message's thread, if archived. Nothing can be done in one that is locked too."""
        thread = self._world.threads.get(message.channel_id)
        if not (thread and thread.archived):
            return None
        need(not _locked_to_bot(thread), "Thread is archived", 403, 50083)
        return thread

    def _post(self, call: Call, channel_id: str) -> Json:
        world = self._world
        self._check_access(call, channel_id)
        nonce = str(call.body.get("nonce") or "")
        need(len(nonce) <= 25, "nonce: over 25 characters")
        twin = world.nonces.get(nonce) if call.body.get("enforce_nonce") else None
        if twin and world.clock() - twin.at < limits.NONCE_SECONDS:
            return payloads.message(world, twin.message)

        message = Message(snowflake(), channel_id, world.dms.get(channel_id), nonce=nonce or None)
        self._write(message, call.body, call.uploads, by_token=False)
        post = Post(world.clock(), channel_id, message)
        world.log(world.posts, post)
        if nonce:
            world.remember(world.nonces, nonce, post)
        return payloads.message(world, message)

    def _by_channel(self, call: Call, channel_id: str, message_id: str) -> Json | None:
        self._check_access(call, channel_id)
        return self._existing(call, self._seen_in(channel_id, message_id))

    def _seen_in(self, channel_id: str, message_id: str) -> Message | None:
        message = self._world.messages.get(message_id)
        visible = message and message.channel_id == channel_id and not message.ephemeral
        return message if visible else None

    # Messages

    def _existing(self, call: Call, message: Message | None) -> Json | None:
        if message is None:
            raise Refusal("Unknown Message", 404, 10008)
        if call.method == "DELETE":
            self._archived_thread(message)
            self.delete(message)
            return None
        if call.method == "PATCH":
            self._write(message, call.body, call.uploads, by_token=bool(call.token))
        return payloads.message(self._world, message)

    def delete(self, message: Message) -> None:
        del self._world.messages[message.id]
        self._announce("MESSAGE_DELETE", message)

    def _write(
        self, message: Message, body: Json, uploads: dict[str, File], *, by_token: bool = True
    ) -> Message:
        """Create or edit. Fields left out are kept, and a refused edit changes nothing."""
        editing = message.id in self._world.messages
        server = self._world.channels.get(message.channel_id)
        barred = uploads and server and server.uploads_barred
        need(not barred, "Access to file uploads has been limited for this guild", 403, 400001)
        archived = self._archived_thread(message)
        need(not (archived and editing), "Thread is archived", 400, 50083)
        draft = replace(
            message,
            content=body.get("content", message.content) or "",
            embeds=body.get("embeds", message.embeds) or [],
            components=body.get("components", message.components) or [],
            files=_files_after(message, body, uploads),
            # Whether a message is ephemeral is fixed when it is first answered.
            flags=(message.flags & ~LOADING) | ((body.get("flags") or 0) & ~EPHEMERAL),
            allowed_mentions=body.get("allowed_mentions"),
            edited=datetime.now(UTC).isoformat() if editing else None,
        )
        limits.check_message(draft)
        mentioned = mentions.pinged(draft.content, draft.allowed_mentions, by_token=by_token)
        if not (editing or draft.ephemeral):
            draft.pinged = mentioned - mentions.silent_roles(server)
        if archived:
            self.set_archived(archived, False)
        vars(message).update(vars(draft))
        self._world.remember(self._world.messages, message.id, message)
        self._announce("MESSAGE_UPDATE" if editing else "MESSAGE_CREATE", message)
        return message

    def _announce(self, event: str, message: Message) -> None:
        """A bot with the guild-messages intent hears of its own messages too, at its own cost."""
        server = self._world.channels.get(message.channel_id)
        if server and not message.ephemeral:
            data = payloads.message(self._world, message) | {"guild_id": server.id}
            self._gateway.emit(server, event, data, GUILD_MESSAGES)


def _change_role(call: Call, server: Server, user_id: str, role_id: str) -> None:
    role = server.all_roles.get(role_id)
    if role is None or role.id == server.id:
        raise Refusal("Unknown Role", 404, 10011)
    manages = permissions.of_app(server) & permissions.MANAGE_ROLES
    in_reach = role.position < BOT_POSITION and not role.managed
    need(manages and in_reach, "Missing Permissions", 403, 50013)
    (role.holders.add if call.method == "PUT" else role.holders.discard)(user_id)


def _locked_to_bot(thread: Thread) -> bool:
    return thread.locked and not permissions.of_app(thread.server) & permissions.MANAGE_THREADS


def _files_after(message: Message, body: Json, uploads: dict[str, File]) -> list[File]:
    if "attachments" not in body:
        return [*message.files, *uploads.values()]
    # The list is complete: whatever it omits is dropped.
    known = {file.id: file for file in message.files} | uploads
    files = []
    for listed in body["attachments"] or ():
        need(str(listed["id"]) in known, "attachments: unknown id")
        file = known[str(listed["id"])]
        files.append(replace(file, description=listed.get("description", file.description)))
    return files
