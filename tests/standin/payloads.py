"""The records as Discord's JSON."""

import copy
from datetime import UTC, datetime

from .limits import ALL, ATTACH, EMBED, MAX_FILE, USUAL
from .records import DISCORD_EPOCH_MS, File, Json, Message, Reply, Server, User, nodes
from .world import World


def user(who: User) -> Json:
    return {
        "id": who.id,
        "username": who.name,
        "global_name": None,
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
        "joined_at": "2024-01-01T00:00:00+00:00",
        "deaf": False,
        "mute": False,
    }


def application(world: World) -> Json:
    return {
        "id": world.bot.id,
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(world.owner),
        "verify_key": "0",
    }


def channel(server: Server, channel_id: str) -> Json:
    return {
        "id": channel_id,
        "guild_id": server.id,
        "type": 0,
        "name": "general",
        "position": 0,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
        "flags": 0,
    }


def bot_role(server: Server) -> Json:
    permissions = str(server.bot_permissions)
    return {"id": server.bot_role_id, "name": "bot", "permissions": permissions, "position": 1}


def guild(world: World, server: Server) -> Json:
    everyone = {"id": server.id, "name": "@everyone", "permissions": "0", "position": 0}
    return {
        "id": server.id,
        "name": server.name,
        "owner_id": world.owner.id,
        "member_count": 2,
        "roles": [everyone, bot_role(server)],
        "channels": [channel(server, channel_id) for channel_id in server.channel_ids],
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
        "locale": "en-US",
        "application_id": world.bot.id,
        "channel_id": reply.channel_id,
        "entitlements": [],
        "attachment_size_limit": MAX_FILE,
    }
    if reply.source:
        event["message"] = message(world, reply.source)
    if reply.server:
        return event | _in_server(reply.user, reply.server, reply.channel_id)
    return event | _in_dm(reply.user)


def _in_server(who: User, server: Server, channel_id: str) -> Json:
    return {
        "context": 0,
        "guild_id": server.id,
        "guild": {"id": server.id, "locale": "en-US", "features": []},
        "channel": channel(server, channel_id),
        "member": member(who) | {"permissions": str(ALL if who.admin else USUAL)},
        "app_permissions": str(server.bot_permissions if server.installed else EMBED | ATTACH),
        "authorizing_integration_owners": {"0": server.id} if server.installed else {"1": who.id},
    }


def _in_dm(who: User) -> Json:
    return {
        "context": 1,
        "channel": {"id": who.id, "type": 1, "recipients": [user(who)]},
        "user": user(who),
        "app_permissions": str(EMBED | ATTACH),
        "authorizing_integration_owners": {"0": "0"},
    }
