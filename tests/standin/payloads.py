"""The records as Discord's JSON."""

import copy
from datetime import UTC, datetime

from . import permissions
from .limits import MAX_FILE
from .records import DISCORD_EPOCH_MS, File, Json, Message, Reply, Role, Server, Thread, User, nodes
from .world import World

TEXT_CHANNEL, DM_CHANNEL, PUBLIC_THREAD = 0, 1, 11
LONG_AGO = "2024-01-01T00:00:00+00:00"


def user(who: User) -> Json:
    return {
        "id": who.id,
        "username": who.name,
        "global_name": who.global_name,
        "discriminator": "0",
        "avatar": None,
        "flags": 0,
        "public_flags": 0,
        "primary_guild": None,
        "bot": who.bot,
    }


def member(who: User, *role_ids: str) -> Json:
    return {
        "user": user(who),
        "roles": role_ids,
        "flags": 0,
        "nick": who.nick,
        "joined_at": LONG_AGO,
        "deaf": False,
        "mute": False,
    }


def member_of(who: User, server: Server) -> Json:
    return member(who, *(each.id for each in server.roles_of(who.id)))


def picked_member(who: User, server: Server) -> Json:
    """A member as the value of an option."""
    whole = member_of(who, server)
    partial = {k: v for k, v in whole.items() if k not in ("user", "deaf", "mute")}
    return partial | {"permissions": str(permissions.of_member(who, server))}


def application(world: World) -> Json:
    link = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    return {
        "id": world.bot.id,
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(world.owner),
        "verify_key": "0",
        "integration_types_config": {str(install): link for install in world.installs},
    }


def channel(world: World, channel_id: str) -> Json:
    """A server's channel, a thread or a DM."""
    if channel_id in world.dms:
        recipient = user(world.people[world.dms[channel_id]])
        return {"id": channel_id, "type": DM_CHANNEL, "recipients": [recipient]}
    if channel_id in world.threads:
        return _thread(world, world.threads[channel_id])
    return {
        "id": channel_id,
        "guild_id": world.channels[channel_id].id,
        "type": TEXT_CHANNEL,
        "name": "general",
        "position": 0,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
        "flags": 0,
    }


def _thread(world: World, thread: Thread) -> Json:
    return {
        "id": thread.id,
        "guild_id": thread.server.id,
        "type": PUBLIC_THREAD,
        "name": thread.name,
        "parent_id": thread.parent_id,
        "owner_id": world.owner.id,
        "message_count": 0,
        "member_count": 1,
        "flags": 0,
        "thread_metadata": {
            "archived": thread.archived,
            "locked": thread.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": LONG_AGO,
        },
    }


def picked_channel(world: World, channel_id: str, by: User) -> Json:
    """A channel or thread as the value of an option."""
    server = world.channels[channel_id]
    partial = channel(world, channel_id) | {"permissions": str(permissions.of_member(by, server))}
    partial.pop("permission_overwrites", None)
    if server.bot_user:
        partial["app_permissions"] = str(permissions.of_app(server))
    return partial


def role(shown: Role) -> Json:
    return {
        "id": shown.id,
        "name": shown.name,
        "permissions": str(shown.permissions),
        "position": shown.position,
        "color": 0,
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
        "hoist": False,
        "managed": shown.managed,
        "mentionable": shown.mentionable,
        "icon": None,
        "unicode_emoji": None,
        "flags": 0,
    }


def guild(world: World, server: Server) -> Json:
    active = [t for t in world.threads.values() if t.server is server and not t.archived]
    return {
        "id": server.id,
        "name": server.name,
        "preferred_locale": _locale(server),
        "features": _features(server),
        "owner_id": world.owner.id,
        "member_count": 2,
        "roles": [role(each) for each in server.all_roles.values()],
        "channels": [channel(world, channel_id) for channel_id in server.channel_ids],
        "threads": [_thread(world, thread) for thread in active],
        "members": [member(world.bot, server.bot_role_id)],
    }


def attachment(file: File) -> Json:
    url = f"https://cdn.invalid/{file.id}/{file.filename}"
    return {
        "id": file.id,
        "filename": file.filename,
        "size": file.size,
        "url": url,
        "proxy_url": url,
        "description": file.description,
    }


def message(world: World, shown: Message) -> Json:
    files = {f"attachment://{file.filename}": attachment(file) for file in shown.files}
    embeds = copy.deepcopy(shown.embeds)
    embedded = set()  # Discord lists a file in its embed or as an attachment, never both
    for node in nodes(embeds):
        if file := files.get(node.get("url", "")):
            embedded.add(node["url"])
            node.update(url=file["url"], proxy_url=file["url"])
    sent_ms = (int(shown.id) >> 22) + DISCORD_EPOCH_MS
    return {
        "id": shown.id,
        "channel_id": shown.channel_id,
        "author": user(world.bot),
        "type": 0,
        "flags": shown.flags,
        "content": shown.content,
        "embeds": embeds,
        "components": shown.components,
        "attachments": [file for url, file in files.items() if url not in embedded],
        "timestamp": datetime.fromtimestamp(sent_ms / 1000, UTC).isoformat(),
        "edited_timestamp": shown.edited,
        "tts": False,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
    }


def interaction(world: World, reply: Reply, data: Json) -> Json:
    event = {
        "id": reply.id,
        "token": reply.token,
        "type": reply.type,
        "data": data,
        "version": 1,
        "locale": reply.user.locale,
        "application_id": world.bot.id,
        "channel_id": reply.channel_id,
        "channel": channel(world, reply.channel_id),
        "app_permissions": str(permissions.of_app(reply.server)),
        "entitlements": [],
        "attachment_size_limit": MAX_FILE,
    }
    if reply.source:
        event["message"] = message(world, reply.source)
    if reply.server:
        return event | _in_server(reply.user, reply.server, reply.installer)
    return event | _in_dm(reply.user)


def _in_server(who: User, server: Server, installer: str | None) -> Json:
    owners = {"0": server.id if server.installed else None, "1": installer}
    return {
        "context": 0,
        "guild_id": server.id,
        "guild": {"id": server.id, "locale": _locale(server), "features": _features(server)},
        "guild_locale": _locale(server),
        "member": member_of(who, server) | {"permissions": str(permissions.of_member(who, server))},
        "authorizing_integration_owners": {kind: owner for kind, owner in owners.items() if owner},
    }


def _locale(server: Server) -> str:
    return server.community_locale or "en-US"


def _features(server: Server) -> list[str]:
    return ["COMMUNITY"] if server.community_locale else []


def _in_dm(who: User) -> Json:
    return {"context": 1, "user": user(who), "authorizing_integration_owners": {"0": "0"}}
